"""What one tab knows. It lasts until the tab is closed or reloaded."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from dashboard.shared.state.browser import Browser
from dashboard.shared.state.choices import PAGE_FIELDS, Address, Choices
from wordlab import api

KEY = "tab"  # the only key of Streamlit's session state that is not a widget's
MOST_LINKED = 2000  # runs


@dataclass
class DrawnField:
    value: object  # as the tab's widget has it
    number: int = 0  # a widget cannot be given another value reliably, so it is replaced by one with the next number


@dataclass(eq=False)
class Tab:
    browser: Browser
    address: Address
    pages: dict[str, Any] = field(default_factory=dict)  # by their paths in the address
    page: str = ""  # its key in `pages`
    written: dict[str, str] | None = None  # the address, as the tab last heard it
    revision: int = 0  # of the browser's choices, as this tab last showed them
    fields: dict[str, DrawnField] = field(default_factory=dict)
    has_edits: bool = False  # since the training form was last drawn
    has_more_settings: bool = False  # whether one that the form folds away has been changed
    pressed: list[api.PlannedRun] | None = None  # what Train stood for, if it was pressed in a tab that was behind
    unreadable: dict[str, str] = field(default_factory=dict)  # by run: why it cannot be opened
    busy_browsers: int = 0  # whose runs wait or train
    taken: set[str] = field(default_factory=set)  # Streamlit's ids of the uploads that have been dealt with
    upload_problems: dict[str, list[str]] = field(default_factory=dict)  # by uploader
    table_choices: dict[frozenset[str], dict[str, list[str]]] = field(default_factory=dict)  # by texts
    options_shown: tuple[str, set[str], set[str]] | None = None  # a source, its texts, and the options in force
    ticked: list[str] | None = None  # in the table of runs, once that has been drawn
    import_outcome: Callable[[], str] | None = None  # writes its HTML, until another page opens
    exercise: int | None = None  # the number of the one that Learn has opened on Compare
    import_path: str = ""
    import_menus: int = 0  # a new menu is a closed one
    jobs: dict[str, tuple[object, api.Job[Any]]] = field(default_factory=dict)  # each with what it was asked for
    word_clicked: bool = False  # in the table of Shifts, since that page was last drawn
    flights: int = 0  # on Explore's map
    last_click: float = 0  # there

    @classmethod
    def of(cls, browser: Browser) -> "Tab":
        return cls(browser, replace(browser.choices.last_address, runs=None, word=""))

    @property
    def is_behind(self) -> bool:
        """Whether another tab has changed the choices since this one was drawn."""
        return self.revision != self.browser.revision

    def save(self) -> None:
        with self.browser.lock:
            was_behind = self.is_behind
            self.browser.save()
            if not was_behind:
                self.revision = self.browser.revision

    def follow(self, query: dict[str, str]) -> None:
        """Take over the address of a link, or of a step Back or Forward."""
        if runs := query.get("runs", "").split():
            self.address.runs = runs
            choices = self.browser.choices
            choices.linked = list(dict.fromkeys(choices.linked + runs))[-MOST_LINKED:]
        for name in PAGE_FIELDS.get(self.page, ()):
            setattr(self.address, name, query.get(name, ""))
        if self.page == "compare":
            self.address.text_of_word = ""
        if self.page == "explore":
            self.address.text_of_find = self.address.text_of_axes = ""
        self.written = query

    def write_address(self) -> None:
        """Only when it has changed here. At other times the browser may be ahead, after a step Back."""
        query = {"runs": " ".join(self.address.runs or [])}
        query |= {name: getattr(self.address, name) for name in PAGE_FIELDS.get(self.page, ())}
        query = {name: value for name, value in query.items() if value}
        if query != self.written:
            st.query_params.from_dict(query)
            self.written = query
            self.browser.choices.last_address = replace(self.address)
        self.save()


def is_known() -> bool:
    """Whether the tab has said yet which browser it belongs to."""
    return KEY in st.session_state


def tab() -> Tab:
    return st.session_state[KEY]


def browser() -> Browser:
    return tab().browser


def choices() -> Choices:
    return tab().browser.choices


def forget_cells(key: str) -> None:
    """For the callback of a table, so that a click on the same cell is heard again."""
    st.session_state[key] = {"selection": {"cells": []}}


def event_of(key: str) -> Any:
    """For a callback: what the widget or chart with this key has just sent."""
    return st.session_state[key]
