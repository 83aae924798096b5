"""When each live job will start and end, from the order in which workers claim pieces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pairbench.common import round_robin

# The pace that was expected counts for as much as this many seconds of rounds.
_WEIGHT_SECONDS = 2


def learn_pace(expected: float, spent: float, estimated: float) -> float:
    """Real seconds for each estimated one, after rounds `estimated` to take so long were timed."""
    return (spent + expected * _WEIGHT_SECONDS) / (estimated + _WEIGHT_SECONDS)


@dataclass
class Remainder:
    """The seconds that are left of each unfinished piece of a job."""

    job: str
    submitter: str
    started: bool
    testbed: str | None
    running: list[float] = field(default_factory=list)
    queued: list[float] = field(default_factory=list)


class Forecast(NamedTuple):
    queue_position: int | None
    seconds_left: float


def forecast(jobs: Sequence[Remainder], workers: int) -> dict[str, Forecast]:
    """Simulates the queue. `jobs` come in the order of their next claims. Builds are left out."""
    by_submitter: dict[str, list[list[tuple[Remainder, float]]]] = {}
    for job in jobs:
        by_submitter.setdefault(job.submitter, []).append([(job, piece) for piece in job.queued])
    free_at = sorted(seconds for job in jobs for seconds in job.running)
    free_at += [0.0] * (max(workers, 1) - len(free_at))
    ends = {job.job: max(job.running, default=0.0) for job in jobs}
    positions: dict[str, int] = {}
    for job, seconds in round_robin(map(round_robin, by_submitter.values())):
        worker = free_at.index(min(free_at))
        free_at[worker] += seconds
        ends[job.job] = max(ends[job.job], free_at[worker])
        if not job.started:
            positions.setdefault(job.job, len(positions) + 1)
    return {job: Forecast(positions.get(job), end) for job, end in ends.items()}
