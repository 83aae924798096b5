"""From a round's samples and yardsticks to its value. The method is in docs/method.md."""

from collections.abc import Sequence
from operator import attrgetter
from statistics import median
from typing import NamedTuple, Protocol

from pairbench.fairness.statistics import Figure, figure

# A sample is quiet if its yardsticks took at most this many times the nominal time. Turbo steps
# stay below it, and are corrected exactly; a busy twin of the core is far above it.
QUIET_SLOWDOWN = 1.15
# And if switching processes took at most this share of it. native/harness/timing.c has it too.
QUIET_PREEMPTION = 0.02
# Past either of these, a correction is a guess.
MOST_SLOWDOWN = 3
MOST_PREEMPTION = 0.3
# A host that slows the yardstick s times slows other code by s to a power within this of 1.
# Hashing beside bare multiplications is the furthest seen: 1.61 times against 1.93.
_ELASTICITY = 0.3
# The cost of preemption is an estimate, which may be out by this share.
_PREEMPTION_ERROR = 0.5
_FEWEST_QUIET_ROUNDS = 2
ROUNDS_FOR_AN_INTERVAL = 5


class RawRound(Protocol):
    @property
    def samples_ns(self) -> Sequence[int]: ...
    @property
    def yardsticks_ns(self) -> Sequence[int]: ...
    @property
    def inner_yardsticks_ns(self) -> Sequence[int] | None: ...
    @property
    def preemption_ns(self) -> Sequence[int] | None: ...


class Series(NamedTuple):
    """A raw round that is checked already, and so needs no model."""

    samples_ns: list[int]
    yardsticks_ns: list[int]
    inner_yardsticks_ns: list[int] | None
    preemption_ns: list[int] | None


series_of = attrgetter(*Series._fields)


class CorrectedRound(NamedTuple):
    """`samples` are in yardsticks: the quiet ones, or else all. The last two are their medians."""

    samples: list[float]
    value: float
    quiet: bool
    slowdown: float = 1
    preemption: float = 0

    @property
    def sound(self) -> bool:
        return self.slowdown <= MOST_SLOWDOWN and self.preemption <= MOST_PREEMPTION

    @property
    def bounds(self) -> tuple[float, float]:
        """How far the correction may be out. Past all correction, the raw time bounds it."""
        switching = 1 + _PREEMPTION_ERROR * self.preemption / (1 - self.preemption)
        margin = self.slowdown**_ELASTICITY * switching
        return self.value / margin, self.value * (
            margin if self.sound else max(margin, self.slowdown)
        )


def correct(raw: RawRound, nominal_ns: int) -> CorrectedRound:
    """No sample's own value decides whether it counts."""
    limit, times, ends = int(QUIET_SLOWDOWN * nominal_ns), raw.samples_ns, raw.yardsticks_ns
    none = [0] * len(times)
    inner, lost = raw.inner_yardsticks_ns or none, raw.preemption_ns or none
    quiet = [
        (time - cost) / (within or (before + after) / 2)
        for time, before, after, within, cost in zip(
            times, ends, ends[1:], inner, lost, strict=False
        )
        if (within <= limit if within else before <= limit and after <= limit)
        and (not cost or cost <= QUIET_PREEMPTION * time)
    ]
    if quiet:
        return CorrectedRound(quiet, median(quiet), quiet=True)
    paces = [own or (a + b) / 2 for own, a, b in zip(inner, ends, ends[1:], strict=False)]
    samples = [(time - cost) / pace for time, cost, pace in zip(times, lost, paces, strict=True)]
    return CorrectedRound(
        samples,
        median(samples),
        quiet=False,
        slowdown=max(median(paces) / nominal_ns, 1),
        preemption=median(cost / max(time, 1) for time, cost in zip(times, lost, strict=True)),
    )


def counted(rounds: Sequence[CorrectedRound]) -> list[CorrectedRound]:
    """The rounds that a figure rests on: the quiet ones if there are enough, or else all."""
    quiet = [each for each in rounds if each.quiet]
    return quiet if len(quiet) >= _FEWEST_QUIET_ROUNDS else list(rounds)


def figure_of(rounds: Sequence[CorrectedRound]) -> Figure:
    """In yardsticks."""
    used = counted(rounds)
    middle, low, high = figure([each.value for each in used])
    if not all(each.quiet for each in used):
        lows, highs = zip(*(each.bounds for each in used), strict=True)
        return Figure(middle, figure(lows).low, figure(highs).high)
    if len(used) < min(len(rounds), ROUNDS_FOR_AN_INTERVAL):
        # So few quiet rounds may agree by chance.
        every = figure([each.value for each in rounds])
        return Figure(middle, min(low, every.low), max(high, every.high))
    return Figure(middle, low, high)


def why_unsound(rounds: Sequence[CorrectedRound]) -> str | None:
    """What keeps these rounds from giving a figure, as a clause. None if nothing does."""
    used = counted(rounds)
    if (slowdown := median(each.slowdown for each in used)) > MOST_SLOWDOWN:
        return f"it ran {slowdown:.1f} times slower than its nominal speed"
    if (share := median(each.preemption for each in used)) > MOST_PREEMPTION:
        return f"switching to other processes on the measuring CPU took {share:.0%} of the time"
    return None
