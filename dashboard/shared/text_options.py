"""The fields for text options. They belong to the chosen texts, so that none leaks into another's reading."""

from dataclasses import dataclass
from typing import Any

import streamlit as st
from babel import Locale

from corpora.builtin.stop_words import STOP_LISTS
from corpora.language import LANGUAGE, Template, tr
from corpora.options import TextOptions, comma_list, options_of
from corpora.words.word_lists import typed_list
from dashboard.shared import widgets
from dashboard.shared.state import fields, tab
from dashboard.shared.state.fields import Slot
from dashboard.shared.state.texts import OptionsByText
from wordlab.features.corpus import findings

OPTIONS = options_of(TextOptions)
PICKED_FROM_LISTS = "sheet", "column", "group_by", "order_by"  # whose choices only the file can tell
EXAMPLES = {
    "dictionary": "Lady Catherine\n林黛玉",
    "unlearn": "笑道",
    "aliases": "Elizabeth=Lizzy=Eliza\n诸葛亮=孔明",
}
CHOICES = {  # each with its value, which the help and the command line use
    "words": Template("words (no punctuation)"),
    "whitespace": Template("whitespace (cut at spaces)"),
    "characters": Template("characters (one at a time)"),
    "auto": Template("auto (detect it)"),
    "lines": Template("lines (one sentence each)"),
    "prose": Template("prose (ignore line breaks)"),
    "yes": Template("yes (cut only at spaces)"),
    "no": Template("no (cut it into words)"),
}


@dataclass(frozen=True)
class OptionFields:
    options: OptionsByText
    texts: set[str]

    def slot(self, name: str, default: Any) -> Slot[Any]:
        value = self.options.in_force(self.texts).get(name, default)
        return Slot(f"text {name}", value, lambda new: self.options.give(name, new, self.texts))

    def ask(self, kind: str, has_encoding: bool) -> TextOptions:
        """Draw the fields, with those in force listed above them."""
        in_force = st.container()
        values: dict[str, Any] = {name: as_option(self.slot(name, []).value) for name in PICKED_FROM_LISTS}
        with st.expander(tr("Text options")):
            for name in OPTIONS:
                if name not in PICKED_FROM_LISTS and (has_encoding or name != "encoding"):
                    values[name] = self.field(name)
        options = TextOptions(**values)
        self.say_what_went(kind, set(options.chosen()) - {"sheet"})
        if described := findings.options_in_force(options):
            with in_force.container(horizontal=True, vertical_alignment="center", wrap=False):
                widgets.caption(" · ".join(described))
                st.button(tr("Clear"), key="clear-text-options", type="tertiary", on_click=self.clear)
        return options

    def field(self, name: str) -> Any:
        option, default = OPTIONS[name], getattr(TextOptions, name)
        label, help = option.label, option.help
        automatic = tr("automatic")
        if option.kind is bool:
            return fields.checkbox(label, self.slot(name, default), help=help)
        if option.kind is int:
            slot = self.slot(name, None)
            return fields.optional_number(label, slot, min_value=int(option.low), placeholder=automatic, help=help)
        if option.choices and default is None:
            return fields.optional_select(
                label,
                self.slot(name, None),
                option.choices,
                placeholder=tr("none"),
                help=help,
                format_func=language_names().get,
            )
        if option.choices:
            titles = {choice: CHOICES[choice]() for choice in option.choices}
            return fields.select(label, self.slot(name, default), titles, format_func=titles.get, help=help)
        if option.kind is not tuple:
            return fields.text(label, self.slot(name, ""), placeholder=automatic, help=help).strip() or None
        example = tr("chapter, said") if name == "stop_words" else EXAMPLES[name]
        typed = fields.text_area(label, self.slot(name, ""), height=68, placeholder=example, help=help)
        return (*typed_list(name, typed), *(self.built_in_stop_words() if name == "stop_words" else []))

    def built_in_stop_words(self) -> list[str]:
        titles = language_names()
        languages = fields.pills(
            tr("Built-in stop lists"), self.slot("stop_lists", []), list(STOP_LISTS), format_func=titles.__getitem__,
        )  # fmt: skip
        return [word for language in languages for word in STOP_LISTS[language]()]

    def pickers(self, choices: dict[str, list[str]]) -> None:
        """A table's sheets and columns. What is picked takes effect at the next `ask`."""
        for name in PICKED_FROM_LISTS:
            slot = self.slot(name, [])
            if slot.value or len(choices.get(name, [])) > 1:
                offered = list(dict.fromkeys([*choices.get(name, []), *slot.value]))
                unset = tr("none") if name in ("group_by", "order_by") else tr("automatic")
                fields.multiselect(OPTIONS[name].label, slot, offered, placeholder=unset)

    def say_what_went(self, kind: str, in_force: set[str]) -> None:
        texts = self.texts | self.options.sheets_of(self.texts)
        if shown := tab().options_shown:
            earlier_kind, earlier_texts, earlier_in_force = shown
            if earlier_kind == kind and earlier_texts != texts and earlier_in_force - in_force:
                st.toast(tr("The text options that you set for the previous text do not apply to this one."))
        tab().options_shown = kind, texts, in_force

    def strike_out(self, word: str | None) -> None:
        slot = self.slot("unlearn", "")
        slot.write(f"{slot.value}\n{word or ''}".strip())
        tab().save()

    def clear(self) -> None:
        self.options.clear(self.texts)
        tab().save()


def language_names() -> dict[str, str]:
    """In the reader's language, by their English names in lower case."""
    own, english = Locale(LANGUAGE.get()).languages, Locale("en").languages
    return {name.lower(): own.get(code, name) for code, name in english.items()}


def as_option(names: list[str]) -> str | None:
    """Several names as the option takes them: parted by commas, and in quotes if they hold one."""
    if not names:
        return None
    return names[0] if len(names) == 1 else comma_list(names)
