"""Every sentence that a person reads is a whole template that gettext can translate."""

import ast

import pytest

from corpora.catalogues import ENGLISH, LANGUAGES
from tests import catalogue, sentences


def faults_in(tmp_path, code):
    (file := tmp_path / "example.py").write_text(code, "utf-8")
    return [*sentences.unmarked(file), *sentences.wrong_values(file, {"Files.EMPTY": {"name"}})]


def test_no_sentence_is_unmarked():
    assert [(file.name, *fault) for file in sentences.source_files() for fault in sentences.unmarked(file)] == []


def test_every_template_is_given_its_values():
    named = sentences.named_templates()
    found = [(file.name, *fault) for file in sentences.source_files() for fault in sentences.wrong_values(file, named)]
    assert found == []


def test_no_sentence_is_translated_before_its_reader_is_known():
    assert [(file.name, *each) for file in sentences.source_files() for each in sentences.made_on_import(file)] == []


@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != ENGLISH])
def test_every_message_is_translated_with_its_placeholders(language):
    known, messages = catalogue.read(language), catalogue.all_messages()
    faults = {message: catalogue.fault_of(message, known.get(message)) for message in messages}
    assert {message: fault for message, fault in faults.items() if fault} == {}
    assert known.keys() - set(messages) == set()


@pytest.mark.parametrize("forms", [None, [""], ["{name}"], ["{name} {count}"], ["{name} {count:,} {other}"]])
def test_a_missing_translation_or_a_wrong_placeholder_is_seen(forms):
    assert catalogue.fault_of("{name} has {count:,} words.", forms)


def test_every_named_template_is_used():
    source = "".join(file.read_text("utf-8") for file in sentences.source_files())
    looked_up_by_name = "Statuses."
    assert [code for code in sentences.named_templates() if code not in source and looked_up_by_name not in code] == []


def test_babel_finds_every_template():
    for file in sentences.source_files():
        calls = (node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call))
        marked = [call for call in calls if sentences.name_of(call) in sentences.TEXTS_TAKEN and call.args]
        written = {call.args[0].value for call in marked if isinstance(call.args[0], ast.Constant)}
        if written:
            assert written <= {catalogue.forms_of(message)[0] for message in catalogue.messages_in(file)}, file


@pytest.mark.parametrize(
    "code",
    [
        'say("It is empty.")',
        'say(f"{name} is empty.")',
        'say(tr("{name} is empty."))',
        'say(tr(f"{name} is empty."))',
        "raise Error(Files.EMPTY(file=name))",
        '@click.command()\ndef runs():\n    """List the runs."""',
    ],
)
def test_a_fault_is_seen(tmp_path, code):
    assert faults_in(tmp_path, code)
