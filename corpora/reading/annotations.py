"""What programs and editors write among the words: times, tags, senders, readings and licences. One table of them."""

import re
from dataclasses import dataclass, replace

from corpora.layout import BREAK, Layout
from corpora.reading.markup import HTML_NAME
from corpora.reading.notes import Notes

SAMPLE = 20_000  # characters that decide which annotations a text has


@dataclass(frozen=True)
class Annotation:
    name: str
    clue: str  # what the sign must hold, which is far quicker to look for
    sign: str  # a pattern that shows it
    share: float  # of the lines, at least, that have the sign
    removals: dict[str, str]  # patterns, and what is put in their place
    within_lines: bool = False  # no line is removed or joined, so it suits a table's cells too
    presplit: bool = False
    wrapped: bool = False
    may_wrap: bool = False  # it says nothing of what a line is


CUE = r"^(?:[\w-]+ *\n)?[\d:.,]{9,12} --> [\d:.,]{9,12}.*\n"
DATE, TIME = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}", r"(?:[上下]午)?\d\d?[:.]\d\d(?::\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
STAMP = rf"^\u200e?\[?{DATE},? {TIME}(?:\]| -) "
SECOND = r"\d{4}-\d\d-\d\d \d\d?:\d\d:\d\d"
SENDER_LINE = (  # above its message, as QQ, WeChat and Discord write it
    rf"^(?:{SECOND} .{{1,60}}|.{{1,40}} \(?{SECOND}\)?:?|\[{DATE} {TIME}\] [^:.\n]{{1,40}})\n"
    rf"(?=.)(?!\[\d|.*{SECOND})"  # where every line has its time, the rest of the line is the text
)
IRC_SENDER = rf"^\[?(?:{DATE}[ T])?{TIME}\]? <[^<>\n]{{1,30}}> "
LYRIC_TIME = r"^(?:\[\d\d:\d\d[.:]\d{2,3}\])+"
DIALOGUE = r"^Dialogue: (?:[^,\n]*,){9}"
ENTITY_ROW = r"^\S+(?:[ \t]\S+){0,3}[ \t](?:O|[BIESM]-[A-Za-z_.-]{2,}) *$"
BBCODE = r"\[/?(?i:[bius]|url|quote|color|size|font|center|list|code|spoiler|img)(?:=[^\[\]\n]{1,300})?\]"
COLOUR = r"\x1b\[[\d;]*+[mK]"
XML_NAME = rf"(?!{HTML_NAME}[\s/>])[A-Za-z][\w:.-]*+"
XML_TAG = rf"""</?{XML_NAME}(?:\s++[\w:.-]++=(?:"[^"<]*+"|'[^'<]*+'))*+\s*+/?>"""
WORD_TAG = r"(?<=\S)/(?:[A-Za-z][a-z]{0,3}|[A-Z]{1,5}|[.,:'`()]{1,2})\$?(?:-[a-z]{2})*(?:\][a-z]{1,2})?(?!\S)"
RUBY = r"《[\u3040-\u30ff／″＼]+》"
BOOK_START = r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG E"
BOOK_END = r"^(?:End of (?:the |this )?Project Gutenberg|\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG E)"
LICENCE = rf"(?s:(?!{BOOK_START}).){{0,40000}}"  # it has some 19,000 characters

ANNOTATIONS = (
    Annotation(
        "Subtitle times", "-->", CUE, 0.1,
        {
            r"(?:\AWEBVTT|(?<=\n\n)(?:NOTE|STYLE|REGION)\b).*(?:\n.+)*": "",
            CUE: "",
            r"\{\\[^{}\n]*\}|</?[vc]\b[^<>\n]*>|<[\d:.]+>": "",
        },
        wrapped=True,
    ),
    Annotation(
        "Subtitle times", "Dialogue: ", DIALOGUE, 0.1,
        {r"^(?!Dialogue: ).+\n?": "", DIALOGUE: "", r"\{[^{}\n]*\}": "", r"\\[Nnh]": " "},
    ),
    Annotation("Subtitle times", "]", LYRIC_TIME, 0.5, {LYRIC_TIME + r"|^\[[a-z]{2,6}:.*\]$": ""}),
    Annotation(
        "CoNLL tags", "O", ENTITY_ROW, 0.9,
        {r"^-DOCSTART-.*\n": "", r"^(\S+)[ \t].*\n?": r"\1 "}, presplit=True,
    ),
    Annotation(
        "CoNLL-U tags", "\t", r"^\d+(?:\t[^\t\n]*){9}$", 0.4,
        {r"^(?:#|\d+[-.]\d+\t).*\n": "", r"^\d+\t([^\t\n]*)\t.*\n?": r"\1 "}, presplit=True,
    ),
    Annotation(
        "Word tags", "/", rf"^[ \t]*+(?:\S{{1,40}}?{WORD_TAG} *+){{2,}}+$", 0.6,
        {r"^\d{8}-[\d-]+/m|(?<!\S)\[(?=[^\s/])": "", WORD_TAG: ""}, within_lines=True, presplit=True,
    ),
    Annotation("fastText labels", "__label__", r"__label__.*", 0.8, {r"__label__\S*": ""}, within_lines=True),
    Annotation(
        "Chat times and senders", ":", STAMP + r"[^:\n]{1,50}: ", 0.2,
        {
            STAMP + r"(?:[^:\n]{1,50}: |.*)": "",  # a line without a sender is the program's own
            r"^\u200e?(?:<[^<>\n]{1,60}>|\w+ omitted|This message was deleted\.?|You deleted this message\.?)$": "",
        },
    ),
    Annotation(
        "Chat times and senders", ":", SENDER_LINE, 0.2, {SENDER_LINE: "", r"\[(?:图片|表情|语音|视频)\]": ""}
    ),
    Annotation(
        "Chat times and senders", "> ", IRC_SENDER, 0.2,
        {IRC_SENDER: "", rf"^(?:\[?(?:{DATE}[ T])?{TIME}\]? (?:-!-|\*\*\*|===)|--- Log) .*": ""},
    ),
    Annotation("Terminal colours", "\x1b[", COLOUR, 0, {COLOUR: ""}, within_lines=True, may_wrap=True),
    Annotation("Forum tags", "[/", r"\[/(?i:[biu]|url|quote|img)\]", 0.01, {BBCODE: " "}, within_lines=True),
    Annotation(
        "XML tags", "</", rf"\A\s*+<(?s:.*?)</{XML_NAME}>", 0,
        {r"<!\[CDATA\[|\]\]>|<\?[^<>]*+>|<!DOCTYPE[^<>]*+>": "", XML_TAG: " "}, may_wrap=True,
    ),
    Annotation(  # in the form that ends a sentence, which \nu and printf("%d\n") do not
        "Line breaks written as \\n", "\\n", r"[.!?。！？] ?(?:\\r)?\\n(?![\"'])", 0.1,
        {r"(?:\\r)?\\n": BREAK}, within_lines=True,
    ),
    Annotation(
        "Aozora readings and notes", "", r"《(?<=[^\s\u3040-\u30ff]《)[\u3040-\u30ff]+》|［＃", 0.05,
        {r"^-{20,}\n(?:.*\n){1,40}?-{20,}\n|^底本：.*(?:\n.*){0,40}": "", rf"{RUBY}|｜|※?［＃[^［］\n]*］": ""},
    ),
    Annotation(
        "Project Gutenberg headers and licences", "*", f"{BOOK_START}|{BOOK_END}", 0,
        {
            rf"{BOOK_END}(?:{LICENCE}{BOOK_START}|{LICENCE}(?i:Gutenberg|new eBooks)|).*": "",
            rf"\A(?s:.{{0,10000}}?){BOOK_START}[^*]{{0,200}}\**": "",
        },
        may_wrap=True,
    ),
)  # fmt: skip


def found_in(text: str, notes: Notes, within_lines: bool = False) -> list[Annotation]:
    """Those that the start of a text shows."""
    if notes.options.raw:
        return []
    sample = text[:SAMPLE]
    lines = sum(bool(line.strip()) for line in sample.split("\n"))
    found = []
    for each in ANNOTATIONS:
        if each.clue in sample and (each.within_lines or not within_lines):
            signs = len(re.findall(each.sign, sample, re.MULTILINE))
            if signs and signs >= each.share * lines:
                found.append(each)
    return found


def removed(text: str, found: list[Annotation], notes: Notes) -> str:
    for each in found:
        for pattern, replacement in each.removals.items():
            text, count = re.subn(pattern, replacement, text, flags=re.MULTILINE)
            notes.changes[f"{each.name} dropped"] += count
    return text


def layout_for(text: str, found: list[Annotation], notes: Notes, may_wrap: bool) -> Layout:
    """The layout of a cleaned text, with what its annotations say of it."""
    options = notes.options
    may_wrap = may_wrap and (options.sentences == "prose" or all(each.may_wrap for each in found))
    layout = Layout.of(text, options, may_wrap)
    if any(each.wrapped for each in found) and options.sentences == "auto":
        layout = replace(layout, wrapped=True)
    if any(each.presplit for each in found) and options.already_split != "no":
        layout = replace(layout, presplit=True)
    return layout
