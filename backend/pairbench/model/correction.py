"""From a round's samples and yardsticks to its value. The method is in docs/reference/method.md."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from pairbench.model.rounds import RawRound, Rounds
from pairbench.model.statistics import Figure, figure, medians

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


def correct_all(rounds: Rounds, nominal_ns: int) -> list[CorrectedRound]:
    """Corrects each round by its yardsticks. No sample's own value decides whether it counts."""
    limit, times, ends = (
        QUIET_SLOWDOWN * nominal_ns,
        rounds.samples.numbers,
        rounds.yardsticks.numbers,
    )
    lengths = np.array(rounds.samples.lengths, np.int64)
    # Each round has one more yardstick than samples, so those of round r are r places further on.
    round_of = np.repeat(np.arange(len(lengths)), lengths)
    first = np.arange(len(times)) + round_of
    before, after = ends[first], ends[first + 1]
    paces, quiet = (before + after) / 2, np.maximum(before, after) <= limit
    if rounds.inner_yardsticks.stored.size:
        inner = rounds.per_sample(rounds.inner_yardsticks)
        paces, quiet = np.where(inner, inner, paces), np.where(inner, inner <= limit, quiet)
    lost = np.zeros_like(times)
    if rounds.preemption.stored.size:
        lost = rounds.per_sample(rounds.preemption)
        quiet &= lost <= QUIET_PREEMPTION * times
    counts = np.bincount(round_of[quiet], minlength=len(lengths))
    is_quiet = counts > 0
    slowdowns, shares = [1.0] * len(lengths), [0.0] * len(lengths)
    used = quiet
    if not is_quiet.all():
        used, counts = quiet | ~is_quiet[round_of], np.where(is_quiet, counts, lengths)
        slow = np.maximum(medians(paces, lengths) / nominal_ns, 1)
        slowdowns = np.where(is_quiet, 1, slow).tolist()
        shares = np.where(is_quiet, 0, medians(lost / np.maximum(times, 1), lengths)).tolist()
    values = ((times - lost) / paces)[used]
    listed, bounds = values.tolist(), pairwise(accumulate(counts.tolist(), initial=0))
    samples = [listed[start:end] for start, end in bounds]
    middles = medians(values, counts).tolist()
    return list(map(CorrectedRound, samples, middles, is_quiet.tolist(), slowdowns, shares))


def correct(raw: RawRound, nominal_ns: int) -> CorrectedRound:
    return correct_all(Rounds.of([raw]), nominal_ns)[0]


def counted_rounds(rounds: Sequence[CorrectedRound]) -> list[CorrectedRound]:
    """The rounds that a figure rests on: the quiet ones if there are enough, or else all."""
    quiet = [each for each in rounds if each.quiet]
    return quiet if len(quiet) >= _FEWEST_QUIET_ROUNDS else list(rounds)


def figure_of(rounds: Sequence[CorrectedRound]) -> Figure:
    """The figure of some rounds, in yardsticks."""
    used = counted_rounds(rounds)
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
    used = counted_rounds(rounds)
    if (slowdown := median(each.slowdown for each in used)) > MOST_SLOWDOWN:
        return f"it ran {slowdown:.1f} times slower than its nominal speed"
    if (share := median(each.preemption for each in used)) > MOST_PREEMPTION:
        return f"switching to other processes on the measuring CPU took {share:.0%} of the time"
    return None
