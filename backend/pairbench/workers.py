"""What workers say of themselves, and what that means for a job."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import BaseModel, Field

from pairbench.results import Testbed


class Announcement(BaseModel):
    """What a worker sends with each heartbeat."""

    activity: str = Field(examples=["Waiting for work", "Building RELIC for BN254", "Measuring"])
    job: str | None = Field(description="The job whose piece it holds")
    testbed: Testbed | None = Field(description="Null until it has found that it can measure")
    problem: str | None = Field(description="Why it cannot measure, with the end of the log")


class Worker(Announcement):
    id: str
    alive: bool
    started_at: datetime
    seen_at: datetime


def able_workers(alive: Sequence[Worker], testbed: str | None) -> list[Worker]:
    """Those who can take a job that is bound to `testbed`, or who may when they have started."""
    return [
        worker
        for worker in alive
        if not worker.problem and (not worker.testbed or testbed in (None, worker.testbed.id))
    ]


def find_obstacle(alive: Sequence[Worker], testbed: str | None) -> str | None:
    """Why no worker will take such a job, if none will."""
    if able_workers(alive, testbed):
        return None
    if not alive:
        return "No worker is alive. The job waits until one starts; `pairbench up` starts one."
    if problem := next((worker.problem for worker in alive if worker.problem), None):
        return f"The worker cannot measure, and keeps trying. {problem}"
    return (
        f"No live worker is on this job's testbed, {testbed}. "
        "Start one there, or cancel the job and run it again."
    )
