import json
import threading
from copy import deepcopy
from dataclasses import dataclass
from gettext import NullTranslations
from pathlib import Path

import numpy as np
import pytest

from corpora.errors import WordlabError
from corpora.language import LANGUAGE, Message, Template, plural, tr, translated
from corpora.records import from_plain, to_plain
from corpora.spacing import spaced
from corpora.wording import first_few, listed, one_of, paragraph


class Example:
    EMPTY = Template("{name} is empty.")
    ROWS = Template("{count} row of {names}", "{count:,} rows of {names}")


class Chinese(NullTranslations):
    def gettext(self, message):
        known = {"{name} is empty.": "{name}是空的。", "{others} and {last}": "{others}和{last}"}
        return known.get(message, message)

    def ngettext(self, one, several, count):
        return "{names}的{count:,}行"


@pytest.fixture(autouse=True)
def small_catalogue(monkeypatch):
    catalogues = {"en": NullTranslations(), "zh": Chinese()}
    monkeypatch.setattr("corpora.language.catalogue_of", catalogues.get)


def in_chinese(function):
    """In a thread of its own, as a browser's page is."""
    found = []
    thread = threading.Thread(target=lambda: (LANGUAGE.set("zh"), found.append(function())))
    thread.start()
    thread.join()
    return found[0]


@dataclass
class Record:
    note: Message
    folder: Path


def test_a_value_is_never_read_as_a_template():
    assert tr("{name} is empty.", name="{name} %s") == "{name} %s is empty."


@pytest.mark.parametrize(("count", "expected"), [(0, "0 runs"), (1, "1 run"), (1200, "1,200 runs")])
def test_a_plural_follows_its_count(count, expected):
    assert plural("{count} run", "{count:,} runs", count=count) == expected


def test_one_readers_language_does_not_change_anothers():
    message = Example.EMPTY(name="a.txt")
    assert in_chinese(lambda: translated(message)) == "a.txt 是空的。"
    assert translated(message) == "a.txt is empty."


@pytest.mark.parametrize("template", ["训练{name}时", "训练 {name} 时"])
@pytest.mark.parametrize(
    ("name", "expected"), [("西游记", "训练西游记时"), ("a西 游", "训练 a西 游时"), ("42", "训练 42 时")]
)
def test_the_gap_beside_a_value_suits_its_script(template, name, expected):
    assert spaced(template, {"name": name}).format(name=name) == expected


def test_a_quoted_value_has_no_gap_beside_it():
    assert spaced("训练 {name} 时", {"name": "“Numba”"}) == "训练{name}时"


def test_a_stored_message_is_a_code_with_values_and_can_be_read_in_another_language():
    record = Record(Example.ROWS(count=np.int64(1200), names=listed(["a", "b"])), Path("here"))
    stored = json.loads(json.dumps(to_plain(record)))
    assert (stored["note"]["code"], stored["note"]["values"]["count"]) == ("Example.ROWS", 1200)
    assert from_plain(stored, Record) == record
    assert in_chinese(lambda: from_plain(stored, Record).note) == "a 和 b 的1,200行"


def test_a_message_that_was_stored_in_older_words_takes_todays_if_its_values_fit():
    older = {"code": "Example.EMPTY", "text": "Nothing is in {name}.", "plural": "", "values": {"name": "a"}}
    assert in_chinese(lambda: Message.read(older)) == "a 是空的。"
    assert Message.read(older | {"code": "Example.GONE"}) == "Nothing is in a."
    assert Message.read(older | {"text": "Nothing is in {file}.", "values": {"file": "a"}}) == "Nothing is in a."


def test_a_sentence_that_was_stored_as_text_reads_as_it_is():
    assert translated(from_plain({"note": "It {was} so.", "folder": "."}, Record).note) == "It {was} so."


def test_an_error_and_a_copy_keep_the_code():
    assert deepcopy(WordlabError(Example.EMPTY(name="a")).message).template.code == "Example.EMPTY"


def test_lists_and_paragraphs_read_as_english_at_any_length():
    assert [listed([]), listed(["a"]), listed(list("abc")), one_of(list("ab"))] == ["", "a", "a, b and c", "a or b"]
    assert first_few(list("abcd"), 2) == "a, b and 2 more"
    assert paragraph("One.", "", None, "Two.") == "One. Two."
    many = list(map(str, range(5000)))
    assert Message.read(first_few(many, 5000).stored()) == ", ".join(many)
