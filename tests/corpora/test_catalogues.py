import plistlib
import threading
from types import SimpleNamespace

import pytest

from corpora.catalogues import LOCALE_VARIABLES, catalogue_of, language_for, own_name, system_locale
from corpora.language import LANGUAGE, in_this_language
from corpora.layout import wrap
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
    assert (found, listed(["a", "b", "c"])) == (["a、b 和 c"], "a, b and c")


def test_a_mac_without_a_locale_variable_has_the_language_of_its_settings(monkeypatch, tmp_path):
    for name in LOCALE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert language_for(system_locale()) == "en"
    (file := tmp_path / "Library/Preferences/.GlobalPreferences.plist").parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans-DE", "en-DE"]}, fmt=plistlib.FMT_BINARY))
    assert language_for(system_locale()) == "zh"


def test_windows_has_its_display_language(monkeypatch):
    for name in LOCALE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    windll = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0804))
    monkeypatch.setattr("ctypes.windll", windll, raising=False)
    assert language_for(system_locale()) == "zh"


def test_a_new_language_takes_one_file(tmp_path, monkeypatch):
    entries = [
        'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Plural-Forms: nplurals=2; plural=(n > 1);\\n"',
        '#: page.py:1\nmsgid ""\n"A \\"long\\" "\n"line"\nmsgstr "Une \\"longue\\"\\n"\n"ligne"',
        '#, fuzzy\nmsgid "Guess"\nmsgstr "Faux"',
        'msgid "Open"\nmsgstr ""',
        'msgid "run"\nmsgid_plural "runs"\nmsgstr[0] "essai"\nmsgstr[1] "essais"',
        '#~ msgid "Old"\n#~ msgstr "Vieux"',
    ]
    (tmp_path / "fr.po").write_text("\n\n".join(entries), "utf-8", newline="\r\n")
    monkeypatch.setattr("corpora.catalogues.FOLDER", tmp_path)
    french = catalogue_of("fr")
    assert [*map(french.gettext, ['A "long" line', "Guess", "Open", "Old"])] == [
        'Une "longue"\nligne',
        "Guess",
        "Open",
        "Old",
    ]
    assert [french.ngettext("run", "runs", count) for count in (0, 1, 2)] == ["essai", "essai", "essais"]


def test_lines_break_between_chinese_characters_but_not_before_a_full_stop():
    assert wrap("训练词向量。用 word2vec “训练”\n\none two three", 10) == [
        "训练词向", "量。用", "word2vec", "“训练”", "", "one two", "three",
    ]  # fmt: skip
