"""OpenABE's ranges and dates. A date is the number of days since 1 January 1970."""

import re
from datetime import date

from pairbench.common import InputError, shorten
from pairbench.model.policy.names import WORD_END
from pairbench.model.policy.numbers import (
    DEFAULT_WIDTH,
    DIGITS,
    Comparison,
    read_width,
    to_comparison,
)

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_SHORT_MONTHS = [month[:3] for month in _MONTHS]
_EPOCH = date(1970, 1, 1)
_END = rf"\s*+{DIGITS}(?:\s*+#\s*+{DIGITS})?\s*+"

MONTH = f"(?ai:{'|'.join((*_MONTHS, *_SHORT_MONTHS))})"
# One day, or several of one month: `June 9, 2021` or `June 1-9, 2021`.
DATE = rf"{MONTH} ++[0-9]{{1,2}}(?: *+- *+[0-9]{{1,2}})?(?: *+, *+| ++)[0-9]{{4}}{WORD_END}"
RANGE = rf"(?i:in)\s*+[(\[{{]{_END}-{_END}[)\]}}]"
RANGE_FORMS = "'x in (3-9)' leaves out the ends, and 'x in {3-9}' includes them"


def _between(name: str, low: Comparison, high: Comparison, written: str) -> list[Comparison]:
    if not high.admits(low.value):
        raise InputError(f"no value of {shorten(name)!r} is {shorten(written)}.")
    return [low, high]


def read_range(name: str, written: str) -> list[Comparison]:
    """Reads text that matches RANGE as its two comparisons."""
    opening, inside, closing = re.split(r"([0-9].*[0-9])", "".join(written.split())[2:])
    if opening + closing not in ("()", "{}"):
        raise InputError(f"these brackets have two readings: {RANGE_FORMS}.")
    (first, _, first_bits), (last, _, last_bits) = (end.partition("#") for end in inside.split("-"))
    width, *others = {read_width(bits) for bits in (first_bits, last_bits) if bits} or {
        DEFAULT_WIDTH
    }
    if others:
        raise InputError("the ends of a range have different numbers of bits. Give both the same.")
    above, below = (">", "<") if opening == "(" else (">=", "<=")
    low, high = to_comparison(name, above, first, width), to_comparison(name, below, last, width)
    return _between(name, low, high, written)


def read_days(written: str) -> list[str]:
    """Reads text that matches DATE as the number of its day, or those of its first and last."""
    month = _SHORT_MONTHS.index(written[:3].casefold()) + 1
    *days, year = map(int, re.findall(DIGITS, written))
    try:
        numbers = [(date(year, month, day) - _EPOCH).days for day in days]
    except ValueError:
        raise InputError(f"the calendar has no {shorten(written)}.") from None
    if year < _EPOCH.year:
        raise InputError(f"dates begin in {_EPOCH.year}. For an earlier one, compare the year.")
    return list(map(str, numbers))


def compare_with_date(name: str, operator: str, written: str) -> list[Comparison]:
    """Reads a comparison with text that matches DATE. Several days take two comparisons."""
    first, *last = read_days(written)
    if not last:
        return [to_comparison(name, operator, first, DEFAULT_WIDTH)]
    if operator != "=":
        raise InputError(f"several days go with '='. With '{operator}', give one day.")
    low = to_comparison(name, ">=", first, DEFAULT_WIDTH)
    return _between(name, low, to_comparison(name, "<=", last[0], DEFAULT_WIDTH), written)
