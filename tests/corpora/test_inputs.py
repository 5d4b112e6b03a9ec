"""Each kind of file gives its sentences, and says what was done to it: in Python, in a terminal and on the page."""

import json
import re
from collections import Counter
from html import unescape

import pytest
from click.testing import CliRunner
from streamlit.testing.v1 import AppTest

import wordlab
from corpora.files import File
from dashboard.panels.corpus_form import UPLOAD
from tests.corpora.samples import SAMPLES
from wordlab.cli.commands import wordlab as command

LISTS = "stop_words", "dictionary", "aliases"
every_sample = pytest.mark.parametrize(("name", "sample"), SAMPLES.items(), ids=list(SAMPLES))


def saved(name, sample, folder):
    """The sample's path, and its options with each word list as a file."""
    (folder / name).write_bytes(sample.data)
    options = dict(sample.options)
    for option in options.keys() & LISTS:
        (folder / f"{option}.txt").write_text(options[option], "utf-8")
        options[option] = str(folder / f"{option}.txt")
    return str(folder / name), options


@every_sample
def test_in_python(name, sample, tmp_path):
    path, options = saved(name, sample, tmp_path)
    corpus = wordlab.corpus(path, **options)
    assert [" ".join(corpus.sentence(i)) for i in range(corpus.sentences)] == sample.sentences
    assert sample.reported in str([corpus.files, corpus.changes, corpus.unmatched])


@every_sample
def test_on_the_command_line(name, sample, tmp_path):
    path, options = saved(name, sample, tmp_path)
    flags = [f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}") for key, value in options.items()]
    printed = json.loads(CliRunner().invoke(command, ["corpus", path, *flags, "--json"]).stdout)
    assert printed["counts"] == Counter(" ".join(sample.sentences).split())
    assert sample.reported in CliRunner().invoke(command, ["corpus", path, *flags]).stdout


def corpus_page():
    import streamlit as st

    from dashboard.views import corpus

    st.session_state["pages"] = {"Compare": st.Page(corpus.show)}  # for its link
    st.navigation(list(st.session_state["pages"].values())).run()


@every_sample
def test_on_the_page(name, sample):
    page = AppTest.from_function(corpus_page, default_timeout=60)
    page.session_state["corpus"] = UPLOAD
    page.session_state["browser"] = name
    page.session_state["uploads of Files"] = {"one": File(name, sample.data)}
    for option, value in sample.options.items():
        page.session_state[f"text {option} of {UPLOAD} 0"] = (
            value.split(",") if option in ("column", "sheet") else value
        )
    page.run()
    assert not page.exception
    html = "".join(element.proto.body for element in page.get("html"))
    rows = (re.findall(r'<span class="wl-token">(.*?)</span>', row) for row in html.split("<tr>"))
    assert [unescape(" ".join(tokens)) for tokens in rows if tokens] == sample.sentences[:6]
    assert sample.reported in html
