"""The messages of the source, against a language's file.

`python -m tests.catalogue fr` makes or updates wordlab/locale/fr.po, with an empty place for each new message.
"""

import ast
import re
import sys
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import read_po, write_po

from corpora.catalogues import FOLDER
from tests.sentences import source_files

KEYWORDS = parse_keywords(["tr", "plural:1,2", "Template:1,1t", "Template:1,2,2t", "Template:1,2,3t"])


def messages_in(file):
    """Each is a text, or its singular and plural."""
    return [texts for _, texts, *_ in extract_from_file("python", file, KEYWORDS) if texts] + comments_in(file)


def comments_in(file):
    """Those in the scripts that Wordlab hands out, which are translated too."""
    if file.parent.name != "recipes":
        return []
    code = [node.value for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Constant)]
    return [comment for text in code for comment in re.findall("# (.+)", str(text))]


def all_messages():
    return list(dict.fromkeys(message for file in source_files() for message in messages_in(file)))


def forms_of(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def read(language):
    """Each message's translations: one, or one for each plural form of the language."""
    if not (path := FOLDER / f"{language}.po").exists():
        return {}
    with path.open("rb") as file:
        return {entry.id: forms_of(entry.string) for entry in read_po(file) if entry.id and not entry.fuzzy}


def write(language, translations):
    catalogue = Catalog(language, project="Wordlab", header_comment="# Wordlab's messages.", fuzzy=False)
    for message in all_messages():
        forms = translations.get(message, [""])
        catalogue.add(message, forms[0] if isinstance(message, str) else tuple(forms)).flags.clear()
    # Babel's own header has the time of day, and blanks for a team to fill in.
    header = {"Language": language, "Plural-Forms": catalogue.plural_forms, "Content-Type": "text/plain; charset=utf-8"}
    with (FOLDER / f"{language}.po").open("wb") as file:
        file.write(b'msgid ""\nmsgstr ""\n' + "".join(f'"{key}: {text}\\n"\n' for key, text in header.items()).encode())
        file.write(b"\n")
        write_po(file, catalogue, width=0, omit_header=True)


def placeholders(text):
    """With their formats: {count:,} is not {count}."""
    return {(name, form, conversion) for _, name, form, conversion in Formatter().parse(text) if name is not None}


def fault_of(message, forms):
    if not forms or not all(forms):
        return "it is not translated"
    wanted = placeholders(forms_of(message)[-1])
    for form in forms:
        # A singular may say "one" instead of {count}. A language with one form has only the plural.
        if not placeholders(form) <= set().union(*map(placeholders, forms_of(message))):
            return f"{form!r} has a placeholder that the English lacks"
    if not placeholders(forms[-1]) >= wanted:
        return f"{forms[-1]!r} lacks a placeholder"
    return None


if __name__ == "__main__":
    write(sys.argv[1], read(sys.argv[1]))
