"""The languages that Wordlab speaks: English, and one more for each gettext file in `wordlab/locale`."""

import gettext
import io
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


@cache
def catalogue_of(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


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
