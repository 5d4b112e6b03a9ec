"""The languages that Wordlab speaks: English, and one more for each gettext file in `wordlab/locale`."""

import gettext
import json
import locale
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "wordlab" / "locale"
LANGUAGES = [ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po"))]
LOCALE_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"  # in the order in which gettext reads them
FIELD = re.compile(r'^(?:msgid|msgstr\S*) (".*")', re.MULTILINE)
FUZZY = re.compile("^#,.*fuzzy", re.MULTILINE)  # a translator's mark for a guess


class Catalogue(gettext.NullTranslations):
    """A .po file. Every command reads one as it starts, and Babel's reader would take ten times as long."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.forms: dict[str, list[str]] = {}  # by the English, or its singular
        for entry in file.read_text("utf-8").split("\n\n"):
            fields = FIELD.findall(entry.replace('"\n"', ""))  # a text may go on over several lines
            texts = [json.loads(text) for text in fields]  # gettext escapes as JSON does
            if texts and all(texts[1:]) and not FUZZY.search(entry):
                self.forms[texts[0]] = texts[1:]
        rule = re.search("plural=([^;\n]+)", self.forms.pop("")[0])
        self.form_for = gettext.c2py(rule[1] if rule else "n != 1")

    def gettext(self, message: str) -> str:
        return self.forms.get(message, [message])[0]

    def ngettext(self, one: str, several: str, count: int) -> str:
        if one not in self.forms:
            return super().ngettext(one, several, count)
        return self.forms[one][self.form_for(count)]


@cache
def catalogue_of(language: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if language == ENGLISH else Catalogue(FOLDER / f"{language}.po")


@cache
def own_name(language: str) -> str:
    """What its speakers call it, such as 中文."""
    from babel import Locale

    return Locale.parse(language).display_name or language


def language_for(wishes: str) -> str:
    """The first that Wordlab speaks of `zh-CN`, `zh_TW.UTF-8` or `fr:zh:en`. WORDLAB_LANGUAGE comes before them."""
    locales = [os.environ.get("WORDLAB_LANGUAGE", ""), *wishes.split(":")]
    wanted = [re.split(r"[-_.@]", each.lower())[0] for each in locales]
    return next((language for language in wanted if language in LANGUAGES), ENGLISH)


def system_locale() -> str:
    named = next((os.environ[name] for name in LOCALE_VARIABLES if os.environ.get(name)), "")
    if sys.platform == "win32" and not named:
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin" and not named:  # Terminal sets none for some regions, such as Chinese in Germany
        import plistlib

        with suppress(OSError, ValueError):
            preferences = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            return ":".join(preferences.get("AppleLanguages", []))
    return named
