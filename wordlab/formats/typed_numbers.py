"""Numbers as people type them in a form, where a comma may part two values, mark thousands or be a decimal point."""

import re
import unicodedata

from corpora.errors import WordlabError
from corpora.options import Option

THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
DECIMAL_COMMA = re.compile(r"\d+,\d+")
ZERO_AFTER_COMMA = re.compile(r",0\d")  # no value of a list would start so


def typed_numbers(option: Option, text: str) -> list[float]:
    """Each is checked against the option's range."""
    plain = unicodedata.normalize("NFKC", text).replace("、", " ").replace(";", " ")  # as a Chinese keyboard types
    items = [item for chunk in plain.split() for item in items_of(option, chunk.strip(",")) if item]
    try:
        numbers = [option.kind(item) for item in items]
    except ValueError:
        wanted = "whole numbers, such as 5 or 5, 10" if option.kind is int else "numbers, such as 0.01 or 0.01, 0.05"
        raise WordlabError(f"{option.label} is “{text}”; it takes {wanted}.") from None
    return [option.checked(option.label, number) for number in numbers]


def items_of(option: Option, chunk: str) -> list[str]:
    """`chunk` has no spaces. 50,100 is two values, 1,000 and 0,025 are one each, and 1,500 could be either."""
    parts = chunk.split(",")
    if option.kind is int and THOUSANDS.fullmatch(chunk):
        as_one = chunk.replace(",", "")
        is_one, could_be_one = bool(ZERO_AFTER_COMMA.search(chunk)), len(parts) == 2 and len(parts[0]) == 1
    elif option.kind is float and DECIMAL_COMMA.fullmatch(chunk):
        as_one = chunk.replace(",", ".")
        is_one, could_be_one = parts[0] == "0" or bool(ZERO_AFTER_COMMA.search(chunk)), True
    else:
        return parts

    if is_one:
        return [as_one]
    if could_be_one and float(as_one) <= option.high:
        raise WordlabError(f"{option.label} is “{chunk}”. Type {as_one} for one value, or {', '.join(parts)} for two.")
    return parts
