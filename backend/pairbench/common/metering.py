"""Counting the work of a request, so that it stops at a limit. Outside a request nothing counts.

A step is about a microsecond of CPU, or 50 bytes of memory if that comes to more. Code whose cost
grows with its input calls `spend` before it does the work, and before anything is committed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# Past this, a request is heavy. A whole family's leaderboard for a named goal stays below it.
LIGHT_STEPS = 100_000


class WorkLimitError(Exception):
    """No `InputError`, since code that tries several readings of an input passes over those."""

    def __init__(self, activity: str) -> None:
        super().__init__(activity)
        self.activity = activity


@dataclass
class Meter:
    limit: int
    spent: int = 0


_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered(limit: int) -> Iterator[Meter]:
    token = _METER.set(meter := Meter(limit))
    try:
        yield meter
    finally:
        _METER.reset(token)


def steps_left() -> int:
    meter = _METER.get()
    return meter.limit - meter.spent if meter else 2**53


def foresee(steps: int, activity: str) -> None:
    """Stops at once a request that is going to spend at least this much, and cannot."""
    if steps > steps_left():
        raise WorkLimitError(activity)


def spend(steps: int, activity: str) -> None:
    """Counts steps of work. `activity` completes "The limit was reached while"."""
    if meter := _METER.get():
        meter.spent += steps
        if meter.spent > meter.limit:
            raise WorkLimitError(activity)


def declare_heavy() -> None:
    """Sends the request to the pool: its work has limits of its own, or waits for a lock."""
    foresee(LIGHT_STEPS + 1, "starting heavy work")
