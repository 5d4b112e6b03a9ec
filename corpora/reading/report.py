"""The notes on all of a corpus's files, as they are stored. Each sentence goes with its code and values."""

from collections import Counter
from typing import Any

from corpora.language import BY_CODE, Message, in_english, stored_value
from corpora.reading.notes import Notes
from corpora.reading.treebank import with_preset


def stored_report(all_notes: list[Notes], cutting: Notes) -> dict[str, Any]:
    """`cutting` has what was changed afterwards, when the text was cut into words."""
    changes = Counter[str]()
    examples: dict[str, str] = {}
    choices: dict[str, dict[str, None]] = {}
    for notes in [*all_notes, cutting]:
        changes.update(notes.changes)
        examples = notes.dropped | examples
        for option, names in notes.choices.items():
            choices.setdefault(option, {}).update(dict.fromkeys(names))
    files = [{"name": notes.name} | notes.decided for notes in all_notes]
    return {
        "files": [{key: stored_value(value) for key, value in file.items()} for file in files],
        "changes": [[stored_value(what), count, examples.get(what)] for what, count in (+changes).most_common()],
        "choices": {option: list(names) for option, names in choices.items()},
    }


def read_report(stored: dict[str, Any]) -> dict[str, Any]:
    """The `files`, `changes` and `dropped` of a `Corpus`. Programs look things up in them, so they are in English."""
    files, changes = stored["files"], stored.get("changes", {})
    if isinstance(changes, dict):  # an older corpus has plain sentences, and no examples
        plain = [template for template in BY_CODE.values() if "{" not in template.text and not template.plural]
        known = {template.text: template().stored() for template in plain}
        changes = [[known.get(what, what), count, None] for what, count in changes.items()]
        files = [
            file | {key: known.get(file[key], file[key]) for key in ("form", "sentences") if key in file}
            for file in map(with_preset, files)
        ]
    return {
        "files": [{key: read_note(value) for key, value in file.items()} for file in files],
        "changes": {read_note(what): count for what, count, _ in changes},
        "dropped": {read_note(what): example for what, _, example in changes if example is not None},
    }


def read_note(stored: str | dict[str, Any]) -> str:
    return stored if isinstance(stored, str) else in_english(Message.read(stored))
