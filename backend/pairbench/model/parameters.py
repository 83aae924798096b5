"""A scheme's own parameters, such as a block size."""

import re
from fractions import Fraction
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.common import InputError, in_field, resolve, shorten
from pairbench.common.numbers import read_count

Parameters = dict[str, int | str]

MAX_DENOMINATOR = 100

_FRACTION = re.compile(r"\d{1,4}(/0*[1-9]\d{0,3})?|\d?\.\d{1,9}")
# Any but one between digits, which would join two numbers.
_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_POWER = re.compile(r"n(?:\^|\*\*)\(?(.*?)\)?")


class Parameter(BaseModel, frozen=True, extra="forbid"):
    description: str
    kind: Literal["exponent", "size", "choice"] = Field(
        description="A fraction from 0 to 1; a count, or a power such as N^1/2; one of `values`"
    )
    default: int | str
    values: list[int | str] = Field(description="What `all` stands for")

    def read(self, value: int | float | str, field: str) -> int | str:
        """The canonical spelling, such as `2/3`, `64` or `N^1/2`."""
        if self.kind == "choice":
            return resolve(str(value), map(str, self.values), "value", field)
        text = _SPACE.sub("", " ".join(str(value).lower().split()))
        if self.kind == "exponent":
            return str(_exponent(text, field))
        if power := _POWER.fullmatch("n^1" if text == "n" else text):
            return f"N^{_exponent(power[1], field)}"
        with in_field(field):
            if 0 < (size := read_count(value, "64, or N^1/2")) < 10**12:
                return size
        raise InputError(f"{shorten(text)!r} is no size. Write 64, or N^1/2.", field)


def _exponent(text: str, field: str) -> Fraction:
    fraction = Fraction(text) if _FRACTION.fullmatch(text) else None
    if fraction is None or fraction > 1 or fraction.denominator > MAX_DENOMINATOR:
        raise InputError(
            f"{shorten(text)!r} is not a fraction from 0 to 1 with a denominator of at most "
            f"{MAX_DENOMINATOR}. Write it as in 2/3 or 0.5.",
            field,
        )
    return fraction


def value_at(value: int | str, n: int) -> int:
    """Evaluates a parameter: a size as it is, and an exponent `a` or `N^a` as floor(n^a)."""
    if isinstance(value, int):
        return value
    exponent = Fraction(value.removeprefix("N^"))
    root = round(float(n ** float(exponent)))
    return root - 1 if root**exponent.denominator > n**exponent.numerator else root


def describe_parameters(parameters: Parameters) -> str:
    return ", ".join(f"{name}={value}" for name, value in parameters.items())
