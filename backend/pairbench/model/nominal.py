"""A testbed's nominal speed: the usual time of its yardstick in quiet moments.

Yardsticks gather in clusters: one for a quiet machine, some percent wide because of turbo steps,
and slower ones for a busy machine. The nominal speed is the middle of the fastest cluster, however
small. So any quiet job corrects a busy start, and more jobs settle it, as they would no minimum.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

# How often each time occurred, in nanoseconds to three digits.
Tally = Counter[int]

# So many yardsticks make a cluster, so that a clock's rare glitches make none.
_FEWEST, _SMALLEST_SHARE = 32, 1e-4
# A cluster reaches this far to each side of its middle.
_REACH = 1.08
# Every figure follows the nominal speed, so it stays until it is out by this share.
_STEP = 0.02


def tally(series: Iterable[ArrayLike]) -> Tally:
    times = np.concatenate([*series, np.empty(0, np.int64)], dtype=np.int64)
    unit = 10 ** np.maximum(np.log10(times).astype(np.int64) - 2, 0)
    values, counts = np.unique((times + unit // 2) // unit * unit, return_counts=True)
    return Counter(dict(zip(values.tolist(), counts.tolist(), strict=True)))


def reported(nominal_ns: int) -> Tally:
    """Stands for a machine's own finding, which may rest on quiet moments that are not at hand."""
    return Counter({nominal_ns: _FEWEST})


def fastest_cluster(yardsticks: Tally) -> int | None:
    """Finds its median, by a median shift from the fast end. None for too few yardsticks."""
    if not yardsticks:
        return None
    times, counts = np.array(sorted(yardsticks.items())).T
    before = np.concatenate([[0], np.cumsum(counts)])
    lows = before[np.searchsorted(times, times / _REACH)]
    highs = before[np.searchsorted(times, times * _REACH, side="right")]
    medians = np.searchsorted(before, (lows + highs) / 2) - 1
    crowded = np.flatnonzero(highs - lows >= max(_FEWEST, _SMALLEST_SHARE * before[-1]))
    if not crowded.size:
        return None
    place = crowded[0]
    while medians[place] > place:
        place = medians[place]
    return int(times[place])


def settled(nominal_ns: int, yardsticks: Tally) -> int:
    """The nominal speed of a testbed that had this one, and has run all these yardsticks."""
    found = fastest_cluster(yardsticks) or nominal_ns
    return found if abs(found / nominal_ns - 1) > _STEP else nominal_ns


def corrected(nominal_ns: int, yardsticks: Tally) -> int:
    """A document's nominal speed, unless its own yardsticks show that it was taken in a busy
    moment. They are only a part of what that machine has run."""
    found = fastest_cluster(yardsticks) or nominal_ns
    return found if found * _REACH < nominal_ns else nominal_ns
