"""The articles of a MediaWiki dump, such as Wikipedia's, as a reader sees them, less templates and tables."""

import re
from collections.abc import Iterator
from typing import TextIO

from corpora.reading.documents import damage_named
from corpora.reading.notes import Notes

ARTICLES = "0"  # their namespace; the others hold talk, users, templates and so on
DEEPEST = 10  # templates in templates, or links in captions
REDIRECT = re.compile(r"\s*+#\w++ ?:? ?\[\[")  # in any language

# Each pattern stops where the next of its kind opens, so markup that is never closed costs linear time.
# gensim's filter_wiki takes minutes on such a page.
ASIDE = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(ref|math|gallery|timeline|score)\b[^<>]*+>(?:(?<=/>)|(?:(?!<\1).)*?</\1>)", re.DOTALL
)
TEMPLATE_OR_TABLE = re.compile(r"\{\{[^{}]*+\}\}|\{\|[^{}]*+\}")
LINK = re.compile(r"\[\[([^\[\]]*+)\]\]")
OUTSIDE_ARTICLES = re.compile(r"[^:|]{1,20}:\S")  # File:, Category: or fr:, but not Star Trek: Voyager
WEB_LINK = re.compile(r"\[(?:https?:)?//[^\s\[\]]++([^\[\]]*+)\]")
EMPHASIS_OR_SWITCH = re.compile(r"'{2,}|__[A-Z]++__")


def articles(dump: TextIO, notes: Notes) -> Iterator[str]:
    from gensim.corpora.wikicorpus import extract_pages

    with damage_named(notes.name, "a MediaWiki dump"):
        for _, page, _ in extract_pages(dump, filter_namespaces=[ARTICLES]):
            notes.tick()
            if page and not REDIRECT.match(page):
                yield plain(page) + "\n"
            else:
                notes.changes["Wiki pages skipped that are no articles"] += 1


def plain(wikitext: str) -> str:
    text = ASIDE.sub("", wikitext)
    for _ in range(DEEPEST):  # from the inside out
        text, templates = TEMPLATE_OR_TABLE.subn("", text)
        text, links = LINK.subn(label, WEB_LINK.sub(r"\1", text))
        if not templates and not links:
            break
    return EMPHASIS_OR_SWITCH.sub("", text)


def label(link: re.Match[str]) -> str:
    return "" if OUTSIDE_ARTICLES.match(link[1]) else link[1].rpartition("|")[2]
