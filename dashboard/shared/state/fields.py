"""Widgets that hold nothing of their own: each is drawn from a slot in the state, and writes to it.

    seeds = fields.number("Seeds", slot(choices().training, "seeds"))

So what a page shows is what the state holds, whichever tab, page or reload came before.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from corpora.language import LANGUAGE, tr
from dashboard.shared.state.tab import DrawnField, tab

T = TypeVar("T")


@dataclass(frozen=True)
class Slot(Generic[T]):
    name: str  # that no other slot on the page has
    value: T
    write: Callable[[T], object]


def slot(record: object, attribute: str) -> Slot[Any]:
    return Slot(f"{attribute} {id(record)}", getattr(record, attribute), lambda new: setattr(record, attribute, new))


def entry(mapping: dict[str, T], key: str, default: T) -> Slot[T]:
    return Slot(f"{key} {id(mapping)}", mapping.get(key, default), lambda new: mapping.update({key: new}))


def bound(slot: Slot[Any], shown: object) -> dict[str, Any]:
    """The keywords that tie a widget to a slot. Give the widget `shown` as its default too."""
    current, name = tab(), f"{tab().page} {slot.name} {LANGUAGE.get()}"
    drawn = current.fields.setdefault(name, DrawnField(shown))
    if drawn.value != shown:
        drawn = current.fields[name] = DrawnField(shown, drawn.number + 1)
    key = f"{name} {drawn.number}"

    def changed() -> None:
        if current.fields[name] is drawn:  # a browser goes on sending the value of a widget that has been replaced
            drawn.value = st.session_state[key]
            slot.write(st.session_state[key])
            current.has_edits = True
            current.save()

    return {"key": key, "on_change": changed}


def clearable(slot: Slot[Any], shown: object) -> dict[str, Any]:
    """As `bound`, for a widget that can be emptied only if its default is None."""
    keywords = bound(slot, shown)
    st.session_state[keywords["key"]] = shown
    return keywords


def text(label: str, slot: Slot[str], **look: Any) -> str:
    st.text_input(label, slot.value, **bound(slot, slot.value), **look)
    return slot.value


def text_area(label: str, slot: Slot[str], **look: Any) -> str:
    st.text_area(label, slot.value, **bound(slot, slot.value), **look)
    return slot.value


def checkbox(label: str, slot: Slot[bool], **look: Any) -> bool:
    st.checkbox(label, slot.value, **bound(slot, slot.value), **look)
    return slot.value


def toggle(label: str, slot: Slot[bool], **look: Any) -> bool:
    st.toggle(label, slot.value, **bound(slot, slot.value), **look)
    return slot.value


def number(label: str, slot: Slot[int], **look: Any) -> int:
    st.number_input(label, value=slot.value, **bound(slot, slot.value), **look)
    return slot.value


def optional_number(label: str, slot: Slot[int | None], **look: Any) -> int | None:
    st.number_input(label, value=None, **clearable(slot, slot.value), **look)
    return slot.value


def select(label: str, slot: Slot[Any], options: Iterable[T], otherwise: T | None = None, **look: Any) -> T:
    """While what was chosen is not on offer, `otherwise` or the first option stands in for it."""
    offered = list(options)
    shown = next(each for each in (slot.value, otherwise, offered[0]) if each in offered)
    look.setdefault("placeholder", tr("Choose one"))  # seen while the box is emptied for typing
    st.selectbox(label, offered, offered.index(shown), **bound(slot, shown), **look)
    return shown


def optional_select(label: str, slot: Slot[Any], options: Iterable[T], **look: Any) -> T | None:
    offered = list(options)
    shown = slot.value if slot.value in offered else None
    look.setdefault("placeholder", tr("Choose one"))
    st.selectbox(label, offered, None, **clearable(slot, shown), **look)
    return shown


def multiselect(label: str, slot: Slot[list[str]], options: Sequence[str], **look: Any) -> list[str]:
    shown = on_offer(slot.value, options)
    look.setdefault("placeholder", tr("Choose one or more"))
    st.multiselect(label, options, shown, **bound(slot, shown), **look)
    return shown


def pills(label: str, slot: Slot[list[str]], options: Sequence[str], **look: Any) -> list[str]:
    shown = on_offer(slot.value, options)
    st.pills(label, options, selection_mode="multi", default=shown, **bound(slot, shown), **look)
    return shown


def on_offer(picked: list[str], options: Sequence[str]) -> list[str]:
    offered = set(options)
    return [each for each in picked if each in offered]


def switch(label: str, slot: Slot[str], options: Sequence[str] | Mapping[Any, str], **look: Any) -> str:
    """One of a few fixed options, as a row of buttons. A dictionary gives each its title."""
    titles = options if isinstance(options, Mapping) else {option: option for option in options}
    shown = slot.value if slot.value in titles else next(iter(titles))
    look.setdefault("label_visibility", "collapsed")
    st.segmented_control(
        label, list(titles), default=shown, format_func=titles.__getitem__, required=True, **bound(slot, shown), **look,
    )  # fmt: skip
    return shown


def radio(label: str, slot: Slot[str], titles: Mapping[str, str], otherwise: str) -> str:
    shown, options = slot.value if slot.value in titles else otherwise, list(titles)
    st.radio(label, options, options.index(shown), format_func=titles.__getitem__, **bound(slot, shown))
    return shown


def slider(label: str, slot: Slot[str], options: Sequence[str], **look: Any) -> str:
    shown = slot.value if slot.value in options else options[-1]
    st.select_slider(label, options, shown, **bound(slot, shown), **look)
    return shown
