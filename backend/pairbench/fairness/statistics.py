"""From raw samples to a figure and its interval."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_RESAMPLES = 2000
_SEED = 0
# A figure is noisy if its interval is wider than this share of it.
NOISY_WIDTH = 0.10


class Figure(NamedTuple):
    median: float
    low: float
    high: float

    @property
    def noisy(self) -> bool:
        return self.high - self.low > NOISY_WIDTH * self.median


def corrected_median(samples: Sequence[int], yardsticks: Sequence[int]) -> float:
    """A round's median, in yardsticks. Sample i is divided by the mean of yardsticks i and i+1."""
    around = np.array(yardsticks, dtype=float)
    return float(np.median(np.array(samples) / ((around[:-1] + around[1:]) / 2)))


def figure(round_medians: Sequence[float]) -> Figure:
    """The median of the rounds, with a 95 % bootstrap interval.

    Whole rounds are resampled, since the samples within one are not independent. They are sorted
    first, so the order in which they arrived changes nothing.
    """
    rounds = np.sort(round_medians)
    resamples = np.random.default_rng(_SEED).choice(rounds, (_RESAMPLES, len(rounds)))
    low, high = np.percentile(np.median(resamples, axis=1), [2.5, 97.5])
    return Figure(float(np.median(rounds)), float(low), float(high))
