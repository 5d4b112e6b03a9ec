"""Chinese has a space beside a Latin word, and none beside a Chinese one. A translator cannot know which a value is."""

import re
from typing import Any
from unicodedata import east_asian_width

GAP_BEFORE_VALUE = re.compile(r"(?<=[\u4e00-\u9fff]) ?(?=\{(\w+)\})")
GAP_AFTER_VALUE = re.compile(r"\{(\w+)\}( ?)(?=[\u4e00-\u9fff])")


def spaced(template: str, values: dict[str, Any]) -> str:
    """The template, with the gap that suits each of these values. The values themselves are never changed."""

    def before(found: re.Match[str]) -> str:
        return gap_beside(str(values[found[1]])[:1], written=found[0])

    def after(found: re.Match[str]) -> str:
        return "{" + found[1] + "}" + gap_beside(str(values[found[1]])[-1:], written=found[2])

    if template.isascii():
        return template
    return GAP_AFTER_VALUE.sub(after, GAP_BEFORE_VALUE.sub(before, template))


def gap_beside(character: str, written: str) -> str:
    if character and (character in "“”" or east_asian_width(character) in ("W", "F")):  # the quotes are wide in Chinese
        return ""
    return " " if character.isalnum() else written
