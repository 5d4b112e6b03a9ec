"""Text that an earlier program decoded wrongly and saved so, as in donâ€™t and cafÃ©. ftfy mends it."""

import re

from corpora.reading.notes import Notes

# What UTF-8 looks like when it is taken for Latin-1 or Windows-1252. ftfy is slow, so it sees only such lines.
SIGN = re.compile("[ÂÃÄÅÎÏÐÑ×ØÙ][\x80-\xbf]|[\xe0-\xf0](?:[\x80-\xbf]{2}|€|Ÿ)")
SAMPLE = 200_000  # characters of a block; a search of all would make clean text a fifth slower to read


def mended(text: str, notes: Notes) -> str:
    """Every line stays a line."""
    if notes.options.raw or notes.options.tokens == "whitespace" or text.isascii() or not SIGN.search(text, 0, SAMPLE):
        return text
    from ftfy import fix_encoding

    lines = []
    for line in text.split("\n"):
        lines.append(fix_encoding(line) if SIGN.search(line) else line)
        if lines[-1] != line:
            notes.changes["Garbled lines mended, such as cafÃ©"] += 1
    return "\n".join(lines)
