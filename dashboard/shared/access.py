"""Who may see and change what. Every account on this computer can reach the port, but only the owner has the key.

A visitor sees the runs that their browser made and those whose link it has opened, and changes only the former.
"""

import streamlit as st

from corpora.language import tr
from corpora.wording import paragraph
from dashboard.shared.state import browser, choices, tab
from wordlab import api
from wordlab.draw import markup
from wordlab.storage.run import Run

SHORT_NAME = 4  # letters of a browser's name that are shown


def recognise() -> None:
    """Take the key from the address. It then leaves the address, so that a link is safe to share."""
    if "key" in st.query_params:
        offer(st.query_params["key"])


def offer(key: str) -> bool:
    if api.admits_owner(key.strip()):
        choices().key_digest = key_digest()
        tab().save()
    return is_owner()


def key_digest() -> str:
    """A browser keeps this and not a mere yes, so that a new key shuts out all who had the old one."""
    return api.short_digest(api.owner_key().encode())


def is_owner() -> bool:
    return choices().key_digest == key_digest()


def unlocked(why: str) -> bool:
    """Whether this is the owner. If not, it asks for the key, and says `why`."""
    if is_owner():
        return True
    typed = st.text_input(tr("Owner's key"), type="password", key=f"key {why}", width=420)
    if typed and offer(typed):
        st.rerun()
    if typed:
        st.html(markup.problem(tr("That key is wrong.")))
    st.html(markup.quiet(paragraph(why, tr("The key is in this file: {path}", path=api.owner_key_file()))))
    return False


def visitor() -> str:
    """Whose a new run is, as `Run.visitor` has it."""
    return "" if is_owner() else browser().name


def is_own(run: Run) -> bool:
    return run.visitor in (visitor(), browser().name)


def changeable(runs: list[Run]) -> list[Run]:
    return runs if is_owner() else list(filter(is_own, runs))


def visible(runs: list[Run]) -> list[Run]:
    if is_owner():
        return runs
    linked, name = set(choices().linked), browser().name
    return [run for run in runs if run.visitor == name or run.id in linked]


def visitor_name(visitor: str) -> str:
    return tr("visitor {name}", name=visitor[:SHORT_NAME])


def whose(run: Run) -> str:
    if is_own(run):
        return tr("you")
    return visitor_name(run.visitor) if run.visitor else tr("the owner")
