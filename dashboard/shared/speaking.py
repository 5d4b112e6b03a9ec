"""Each browser's language. Streamlit runs a fragment in a thread of its own, and shares a cache between browsers."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from corpora.catalogues import LANGUAGES, language_for, own_name
from corpora.language import LANGUAGE, Template, tr
from dashboard.shared.state import choices, fields, is_known

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def speak() -> None:
    """From here on, this thread writes in the language that was chosen, or else in the browser's."""
    chosen = choices().language if is_known() else ""
    LANGUAGE.set(chosen if chosen in LANGUAGES else language_for(st.context.locale or ""))


def language_switch() -> None:
    slot = fields.Slot("language", LANGUAGE.get(), fields.slot(choices(), "language").write)
    with st.container(key="language"):
        fields.switch(tr("Language"), slot, {language: own_name(language) for language in LANGUAGES})


def fragment(run_every: float | None = None) -> Callable[[Callable[Arguments, None]], Callable[Arguments, None]]:
    """As `st.fragment`, in the browser's language."""

    def decorate(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
        return st.fragment(spoken(draw), run_every=run_every)

    return decorate


def spoken(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """For all that Streamlit calls without running the page: a fragment, a dialog, a callback."""

    @wraps(draw)
    def draw_in_language(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        speak()
        draw(*args, **kwargs)

    return draw_in_language


def cached(
    spinner: Template | None = None, **options: Any
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """As `st.cache_resource`, for a result that has sentences in it. It is kept once for each language."""

    def decorate(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(work)
        def work_in(*args: Any, language: str, **kwargs: Any) -> Result:
            return work(*args, **kwargs)

        @wraps(work)
        def look_up(*args: Any, **kwargs: Any) -> Result:
            kept = st.cache_resource(show_spinner=spinner() if spinner else False, **options)(work_in)
            return kept(*args, language=LANGUAGE.get(), **kwargs)

        return look_up

    return decorate
