"""The docs' examples run, and their tables and links are true."""

import os
import re
import shlex
import tomllib
from pathlib import Path

import pytest

import wordlab
from backends.settings import Settings
from backends.table import BACKENDS
from corpora.options import TextOptions, options_of
from wordlab.cli.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "README.zh.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.S)
    return [pytest.param(code, id=page.name) for page in PAGES for code in pattern.findall(page.read_text("utf-8"))]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.parametrize("code", blocks("sh"))
def test_commands_run(code, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, run in zip("AB", wordlab.train("kingdom", window=[1, 3]), strict=True):
        monkeypatch.setenv(name, run.id)
    for line in code.splitlines():
        program, *arguments = shlex.split(os.path.expandvars(line))
        assert program == "wordlab"
        assert cli(*arguments).stdout


def test_the_table_of_back_ends_is_the_codes():
    page = (ROOT / "docs/method.md").read_text("utf-8")
    for backend in BACKENDS.values():
        assert f"| {backend.title} | {', '.join(backend.objectives)} | {backend.updates()} |" in page


def test_every_command_and_option_is_in_the_reference():
    page = (ROOT / "docs/reference.md").read_text("utf-8")
    flags = [f"--{name.replace('_', '-')}" for name in options_of(Settings) | options_of(TextOptions)]
    assert [each for each in [*flags, *(f"`wordlab {name}" for name in COMMANDS)] if each not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_source_that_a_user_is_shown_is_in_the_references():
    citation = re.compile(r"([A-Z][a-z]+(?: et al\.| and [A-Z][a-z]+)) \(?((?:19|20)\d\d)\)")
    showing = ["wordlab/groups/methods.py", "wordlab/features/axes/findings.py", "wordlab/features/shifts/findings.py"]
    text = " ".join((ROOT / path).read_text("utf-8") for path in [*showing, "docs/method.md", "docs/explore.md"])
    cited, references = set(citation.findall(text)), (ROOT / "docs/references.md").read_text("utf-8")
    assert len(cited) > 10
    assert [authors for authors, year in cited if f"{authors} {year} |" not in references] == []


def test_the_citation_file_has_the_projects_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
