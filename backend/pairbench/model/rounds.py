"""Raw rounds as arrays. As lists of numbers they take nine times the memory, and far more time."""

import hashlib
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


class RawRound(Protocol):
    @property
    def samples_ns(self) -> Sequence[int]: ...
    @property
    def yardsticks_ns(self) -> Sequence[int]: ...
    @property
    def inner_yardsticks_ns(self) -> Sequence[int] | None: ...
    @property
    def preemption_ns(self) -> Sequence[int] | None: ...


SERIES = ("samples_ns", "yardsticks_ns", "inner_yardsticks_ns", "preemption_ns")
_series_of = attrgetter(*SERIES)


class PackedSeries(NamedTuple):
    """One series of every round, end to end. A length is None where the round lacks the series."""

    stored: NDArray[np.int64 | np.uint32]
    lengths: list[int | None]

    @staticmethod
    def of(series: Sequence[Sequence[int] | None]) -> "PackedSeries":
        numbers: list[int] = []
        for own in filter(None, series):
            numbers += own
        packed = struct.Struct(f"{len(numbers)}q").pack(*numbers)
        lengths = [None if own is None else len(own) for own in series]
        return PackedSeries(np.frombuffer(packed, np.int64), lengths)

    @property
    def numbers(self) -> Numbers:
        return self.stored.astype(np.int64, copy=False)

    def bounds(self, width: int = 1) -> Iterator[tuple[int, int]]:
        """Where each round starts and ends, if each number takes this much room."""
        return pairwise(accumulate([width * (n or 0) for n in self.lengths], initial=0))

    def split(self) -> list[list[int] | None]:
        numbers = self.stored.tolist()
        parts = zip(self.lengths, self.bounds(), strict=True)
        return [None if n is None else numbers[start:end] for n, (start, end) in parts]

    def compact(self) -> "PackedSeries":
        """Stores the numbers in half the memory, if no time is longer than four seconds."""
        if self.stored.size and self.stored.max() < 2**32:
            return self._replace(stored=self.stored.astype(np.uint32))
        return self


@dataclass(frozen=True, slots=True)
class Rounds:
    """Each round has at least one sample, and one more yardstick than samples."""

    samples: PackedSeries
    yardsticks: PackedSeries
    inner_yardsticks: PackedSeries
    preemption: PackedSeries

    @staticmethod
    def of(rounds: Iterable[RawRound]) -> "Rounds":
        return Rounds.of_series([_series_of(each) for each in rounds])

    @staticmethod
    def of_series(rounds: Sequence[Sequence[Sequence[int] | None]]) -> "Rounds":
        """Packs rounds that are each given as their four `SERIES`."""
        return Rounds(*(PackedSeries.of([own[n] for own in rounds]) for n in range(len(SERIES))))

    @staticmethod
    def chain(parts: Sequence["Rounds"]) -> "Rounds":
        """Puts the rounds of several measurements end to end."""
        return Rounds(
            *(
                PackedSeries(
                    np.concatenate([each.stored for each in column], dtype=np.int64),
                    [length for each in column for length in each.lengths],
                )
                for column in zip(*(part.columns for part in parts), strict=True)
            )
        )

    def __len__(self) -> int:
        return len(self.samples.lengths)

    @property
    def columns(self) -> tuple[PackedSeries, ...]:
        return self.samples, self.yardsticks, self.inner_yardsticks, self.preemption

    @property
    def size(self) -> int:
        """How many numbers they have."""
        return sum(column.stored.size for column in self.columns)

    def series(self) -> list[tuple[list[int] | None, ...]]:
        return list(zip(*(column.split() for column in self.columns), strict=True))

    def compact(self) -> "Rounds":
        return Rounds(*(column.compact() for column in self.columns))

    def per_sample(self, column: PackedSeries) -> Numbers:
        """An optional series with an entry for each sample, which is 0 where a round lacks it."""
        if column.stored.size == self.samples.stored.size:
            return column.numbers
        filled = np.zeros(self.samples.stored.size, np.int64)
        given = [length is not None for length in column.lengths]
        filled[np.repeat(given, np.array(self.samples.lengths))] = column.stored
        return filled

    def fingerprints(self) -> list[bytes]:
        """Hashes each round. Real ones never agree to the nanosecond, so equal means the same."""
        times, ends = self.samples.numbers.tobytes(), self.yardsticks.numbers.tobytes()
        bounds = zip(self.samples.bounds(8), self.yardsticks.bounds(8), strict=True)
        return [hashlib.sha256(times[a:b] + ends[c:d]).digest() for (a, b), (c, d) in bounds]
