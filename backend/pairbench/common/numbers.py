"""Reading the numbers that people type, and printing numbers for them.

The dashboard prints by the same rules. tests/number_cases.json holds both to them.
"""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator

from pairbench.common.errors import InputError
from pairbench.common.metering import spend
from pairbench.common.text import shorten

_MAX_CHARACTERS = 40
# By decimal mark. Thousands may be set apart by the other mark, a space, `_` or an apostrophe.
_NUMBER = {
    mark: re.compile(
        rf"\+?(?=[.,]?\d)(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[\s_'\u2019{other}])\d{{3}}"
        rf"(?:(?P=gap)\d{{3}})*)(?:[{mark}](?P<fraction>\d*))?(?P<exponent>e[+-]?\d{{1,2}})?",
        re.ASCII | re.IGNORECASE,
    )
    for mark, other in (".,", ",.")
}
_WITH_UNIT = re.compile(r"(.*?) ?([^\W\d_]*|%)")
_COUNT_UNITS = {"": 1, "k": 10**3, "m": 10**6}


def readings_of(text: str) -> dict[str, Decimal]:
    """The value of the text under each decimal mark that it can have. `1,500` has two."""
    text = " ".join(text.split())
    return {
        mark: Decimal(f"0{whole}.{parts['fraction'] or 0}{parts['exponent'] or ''}")
        for mark, pattern in _NUMBER.items()
        if len(text) <= _MAX_CHARACTERS and (parts := pattern.fullmatch(text))
        for whole in [re.sub(r"\D", "", parts["whole"])]
    }


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark that these numbers show, if they agree on one."""
    marks = {mark for each in map(readings_of, texts) if len(each) == 1 for mark in each}
    return marks.pop() if len(marks) == 1 else None


def read_number(text: str, mark: str = ".") -> Decimal | None:
    """Reads 1500, 1,500, 1 500, 1.5e3 and 1500,0 alike. `mark` decides where both would fit."""
    readings = readings_of(text)
    return readings.get(mark, next(iter(readings.values()), None))


def split_unit(text: str) -> tuple[str, str]:
    """Splits `1.5 KB` into `1.5` and `kb`."""
    spend(len(text), "reading a number")
    parts = _WITH_UNIT.fullmatch(" ".join(text.casefold().split())[: 2 * _MAX_CHARACTERS])
    return (parts[1], parts[2]) if parts else (text, "")


def read_in_units(text: str, units: Mapping[str, int]) -> Decimal | None:
    """Reads a number with one of the units, as a number of the smallest, which is indivisible."""
    digits, unit = split_unit(text)
    if units.get(unit) == 1 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise InputError(
            f"the dot in {digits} could mark thousands or decimals. Write it without a dot."
        )
    number = read_number(digits)
    return number * units[unit] if number is not None and unit in units else None


def read_count(typed: object, examples: str = "1000") -> int:
    """Reads 1000000, 1,000,000, 1 000 000, 1e6 and 1M alike."""
    if isinstance(typed, bool):
        raise InputError("expected a number, not true or false")
    if not isinstance(typed, int | float | str):
        raise InputError("expected a number")
    number = read_in_units(str(typed), _COUNT_UNITS)
    if number is None or number != number.to_integral_value():
        raise InputError(f"{shorten(str(typed))!r} is not a count. Write it as in {examples}.")
    return int(number)


def read_percentage(typed: object) -> Decimal | None:
    """Reads `10%` as 10. Returns None for anything else."""
    digits, unit = split_unit(str(typed))
    return read_number(digits, "," if "," in digits else ".") if unit == "%" else None


# For a field that takes a count. Pydantic checks the range, and refuses a negative number.
Count = Annotated[int, BeforeValidator(lambda n: n if type(n) is int else read_count(n))]


def format_figure(value: float) -> str:
    """Prints at least three significant digits, and never an exponent."""
    decimals = 2 - math.floor(math.log10(abs(float(f"{value:.3g}")))) if value else 0
    return f"{value:.{max(decimals, 0)}f}"


def format_count(count: float) -> str:
    return f"{count:,.0f}"


def format_decimal(value: float, decimals: int) -> str:
    """Prints up to so many decimals, without zeros at the end."""
    return f"{value:.{decimals}f}".rstrip("0").removesuffix(".")


def format_percent(fraction: float) -> str:
    """Prints a percentage with one decimal below 10 % and none above."""
    return f"{format_decimal(100 * fraction, 1) if fraction < 0.1 else round(100 * fraction)} %"


def format_times(factor: float) -> str:
    """Prints a factor for running text, with one decimal below 10 and none above."""
    return f"{format_decimal(factor, 1) if factor < 10 else round(factor)} times"
