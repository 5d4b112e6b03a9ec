"""Every feature through the dashboard, each timed from the last click or key until its result is drawn."""

import os
import time
from pathlib import Path

import wordlab
from benchmarks.pages import SETTLE, Stopwatch, drawn, says
from corpora.builtin.presets import PRESETS
from dashboard.shared.text_source import PATH, source_title
from tests.dashboard.actions import (
    LABELS,
    NAMES,
    choose_corpus,
    click,
    download,
    open_more_settings,
    pick,
    settle,
    tick_first_run,
    type_in,
)
from tests.dashboard.serving import dashboard, tabs
from wordlab import api

TABLE = "labelled.csv"  # in the working folder, with a column `later`
LONGEST_WAIT = 300_000  # milliseconds
MAPS = ".wl-map-title"


def through_the_page(text: str) -> dict[str, float]:
    with tabs() as context, dashboard(Path(os.environ["WORDLAB_HOME"])) as (address, _):
        context.set_default_timeout(LONGEST_WAIT)
        watch = Stopwatch(context.new_page())
        watch.page.goto(f"{address}/corpus?key={api.owner_key()}")
        time.sleep(SETTLE)
        read(watch, text)
        train(watch)
        run, other, *_ = wordlab.runs()
        watch.page.goto(f"{address}/?runs={run.id}+{other.id}")
        watch.page.wait_for_function(drawn(MAPS, 2))
        for scene in compare, explore, score, shifts, take_away:
            scene(watch)
    return {feature: seconds for feature, (seconds,) in watch.laps.items()}


def read(watch: Stopwatch, text: str) -> None:
    choose_corpus(watch.page, source_title(PATH))
    watch.page.get_by_text("Choose a text in the sidebar").wait_for()
    if text in PRESETS:
        choose_corpus(watch.start(), text)
    else:
        type_in(watch.start(), "Path", text)
    watch.lap("Read the text", says("What is trained on"), drawn(".mark-line.role-mark"))


def train(watch: Stopwatch) -> None:
    page = watch.page

    def time_one_run(feature: str) -> None:
        before = page.locator(MAPS).count()
        click(watch.start(), "Train 1 run")
        watch.lap(feature, drawn(MAPS, before + 1))

    watch.visit("Compare")
    settle(page)
    open_more_settings(page)
    chosen = page.locator("[aria-label='Back ends'] [aria-pressed=true]")
    while chosen.count() > 1:
        chosen.last.click()
        watch.start()
    time_one_run("Train")

    type_in(page, "Epochs", "1")
    page.get_by_text("Subwords", exact=True).click()
    time_one_run("Subwords, one epoch")
    pick(page, "Start from", wordlab.runs()[0].id[:4])
    time_one_run("Start from a run, one epoch")

    chosen.click()
    click(watch.start(), "PPMI")
    time_one_run("PPMI")
    click(page, "PPMI")
    click(watch.start(), "LSA")
    time_one_run("LSA")


def compare(watch: Stopwatch) -> None:
    type_in(watch.start(), "Word", "king - man + woman")
    watch.lap("Neighbours", says("nearest to “king"))
    watch.visit("Differences")
    watch.lap("Differences", says("Word by word"), drawn(".mark-symbol.role-mark"))
    watch.visit("Compare")
    download(watch.start(), watch.page.get_by_role("button", name="Report"))
    watch.lap("Report", "true")


def explore(watch: Stopwatch) -> None:
    page = watch.page
    watch.visit("Explore")
    watch.lap("Map", drawn(f"{NAMES}, {LABELS}"), f"!{says('Laying out')}")
    click(page, "Save")
    download(watch.start(), page.get_by_role("button", name="PNG"))
    watch.lap("Save the map as PNG", "true")
    page.keyboard.press("Escape")
    click(watch.start(), "Axes", "radio")
    watch.lap("Axis", says("The grey band is chance"), drawn(".role-axis"))


def score(watch: Stopwatch) -> None:
    page = watch.page
    watch.visit("Scores")
    watch.lap("Scores", says("Try an analogy"))
    page.get_by_text("Your own task").click()
    page.locator("details", has_text="Your own task").locator("input[type=file]").set_input_files(TABLE)
    pick(watch.start(), "Label column", "later")
    watch.lap("Your own task", drawn(".wl-task"))


def shifts(watch: Stopwatch) -> None:
    watch.visit("Shifts")
    click(watch.start(), "Find shifts")
    watch.lap("Shifts", drawn(".wl-verdict"))


def take_away(watch: Stopwatch) -> None:
    page = watch.page
    run, *others = wordlab.runs()
    wordlab.delete(*others)
    page.goto(f"{page.url.partition('/shifts')[0]}/runs?runs={run.id}")
    tick_first_run(page)
    _, vectors = download(watch.start(), page.get_by_role("button", name="Download vectors"))
    watch.lap("Export", "true")
    page.get_by_text("The code").click()
    click(page, "gensim", "radio")
    download(watch.start(), page.get_by_role("button", name="Tokens"))
    watch.lap("Tokens for a recipe", "true")

    Path("vectors.txt").write_bytes(vectors)
    click(page, "Import vectors")
    watch.start().locator("input[type=file]").set_input_files("vectors.txt")
    watch.lap("Import", says("Imported "))
    click(page, "Delete")
    click(watch.start(), "Delete permanently")
    watch.lap("Delete", says("1 run and its text"))
