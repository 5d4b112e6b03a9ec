"""The fields for text options. They belong to one text, its `scope`, so that none leaks into another's reading."""

from typing import Any

import streamlit as st

from corpora.builtin.stop_words import STOP_LISTS
from corpora.options import TextOptions, comma_list, options_of
from corpora.word_lists import typed_list
from dashboard import widgets
from dashboard.memory import kept, remember
from wordlab.display import reading

OPTIONS = options_of(TextOptions)
PICKED_FROM_LISTS = "sheet", "column"  # whose choices only the file can tell
EXAMPLES = {
    "stop_words": "chapter, said",
    "dictionary": "Lady Catherine\n林黛玉",
    "aliases": "Elizabeth=Lizzy=Eliza\n诸葛亮=孔明",
}


def key_of(scope: str, name: str) -> str:
    """Clearing a text's options gives its fields new keys."""
    return f"text {name} of {scope} {st.session_state.get(f'cleared {scope}', 0)}"


def clear(scope: str) -> None:
    remember(f"cleared {scope}", st.session_state.get(f"cleared {scope}", 0) + 1)


def keep_whole(scope: str, words: list[str]) -> None:
    key = key_of(scope, "dictionary")
    st.session_state[key] = "\n".join([st.session_state.get(key, ""), *words]).strip()


def ask(scope: str, has_encoding: bool) -> TextOptions:
    """Draw the fields, with those in force listed above them."""
    in_force = st.container()
    values: dict[str, Any] = {name: as_option(st.session_state.get(key_of(scope, name))) for name in PICKED_FROM_LISTS}
    with st.expander("Text options"):
        for name in OPTIONS:
            if name not in PICKED_FROM_LISTS and (has_encoding or name != "encoding"):
                values[name] = field(name, key_of(scope, name))
    options = TextOptions(**values)
    if described := reading.options_in_force(options):
        with in_force.container(horizontal=True, vertical_alignment="center", wrap=False):
            widgets.caption(" · ".join(described))
            st.button("Clear", key="clear text options", type="tertiary", on_click=clear, args=[scope])
    return options


def field(name: str, key: str) -> Any:
    option = OPTIONS[name]
    common: dict[str, Any] = {"label": option.label, "help": option.help, **kept(key)}
    if option.kind is bool:
        return st.checkbox(**common)
    if option.kind is int:
        return st.number_input(min_value=int(option.low), value=None, placeholder="automatic", **common)
    if option.choices:
        optional = getattr(TextOptions, name) is None
        return st.selectbox(options=option.choices, index=None if optional else 0, placeholder="none", **common)
    if option.kind is not tuple:
        return st.text_input(placeholder="automatic", **common).strip() or None
    typed = st.text_area(height=68, placeholder=EXAMPLES.get(name), **common)
    built_in: list[str] = []
    if name == "stop_words":
        built_in = st.pills(
            "Built-in stop lists", list(STOP_LISTS), selection_mode="multi", format_func=str.capitalize,
            label_visibility="collapsed", **kept(f"{key} built in"),
        )  # fmt: skip
    return (*typed_list(name, typed), *(word for language in built_in for word in STOP_LISTS[language]()))


def as_option(names: list[str] | None) -> str | None:
    """Several names as the option takes them: parted by commas, and in quotes if they hold one."""
    if not names:
        return None
    return names[0] if len(names) == 1 else comma_list(names)


def pickers(scope: str, choices: dict[str, list[str]]) -> None:
    """A table's sheets and columns. What is picked takes effect at the next `ask`."""
    for name in PICKED_FROM_LISTS:
        key = key_of(scope, name)
        picked = st.session_state.get(key, [])
        if picked or len(choices.get(name, [])) > 1:
            offered = list(dict.fromkeys([*choices.get(name, []), *picked]))
            st.multiselect(OPTIONS[name].label, offered, placeholder="automatic", **kept(key))
