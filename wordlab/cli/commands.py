"""The `wordlab` group. Each of its commands calls the Python interface and prints what it returns."""

from pkgutil import resolve_name

import click

from corpora.builtin.presets import PRESETS
from corpora.language import tr
from corpora.wording import with_commas
from wordlab.cli.click_language import translate_click
from wordlab.cli.launch import launch

# By name: its module in this package, and its function there.
COMMANDS = {
    "corpus": "corpus_commands:corpus",
    "train": "run_commands:train",
    "baseline": "run_commands:baseline",
    "resume": "run_commands:resume",
    "import": "run_commands:import_vectors",
    "runs": "run_commands:runs",
    "delete": "run_commands:delete",
    "tidy": "run_commands:tidy",
    "export": "run_commands:export",
    "neighbours": "compare_commands:neighbours",
    "compare": "compare_commands:compare",
    "map": "explore_commands:word_map",
    "similarity": "explore_commands:similarity",
    "axis": "axes_commands:axis",
    "weat": "axes_commands:weat",
    "senses": "passages_commands:senses",
    "search": "passages_commands:search",
    "shifts": "shifts_commands:shifts",
    "evaluate": "scores_commands:evaluate",
    "recipe": "scores_commands:recipe",
}


class Commands(click.Group):
    """Imports only the command that is asked for, and so only its feature."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        command = resolve_name(f"wordlab.cli.{COMMANDS[name]}")
        command.short_help = command.help.partition("\n\n")[0]  # click would cut it short, by the rules of English
        command.options_metavar = self.options_metavar
        return command


translate_click()


@click.group(
    cls=Commands,
    commands=dict.fromkeys(COMMANDS),  # the names that click suggests after a slip
    options_metavar=tr("[OPTIONS]"),
    subcommand_metavar=tr("[COMMAND [ARGUMENTS]...]"),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    help=tr(
        "Train word2vec on several back ends and compare the results. With no command, open the dashboard.\n\n"
        "SOURCE is a file, a folder, or a built-in text: {texts}.\n"
        "RUN is a run's id, the first characters of that id, or the run's name.\n"
        "WORDS is a file of words, or words separated by commas.\n\n"
        "To begin, try: wordlab train kingdom",
        texts=with_commas(PRESETS),
    ),
)
@click.option("--port", type=int, help=tr("The port that the dashboard listens on."))
@click.option("--no-browser", is_flag=True, help=tr("Start the dashboard without opening a browser."))
@click.version_option(package_name="wordlab", message=tr("%(prog)s, version %(version)s"))
@click.pass_context
def wordlab(context: click.Context, port: int | None, no_browser: bool) -> None:
    if context.invoked_subcommand is None:
        launch(port, open_browser=not no_browser)
