import threading

import pytest

from corpora.catalogues import LOCALE_VARIABLES, language_for, own_name, system_locale
from corpora.language import LANGUAGE, in_this_language
from corpora.wording import listed


@pytest.mark.parametrize(
    ("wishes", "language"),
    [("zh-CN", "zh"), ("zh_TW.UTF-8", "zh"), ("fr:zh:en", "zh"), ("en_GB:zh", "en"), ("de-DE", "en"), ("C", "en")],
)
def test_the_first_wish_that_can_be_met_is(wishes, language):
    assert language_for(wishes) == language


def test_the_variable_overrides_the_locale(monkeypatch):
    monkeypatch.setenv("WORDLAB_LANGUAGE", "en")
    assert language_for("zh-CN") == "en"


def test_lc_all_overrides_lang(monkeypatch):
    for name in LOCALE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert system_locale() == "zh_CN.UTF-8"


def test_a_language_is_offered_by_its_own_name():
    assert own_name("zh") == "中文"


def test_work_for_another_thread_keeps_its_readers_language():
    found, earlier = [], LANGUAGE.set("zh")
    work = in_this_language(lambda: found.append(listed(["a", "b", "c"])))
    LANGUAGE.reset(earlier)
    (thread := threading.Thread(target=work)).start()
    thread.join()
    assert (found, listed(["a", "b", "c"])) == (["a、b和c"], "a, b and c")
