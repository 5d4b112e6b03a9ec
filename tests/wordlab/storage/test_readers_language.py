"""What is stored shows in the language of its reader, whoever made it."""

import errno
import io
import json
import os
import re
import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

import wordlab
from corpora.encoded.corpus import Corpus
from corpora.files import File
from corpora.language import LANGUAGE, Template, translated
from corpora.options import TextOptions
from corpora.sources import load
from wordlab.features.corpus import findings
from wordlab.jobs.encoding import encoding_job
from wordlab.jobs.job import Job
from wordlab.storage.disk import plain_errors

ENGLISH_WORDS = re.compile(r"[a-z]{2,} [a-z]{2,}")


@contextmanager
def speaking(language):
    before = LANGUAGE.set(language)
    try:
        yield
    finally:
        LANGUAGE.reset(before)


def workbook():
    rows = pd.DataFrame({"a": ["<b>猫</b>在家里睡觉。"] * 9, "b": ["狗在院子里跑。"] * 9})
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        for sheet in "甲", "乙":
            rows.to_excel(book, sheet_name=sheet, index=False)
    return File("book.xlsx", content.getvalue())


def test_a_corpus_is_the_same_whoever_read_it_and_its_notes_follow_the_reader(tmp_path):
    file, made = workbook(), []
    for language in "en", "zh":
        with speaking(language):
            made.append(load(file, TextOptions(column="a,b"), tmp_path / language))
    english, chinese = made
    assert (chinese.text_digest, chinese.files, chinese.changes) == (
        english.text_digest,
        english.files,
        english.changes,
    )
    assert "Tags dropped" in findings.changes(chinese)
    with speaking("zh"):
        assert ENGLISH_WORDS.findall(" ".join(findings.as_lines(english))) == []


def test_the_plain_notes_of_an_older_corpus_are_translated(old_runs):
    frozen = Path(__file__).parents[2] / "stored/frozen/store/corpora"
    corpora = [old_runs[0].open_corpus(), *(Corpus.open(folder, "") for folder in frozen.iterdir())]
    with speaking("zh"):
        assert ENGLISH_WORDS.findall(" ".join(line for each in corpora for line in findings.as_lines(each))) == []


def test_a_runs_message_follows_the_reader_and_its_manifest_is_in_english(store):
    with speaking("zh"):
        run = wordlab.import_vectors(File("v.txt", b"cat 1 0\ndog 0 2\ncat 1 1\n"))
        assert "重复" in wordlab.get(run.id).message
    assert "repeating" in wordlab.get(run.id).message
    assert "repeating" in json.loads((run.folder / "run.json").read_bytes())["message"]


def test_a_start_without_a_name_is_called_a_run_in_each_language():
    (parent,) = wordlab.train("pets", epochs=1)
    with speaking("zh"):
        (child,) = wordlab.train("pets", epochs=1, start=parent)
        assert child.start.title == f"实验 {parent.id}"
    assert child.start.title == f"run {parent.id}"


def test_an_error_of_a_job_follows_the_reader():
    with pytest.raises(wordlab.WordlabError) as raised:
        Job.start(encoding_job, File("a.txt", b"..."), TextOptions()).result()
    with speaking("zh"):
        assert "没有读到任何词" in translated(raised.value.message)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, errno.ENOENT, errno.EISDIR, errno.ENOTDIR, errno.EIO])
def test_a_common_error_of_the_system_is_in_our_own_words(code):
    with speaking("zh"), pytest.raises(wordlab.WordlabError) as raised, plain_errors():
        raise OSError(code, os.strerror(code), "a.txt")
    assert os.strerror(code) not in str(raised.value)
    assert "a.txt" in str(raised.value)


def locked_zip():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "text")
        archive.infolist()[0].flag_bits |= 1
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.zip", b"PK\x03\x04 and no more", "无法解压"),
        ("a.zip", locked_zip(), "设有密码"),
        ("a.pdf", b"%PDF-1.4 and no more", "可能已损坏"),
        ("a.csv", b'id,text\n1,"one two"three\n2,four five\n', "双引号"),
    ],
    ids=["damaged zip", "locked zip", "damaged PDF", "stray quote"],
)
def test_a_librarys_error_is_in_our_own_words(read, name, content, expected):
    with pytest.raises(wordlab.WordlabError) as raised:
        read(content, name)
    with speaking("zh"):
        said = translated(raised.value.message)
    assert expected in said
    assert not ENGLISH_WORDS.search(said)


def test_a_damaged_run_names_the_file_that_is_missing(store):
    run = wordlab.import_vectors(File("v.txt", b"cat 1 0\ndog 0 1\n"))
    shutil.move(run.folder / "words.json", store.home)
    with pytest.raises(wordlab.WordlabError, match=r"the file words\.json is missing"):
        _ = run.vectors


def test_an_older_corpus_opens_whatever_templates_have_been_imported(old_runs):
    class Elsewhere:
        FEW = Template("A word is missing.", "Some words are missing.")

    run = next(run for run in old_runs if run.status == "done" and run.kind.has_training)
    assert run.open_corpus().words == run.vectors.words
