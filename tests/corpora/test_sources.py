"""What Python programs pass as a corpus, and what must not be taken for something else."""

import json
import time

import numpy as np
import pandas as pd
import pytest

import wordlab
from corpora import sources
from corpora.errors import ChoiceNeeded, WordlabError
from corpora.files import pasted_path
from corpora.reading import documents, markup
from corpora.tables import records, sheets
from tests.corpora.samples import FRAME, LINES, TABLE, WORDS, each, epub, pdf, xls, xlsx


def sentences(corpus):
    return [" ".join(corpus.sentence(number)) for number in range(corpus.sentences)]


def test_a_dataframe_is_a_table_and_a_series_its_column():
    frame = pd.DataFrame({"note": [LINES[0], None, *LINES[1:]], "stars": [3, 1, 5, 4]}, index=list("wxyz"))
    for source in frame, frame["note"], frame["note"].astype("string"):
        corpus = wordlab.corpus(source)
        assert sentences(corpus) == WORDS
        assert corpus.original.passage(corpus.original.rows.tolist().index(2)) == frame["note"].iloc[2]
    assert wordlab.corpus(frame).original.cells("stars") == ["3", "1", "5", "4"]
    with pytest.raises(ChoiceNeeded, match="note, again") as caught:
        wordlab.corpus(FRAME.assign(again=LINES))
    assert caught.value.choices == {"column": ["note", "stars", "again"]}


def test_tokens_are_kept_in_any_container():
    lists = [["c++", "new york"], ["机器学习", "7"]]
    frame = pd.DataFrame({"tokens": lists})
    for source in frame, frame["tokens"], frame["tokens"].map(str), np.array(lists), [lists[0], ["机器学习", 7]]:
        assert sentences(wordlab.corpus(source)) == ["c++ new_york", "机器学习 7"]


@pytest.mark.parametrize("typo", ["typo.md", "my typo.rst", "typo"])
def test_a_mistyped_name_beside_a_file_is_an_error(tmp_path, monkeypatch, typo):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "there.md").write_text("one two", "utf-8")
    with pytest.raises(WordlabError, match=f"no file or folder {typo}"):
        wordlab.corpus(["there.md", typo])
    assert wordlab.corpus(["see there.md", "it is good", "."]).sentences == 2


def test_a_file_named_like_a_built_in_corpus_is_not_that_corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chinese").write_text("one two", "utf-8")
    assert sources.preset_name(wordlab.corpus("./chinese")) is None
    assert sources.preset_name(wordlab.corpus("chinese")) == "chinese"


def test_what_an_earlier_reader_encoded_is_read_afresh(read, monkeypatch):
    folder = read("one<br>two").folder
    monkeypatch.setattr(sources, "READER_VERSION", 1)
    assert read("one<br>two").folder != folder


@pytest.mark.parametrize("form", ["{}", ' "{}" ', "'{}'", "escaped", "address"])
def test_a_path_may_be_pasted_as_it_was_copied(tmp_path, form):
    (path := tmp_path / "my (old) notes.txt").touch()
    escaped = str(path).replace(" ", "\\ ").replace("(", "\\(").replace(")", "\\)")
    assert pasted_path({"escaped": escaped, "address": path.as_uri()}.get(form, form.format(path))) == path


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "[1] A note on tides: a < b, and b > c & d. AT&T's 3/4 share, and/or <unk>.\n[2] Well-\nknown."),
        ("b.txt", "\tAn indented line of prose here.\n\tAnd another one, just as long.\n\tAnd a third."),
        ("c.txt", "red, green, blue\ngreen, blue, red\nwe mixed them, and then we left"),
        ("d.txt", "床前明月光 疑是地上霜\n举头望明月 低头思故乡\n他读了《红楼梦》"),
        ("e.txt", "The chargé d'affaires wrote. " + " ".join(LINES * 20)),
        ("a.csv", "text\n" + each("{}\n")),
    ],
)
def test_cleaning_leaves_clean_text_alone(read, name, text):
    corpus = read(text, name)
    raw = read(text, name, raw=True)
    assert (corpus.fingerprint, corpus.changes) == (raw.fingerprint, raw.changes)
    assert "already split" not in corpus.files[0]["sentences"]


@pytest.mark.parametrize("unit", ["?", "!", "a.", "a+", "<a ", "<!--", "<script>", "\u3000", "猫"])
def test_a_long_run_of_one_thing_does_not_take_minutes(read, unit):
    """In quadratic time this would; in linear time it takes a small fraction of the bound."""
    began = time.process_time()
    assert "end" in read("start" + unit * 100_000 + "é end", min_count=1).words
    assert time.process_time() - began < 10


def test_text_is_found_late_in_json_and_not_repeated(read):
    document = {"images": [{"id": i} for i in range(1500)], "captions": [{"text": line} for line in LINES * 2]}
    assert sentences(read(json.dumps(document), "a.json")) == WORDS * 2
    posts = [{"text": line, "tags": [{"name": "a"}, {"name": "b"}]} for line in LINES]
    assert sentences(read(each("{}\n", map(json.dumps, posts)), "a.jsonl")) == WORDS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", pdf([[], []]), "is a scan"),
        ("a.pdf", b"%PDF-1.7 stream", "cannot be read as PDF"),
        ("a.parquet", FRAME.to_parquet()[:-9], "cannot be read as Parquet"),
        ("a.xls", xls(TABLE)[:-3000], "spreadsheet|old Word"),
        (
            "a.epub",
            epub(LINES, **{"META-INF/encryption.xml": '<e><CipherReference URI="book/part 1.xhtml"/></e>'}),
            "DRM",
        ),
        ("a.json", "[" * 200 + '"a b"' + "]" * 200, "limit of 100 levels"),
        ("a.html", "<div>" * 20_000, "limit of 10,000 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_document_that_cannot_be_read_says_why(read, name, content, message):
    with pytest.raises(WordlabError, match=message):
        read(content, name)


@pytest.mark.parametrize(
    ("module", "limit", "name", "content"),
    [
        (documents, "MOST_PAGES", "long.pdf", pdf([LINES] * 3)),
        (documents, "LARGEST_CHAPTER", "long.epub", epub(LINES)),
        (records, "LARGEST_VALUE", "long.json", json.dumps(LINES)),
        (sheets, "LARGEST_XLS", "long.xls", xls(TABLE)),
        (markup, "DEEPEST", "long.html", "<div><div><p>deep down"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_each_form_has_its_limit(read, monkeypatch, module, limit, name, content):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(WordlabError, match="limit of"):
        read(content, name)


def test_a_missing_sheet_lists_the_others(read):
    with pytest.raises(ChoiceNeeded, match=r"no sheet 'c'\. Its sheets are: a, b"):
        read(xlsx(a=TABLE, b=TABLE), "a.xlsx", sheet="c")


def test_several_columns_may_be_a_list(store):
    frame = FRAME.assign(**{"boat, or barge": "Ada"})
    corpus = wordlab.corpus(frame, column=["boat, or barge", "note"])
    assert [" ".join(corpus.sentence(i)) for i in (0, 1)] == ["ada", WORDS[0]]


@pytest.mark.parametrize("paths", [["Chapter 1.txt", "Chapter 2.txt"], ["data/ch1", "data/ch2"]])
def test_paths_that_are_all_missing_are_not_sentences(store, paths):
    with pytest.raises(WordlabError, match="no file or folder"):
        wordlab.corpus(paths)


def test_a_corpus_is_trained_on_as_it_was_read(store):
    corpus = wordlab.corpus(LINES, stop_words=["the"])
    assert wordlab.train(corpus, epochs=1)[0].vectors.words == corpus.words
    with pytest.raises(WordlabError, match=r"read already, .*\. Give min_count"):
        wordlab.train(corpus, min_count=2)
