"""The limits that an application sets, and how a measured cell stands against them."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from pairbench.common import InputError, in_field, shorten
from pairbench.common.numbers import format_figure, read_in_units, read_number, split_unit
from pairbench.comparisons.captions import format_cost
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.pricing import Cost
from pairbench.families.broadcast.family import BROADCAST
from pairbench.model import Goal, Summary

Outcome = Literal["met", "close", "broken"]

# A petabyte, or eleven days. The browser holds every integer up to this one exactly.
LARGEST = 10**15
_BYTES = {"": 1, "b": 1, "byte": 1} | {
    name: base**power
    for power, prefix in enumerate(("kilo", "mega", "giga", "tera"), 1)
    for name, base in ((f"{prefix[0]}b", 1000), (f"{prefix}byte", 1000), (f"{prefix[0]}ib", 1024))
}
_NANOSECONDS = {
    name: size
    for size, names in {
        1: "ns nanosecond",
        10**3: "us \u03bcs microsecond",
        10**6: "ms msec millisecond",
        10**9: "s sec second",
        60 * 10**9: "min minute",
        3600 * 10**9: "h hour",
    }.items()
    for name in names.split()
}


def _read_limit(text: str, units: dict[str, int], advice: str) -> int:
    units = units | {f"{name}s": size for name, size in units.items() if len(name) > 2}
    amount = text.strip().lstrip("<=≤")
    digits, unit = split_unit(amount)
    if read_number(digits) is None:
        raise InputError(f"{shorten(text)!r} is not a number with a unit. {advice}")
    if (number := read_in_units(amount, units)) is None:
        fault = f"the unknown unit {unit!r}" if unit else "no unit"
        raise InputError(f"{shorten(text)!r} has {fault}. {advice}")
    if not 1 <= number <= LARGEST:
        extreme = "small" if number < 1 else "large"
        raise InputError(f"{text!r} is too {extreme} for a limit. For no limit, leave it empty.")
    return int(number)


def read_bytes(text: str) -> int:
    """Reads a size. A KB is 1,000 bytes and a KiB 1,024, and a bare number is bytes."""
    size = _read_limit(text, _BYTES, "Write a size as in 200 B, 1 KB or 1.5 MiB.")
    if unit := re.search(r"([KMGT][iI]?)bs?$", text.strip()):
        raise InputError(
            f"{shorten(text)!r} may be bytes or bits. Write {unit[1]}B for bytes, or "
            f"{size // 8:,} B if you mean bits."
        )
    return size


def read_nanoseconds(text: str) -> int:
    return _read_limit(text, _NANOSECONDS, "Write a time as in 500 us, 50 ms or 2 s.")


class Quantity(BaseModel, frozen=True):
    """The time of an operation, or the size of what it makes."""

    parameter: str = Field(description="The one that limits it")
    name: str
    operation: str
    is_size: bool

    @property
    def goal(self) -> Goal:
        """The goal whose variant has the best chance to keep it low."""
        if self.is_size:
            return next(goal for goal in BROADCAST.size_goals if goal.size_of == self.operation)
        return read_goal(BROADCAST, self.operation)

    def figure(self, cell: Mapping[str, Summary]) -> Cost:
        m = cell[self.operation]
        ids = {m.operation: m.id}
        if self.is_size:
            return Cost(size_bytes=m.output.bytes, measurements=ids)
        return Cost(time_ns=m.time_ns, interval_ns=m.interval_ns, noisy=m.noisy, measurements=ids)


class Limit(Quantity, frozen=True):
    most: int | None = Field(description="Bytes or nanoseconds. Null for no limit")

    @property
    def text(self) -> str:
        return format_cost(Cost(size_bytes=self.most) if self.is_size else Cost(time_ns=self.most))


QUANTITIES = [
    Quantity(parameter="max_header", name="Header", operation="encrypt", is_size=True),
    Quantity(parameter="max_key", name="User's key", operation="keygen", is_size=True),
    Quantity(parameter="max_public_key", name="Public key", operation="setup", is_size=True),
    Quantity(parameter="max_setup", name="Setup", operation="setup", is_size=False),
    Quantity(parameter="max_keygen", name="Key generation", operation="keygen", is_size=False),
    Quantity(parameter="max_encrypt", name="Encryption", operation="encrypt", is_size=False),
    Quantity(parameter="max_decrypt", name="Decryption", operation="decrypt", is_size=False),
]


def read_limits(typed: Mapping[str, str | None]) -> list[Limit]:
    """Reads a limit for each quantity, from the text under its parameter."""
    limits = []
    for quantity in QUANTITIES:
        text = (typed.get(quantity.parameter) or "").strip()
        read = read_bytes if quantity.is_size else read_nanoseconds
        with in_field(quantity.parameter):
            limits.append(Limit(**dict(quantity), most=read(text) if text else None))
    return limits


class LimitCheck(NamedTuple):
    limit: Limit
    figure: Cost
    outcome: Outcome
    # The figure over the limit.
    ratio: float

    def sentence(self) -> str:
        name, figure, limit = self.limit.name, format_cost(self.figure), self.limit.text
        if self.limit.is_size:
            return f"{name}: {figure}, over the limit of {limit}."
        low, high = (format_figure(ns / 1e6) for ns in self.figure.interval_ns or ())
        relation = "over" if self.outcome == "broken" else "within noise of"
        return f"{name}: {figure} ({low} to {high}), {relation} the limit of {limit}."


def check_limits(
    cell: Mapping[str, Summary], limits: list[Limit], tolerance: float
) -> list[LimitCheck]:
    """Checks a cell against each limit that is set. Sizes are exact.

    A time is close by the rule that ties two rows: its interval holds the limit, or the two differ
    by less than the tolerance.
    """
    checks = []
    for limit in limits:
        if (most := limit.most) is None:
            continue
        figure = limit.figure(cell)
        value = figure.value
        outcome: Outcome = "met" if value <= most else "broken"
        if figure.interval_ns:
            low, high = figure.interval_ns
            if low <= most <= high or abs(value - most) < tolerance * min(value, most):
                outcome = "close"
        checks.append(LimitCheck(limit, figure, outcome, value / most))
    return checks
