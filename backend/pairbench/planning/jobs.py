"""Jobs, and how their cells are cut into pieces. The state machine is in docs/reference/jobs.md."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.model import (
    EFFORTS,
    Arithmetic,
    Catalog,
    Cell,
    Effort,
    Parameters,
    Placement,
    Sharing,
    Testbed,
    Workload,
    WorkloadFields,
)
from pairbench.model.library_cells import LibraryCell
from pairbench.model.methods import OWN_IMPLEMENTATION
from pairbench.model.withdrawals import Withdrawal
from pairbench.planning.estimates import cell_seconds
from pairbench.planning.sweeps import Sweep

FIRST_PIECE_SECONDS = 10
PIECE_SECONDS = 60

_LEFT_OUT = "What is not measured, and why. Fit to show as it stands."

Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]


class JobCell(BaseModel, frozen=True):
    """A cell by the ids of its parts, as it was when the job was submitted."""

    cell: str
    implementation: str = OWN_IMPLEMENTATION
    implementation_version: str | None = None
    scheme: str
    scheme_digest: str
    parameters: Parameters = {}
    placement: Placement
    variants: list[str]
    curve: str
    arithmetic: Arithmetic | None
    sharing: Sharing | None
    workload_id: str

    def code_is_in(self, catalog: Catalog) -> bool:
        """Whether the catalog has the very version of its scheme, or of its library's adapter."""
        if not (scheme := catalog.schemes.get(self.scheme)):
            return False
        if self.implementation == OWN_IMPLEMENTATION:
            return scheme.digest == self.scheme_digest
        adapter = catalog.installed(self.implementation, self.scheme_digest)
        return adapter is not None and scheme.id in adapter.schemes


def find_cells(
    cells: Iterable[JobCell], fields: Mapping[str, WorkloadFields], catalog: Catalog
) -> list[Cell]:
    """Rebuilds a job's cells, except those whose curve or exact code the catalog lacks."""
    workloads: dict[str, Workload] = {}
    found: list[Cell] = []
    for cell in cells:
        if not (curve := catalog.all_curves.get(cell.curve)) or not cell.code_is_in(catalog):
            continue
        scheme = catalog.schemes[cell.scheme]
        if (key := cell.workload_id) not in workloads:
            family = catalog.families[scheme.family]
            workloads[key] = family.read_workload(fields[key], catalog.files)
        if cell.arithmetic:
            build = scheme, cell.parameters, cell.placement, curve, cell.arithmetic, cell.sharing
            found.append(Cell(*build, workloads[key]))
        else:
            adapter = catalog.adapters[cell.implementation]
            found.append(LibraryCell.of(adapter, scheme, curve, workloads[key]))
    return found


class FailedCell(JobCell, frozen=True):
    workload_label: str
    message: str
    log: str


class Progress(BaseModel, frozen=True):
    cells: int = Field(description="All the cells of the sweep, with those skipped")
    succeeded: int
    failed: int
    skipped: int = Field(description="Left out, because they already had the sweep's effort")
    declined: int = Field(description="Their worker lacked a tool, which `left_out` names")
    fraction: float = Field(description="From 0 to 1, of the cells to measure, round by round")
    seconds_left: float | None = Field(
        description="With the wait for other jobs. Null if the job has ended or has an obstacle."
    )


class Job(BaseModel, frozen=True):
    id: str = Field(examples=["8009dfec6d6fe565"])
    status: Status
    submitter: str
    sweep: Sweep
    skip_measured: bool
    left_out: list[str] = Field(description=_LEFT_OUT)
    testbed: str | None = Field(description="Null if no worker was alive, until one claims it")
    progress: Progress
    queue_position: int | None = Field(description="While it is queued: 1 is the next to start")
    activity: str | None = Field(description="What a worker is doing for it now")
    obstacle: str | None = Field(description="Why no worker takes it. Fit to show as it stands.")
    withdrawal: Withdrawal | None = Field(description="While its rounds are out of every figure")
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class JobDetail(Job, frozen=True):
    failures: list[FailedCell]


class JobEstimate(BaseModel, frozen=True):
    cells: int = Field(description="With those skipped", examples=[12])
    skipped: int = Field(
        description="Left out, because they already have the sweep's effort", examples=[4]
    )
    left_out: list[str] = Field(description=_LEFT_OUT, examples=[[]])
    seconds: float = Field(
        description="For one worker, without builds or the wait for other jobs", examples=[41.5]
    )
    obstacle: str | None = Field(
        description="Why no worker would take the job now", examples=[None]
    )


@dataclass(frozen=True)
class JobOptions:
    skip_measured: bool = False
    testbed: str | None = None
    # Comes before the default, if it has a live worker.
    earlier_testbed: str | None = None


@dataclass(frozen=True)
class JobPlan:
    """What a job of a sweep would measure."""

    sweep: Sweep
    options: JobOptions
    cells: list[Cell]
    skipped: int
    left_out: list[str]
    testbed: Testbed | None

    @property
    def testbed_id(self) -> str | None:
        return self.testbed.id if self.testbed else None

    @cached_property
    def estimated_seconds(self) -> float:
        return sum(cell_seconds(cell, EFFORTS[self.sweep.effort]) for cell in self.cells)


def cut_into_pieces(cells: Iterable[Cell], effort: Effort) -> list[list[Cell]]:
    """Cuts cells into runs on one curve. The first is short, so that results show soon."""
    pieces: list[list[Cell]] = []
    room = 0.0
    for cell in cells:
        seconds = cell_seconds(cell, effort)
        if seconds > room or cell.curve.id != pieces[-1][0].curve.id:
            room = PIECE_SECONDS if pieces else FIRST_PIECE_SECONDS
            pieces.append([])
        pieces[-1].append(cell)
        room -= seconds
    return pieces
