"""An upload: a results document from another machine, with its rounds in little memory."""

import struct
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, FailFast, Field

from pairbench.model.results import Measurement, Samples, Testbed
from pairbench.model.rounds import SERIES, Rounds
from pairbench.model.schemes import Scheme
from pairbench.model.withdrawals import Withdrawal

# No clock is read in under 10 ns, and no operation takes three hours.
_SHORTEST_NS, _LONGEST_NS = 10, 10**13
_FINGERPRINT_BYTES = 32

Duration = Annotated[int, Field(ge=_SHORTEST_NS, le=_LONGEST_NS)]
Durations = Annotated[list[Duration], FailFast(), Field(min_length=1)]
_PerSample = Annotated[list[Annotated[int, Field(ge=0, le=_LONGEST_NS)]], Field(fail_fast=True)]


class UploadedRound(Samples, frozen=True):
    samples_ns: Durations
    yardsticks_ns: Durations
    inner_yardsticks_ns: _PerSample | None = None
    preemption_ns: _PerSample | None = None


def plainly_valid(written: Any) -> Rounds | None:
    """Packs parsed JSON as rounds, if `UploadedRound` is sure to accept each, several times faster
    than that model. After None, the model decides and says what is wrong."""
    try:
        series = [tuple(map(own.get, SERIES)) for own in written]
        if not {type(each) for own in series for each in own} <= {list, type(None)}:
            return None
        rounds = Rounds.of_series(series)
    except (AttributeError, TypeError, struct.error):
        return None
    lengths = zip(*(column.lengths for column in rounds.columns), strict=True)
    if not series or not all(
        count and ends == count + 1 and inner in (None, count) and lost in (None, count)
        for count, ends, inner, lost in lengths
    ):
        return None
    for column, least in zip(rounds.columns, (_SHORTEST_NS, _SHORTEST_NS, 0, 0), strict=True):
        numbers = column.stored
        if numbers.size and not least <= numbers.min() <= numbers.max() <= _LONGEST_NS:
            return None
    lost = rounds.preemption
    if lost.stored.size and (rounds.per_sample(lost) >= rounds.samples.stored).any():
        return None
    return rounds


def distinct(rounds: Rounds) -> tuple[Rounds, list[bytes]]:
    """Drops repeated rounds, and returns the others with their fingerprints."""
    fingerprints = rounds.fingerprints()
    if len(set(fingerprints)) == len(fingerprints):
        return rounds, fingerprints
    by_fingerprint = dict(zip(fingerprints, rounds.series(), strict=True))
    return Rounds.of_series(list(by_fingerprint.values())), list(by_fingerprint)


@dataclass(slots=True)
class GatheredRounds:
    """Those of one measurement, from every entry that a document has for it."""

    _parts: list[Rounds] = field(default_factory=list)
    _fingerprints: list[bytes] = field(default_factory=list)

    def add(self, rounds: Rounds, fingerprints: list[bytes]) -> None:
        """Adds rounds that are distinct, but may repeat earlier ones."""
        self._parts.append(rounds.compact())
        self._fingerprints.append(b"".join(fingerprints))

    def joined(self) -> Rounds:
        if len(self._parts) > 1:
            series = [each for part in self._parts for each in part.series()]
            self._parts, self._fingerprints = [], []
            self.add(*distinct(Rounds.of_series(series)))
        return self._parts[0]

    def fingerprints(self) -> set[bytes]:
        return {
            part[start : start + _FINGERPRINT_BYTES]
            for part in self._fingerprints
            for start in range(0, len(part), _FINGERPRINT_BYTES)
        }


class Receipt(BaseModel, frozen=True):
    id: str = Field(description="The same for every document with the same rounds")
    testbed: str = Field(description="Pass it as `testbed` to compare these measurements")
    source: Literal["self-reported"] = "self-reported"
    measurements: int
    rounds: int
    new_rounds: int = Field(description="Those that the server did not have before")
    schemes: list[str] = Field(description="The ids that the document's own schemes have here")


class StoredUpload(BaseModel, frozen=True):
    id: str
    submitter: str
    testbed: str
    created_at: datetime
    withdrawal: Withdrawal | None = Field(description="While its rounds are out of every figure")


@dataclass(frozen=True)
class Upload:
    id: str
    release: str | None
    testbed: Testbed
    schemes: list[Scheme]
    # By id.
    measurements: dict[str, tuple[Measurement, GatheredRounds]]
