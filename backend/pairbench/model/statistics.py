"""From the values of rounds to a figure and its interval."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 2000
_TAIL = _RESAMPLES // 40  # 2.5 %
_MOST_PADDING = 8
# A figure is noisy if its interval is wider than this share of it.
NOISY_WIDTH = 0.10

# A weight, and the values of the rounds of the operation that it weighs.
Term = tuple[float, Sequence[float]]


class Figure(NamedTuple):
    median: float
    low: float
    high: float

    @property
    def noisy(self) -> bool:
        return self.high - self.low > NOISY_WIDTH * self.median


def medians(values: NDArray[Any], lengths: NDArray[np.int64]) -> NDArray[np.float64]:
    """The median of each run of the values. The runs have these lengths, and none is empty."""
    count, longest = len(lengths), int(lengths.max(initial=0))
    if count * longest <= _MOST_PADDING * len(values):
        # Rows of a table sort many times faster than by two keys.
        table = np.full((count, longest), np.inf)
        table[np.arange(longest) < lengths[:, None]] = values
        table.sort()
        ordered, starts = table.ravel(), np.arange(count) * longest
    else:
        ordered = values[np.lexsort((values, np.repeat(np.arange(count), lengths)))]
        starts = np.cumsum(lengths) - lengths
    return np.asarray((ordered[starts + (lengths - 1) // 2] + ordered[starts + lengths // 2]) / 2)


@lru_cache(maxsize=256)
def _middle_ranks(count: int, seed: int) -> NDArray[np.intp]:
    """The ranks of the two middle rounds of each resample, which are all that its median needs.

    The k-th smallest of n uniform draws is Beta(k, n + 1 - k), and the next one is the smallest of
    the n - k above it.
    """
    random, k = np.random.default_rng(seed), (count + 1) // 2
    lower = random.beta(k, count + 1 - k, _RESAMPLES)
    upper = lower if count % 2 else lower + (1 - lower) * random.beta(1, count - k, _RESAMPLES)
    return (np.array([lower, upper]) * count).astype(np.intp)


def _resampled_medians(rounds: Sequence[float], seed: int) -> NDArray[np.float64]:
    """Bootstraps the median by whole rounds, since the samples in one are not independent."""
    lower, upper = np.sort(rounds)[_middle_ranks(len(rounds), seed)]
    return np.asarray((lower + upper) / 2)


def _interval(resampled: NDArray[np.float64]) -> tuple[float, float]:
    ordered = np.sort(resampled)
    return float(ordered[_TAIL - 1]), float(ordered[-_TAIL])


@lru_cache(maxsize=256)
def _interval_ranks(count: int) -> tuple[int, int]:
    """With an odd count each median is a round, so the interval's ends have fixed ranks."""
    low, high = _interval(_resampled_medians(range(count), seed=0))
    return int(low), int(high)


def figure(rounds: Sequence[float]) -> Figure:
    """The median of the rounds, with a 95 % bootstrap interval. Their order changes nothing."""
    if len(rounds) % 2:
        ordered, (low, high) = sorted(rounds), _interval_ranks(len(rounds))
        return Figure(*(float(ordered[rank]) for rank in (len(rounds) // 2, low, high)))
    return Figure(float(median(rounds)), *_interval(_resampled_medians(rounds, seed=0)))


def ratio_interval(above: Iterable[Term], below: Iterable[Term]) -> tuple[float, float]:
    """The 95 % bootstrap interval of the ratio of two weighted sums of figures.

    The sides are resampled independently. The terms of one side rise and fall together, as in the
    interval of a goal, which errs on the wide side.
    """
    numerators, denominators = (
        np.sum([weight * _resampled_medians(rounds, seed) for weight, rounds in side], axis=0)
        for seed, side in enumerate((above, below))
    )
    return _interval(numerators / denominators)
