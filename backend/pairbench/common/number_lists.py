"""Splitting the lists of numbers that people type.

The dashboard splits by the same rules. tests/number_cases.json holds both to them.
"""

import re
from typing import NamedTuple

from pairbench.common.errors import InputError
from pairbench.common.text import shorten

# These always end an item. A bare comma or space may be inside a number.
_SURE_SEPARATOR = re.compile(r"[;\t\r\n]|,\s")
_SPACE = re.compile(r"(?<=[0-9%km]) +(?=[0-9.])", re.IGNORECASE)
# No number starts with 0, so the comma of 1,024 cannot separate two.
_LEADING_ZERO = re.compile(r"[, ]0[0-9]")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")
# Only below 100 million, since no field takes as much: 100,200,300 is a list.
_MAYBE_GROUPED = re.compile(r"[1-9][0-9]{0,2}[, ][0-9]{3}|[1-9][0-9]?([, ])[0-9]{3}\1[0-9]{3}")
_MAYBE_DECIMAL = re.compile(r"[0-9]+,([0-9]+%|[1-9][0-9]*[km])", re.IGNORECASE)


class Ambiguity(NamedTuple):
    """A word such as `2,500` that may be one number or a list, spelt both ways."""

    word: str
    as_one_number: str
    as_list: str

    def refusal(self) -> InputError:
        word, one, several = map(shorten, self)
        return InputError(f"is {word} one number? Write `{one}`, or `{several}`.")


def _words(text: str) -> list[str]:
    words = (word.strip().strip(" ,") for word in _SURE_SEPARATOR.split(text.replace(" %", "%")))
    return list(filter(None, words))


def _ambiguity(word: str) -> Ambiguity | None:
    grouped = _MAYBE_GROUPED.fullmatch(word)
    if _LEADING_ZERO.search(word) or not (grouped or _MAYBE_DECIMAL.fullmatch(word)):
        return None
    parts = re.split("[, ]", word)
    return Ambiguity(word, ("" if grouped else ".").join(parts), ", ".join(parts))


def _items(word: str) -> list[str]:
    if _LEADING_ZERO.search(word):
        return [word.replace(",", "") if _GROUPED.fullmatch(word) else word]
    if not _SPACE.search(word):
        return [item.strip() for item in word.split(",") if item.strip()]
    return [word] if "," in word or _ambiguity(word) else _SPACE.split(word)


def split_numbers(text: str) -> list[str]:
    """Splits a list at commas, semicolons and spaces, except inside 1,024 or 2 500.

    A word with both bare commas and spaces stays whole, since either may be the separator.
    """
    return [item for word in _words(text) for item in _items(word)]


def find_ambiguities(text: str) -> list[Ambiguity]:
    return list(filter(None, map(_ambiguity, _words(text))))


def split_unambiguous(text: str) -> list[str]:
    """Splits a list, and refuses one that can be read in two ways."""
    if ambiguities := find_ambiguities(text):
        raise ambiguities[0].refusal()
    return split_numbers(text)
