"""Jobs, and how their cells are cut into pieces. The state machine is in docs/jobs.md."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from pairbench.catalog import Arithmetic, Catalog, Placement, Sharing
from pairbench.sweep import Cell, Effort, Sweep
from pairbench.workloads import Workload

FIRST_PIECE_SECONDS = 10
PIECE_SECONDS = 60

Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]


class JobCell(BaseModel, frozen=True):
    """A cell by the ids of its parts, as it was when the job was submitted."""

    cell: str
    scheme: str
    scheme_digest: str
    placement: Placement
    variants: list[str]
    curve: str
    arithmetic: Arithmetic
    sharing: Sharing
    workload_id: str

    @staticmethod
    def of(cell: Cell) -> "JobCell":
        return JobCell(
            cell=cell.id,
            scheme=cell.scheme.id,
            scheme_digest=cell.scheme.digest,
            placement=cell.placement,
            variants=cell.variants,
            curve=cell.curve.id,
            arithmetic=cell.arithmetic,
            sharing=cell.sharing,
            workload_id=cell.workload.id,
        )

    def find(self, catalog: Catalog, workload: Workload) -> Cell | None:
        """The cell, if the catalog has its curve and the very scheme that was submitted."""
        scheme, curve = catalog.schemes.get(self.scheme), catalog.curves.get(self.curve)
        if scheme is None or curve is None or scheme.digest != self.scheme_digest:
            return None
        return Cell(scheme, self.placement, curve, self.arithmetic, self.sharing, workload)


class FailedCell(JobCell, frozen=True):
    workload_label: str
    message: str
    log: str


class Progress(BaseModel, frozen=True):
    """Numbers of cells. `fraction` runs from 0 to 1, and counts the rounds under way too."""

    cells: int
    succeeded: int
    failed: int
    fraction: float


class Job(BaseModel, frozen=True):
    id: str
    status: Status
    submitter: str
    sweep: Sweep
    testbed: str | None
    progress: Progress
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class JobDetail(Job, frozen=True):
    failures: list[FailedCell]


def cut_into_pieces(cells: Iterable[Cell], effort: Effort) -> list[list[Cell]]:
    """Runs of cells on one curve. The first is short, so that a job shows results soon."""
    pieces: list[list[Cell]] = []
    room = 0.0
    for cell in cells:
        seconds = cell.estimated_seconds(effort)
        if seconds > room or cell.curve.id != pieces[-1][0].curve.id:
            room = PIECE_SECONDS if pieces else FIRST_PIECE_SECONDS
            pieces.append([])
        pieces[-1].append(cell)
        room -= seconds
    return pieces
