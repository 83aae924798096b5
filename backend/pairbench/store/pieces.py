"""The life of a piece: claims, leases and results. Its states are in docs/reference/jobs.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, exists, func, or_, select, update
from sqlalchemy.orm import Session, aliased

from pairbench import RELEASE
from pairbench.model import EffortName, Testbed, WorkloadFields
from pairbench.model.results import CellFailure, CellResult, to_measurements, yardsticks_of
from pairbench.planning.jobs import JobCell
from pairbench.store import acquire_write_lock
from pairbench.store.measurements import add_measurements
from pairbench.store.models.jobs import CellRow, JobRow, PieceRow
from pairbench.store.models.results import WorkloadRow
from pairbench.store.nominal import follow_worker
from pairbench.store.rounds import RoundOrigin
from pairbench.store.testbeds import note_claim, register_testbed

MAX_LOST_LEASES = 5
MAX_LOG_CHARACTERS = 16_000

# Not now(), which stands still while a transaction waits for its turn.
_NOW = func.clock_timestamp()
JOB_IS_LIVE = and_(PieceRow.job_id == JobRow.id, JobRow.status.in_(["queued", "running"]))

_SIBLING = aliased(JobRow)
_SERVED = select(func.max(_SIBLING.claimed_at)).where(_SIBLING.submitter == JobRow.submitter)
# The submitter, and then the job, that was served longest ago.
CLAIM_ORDER = _SERVED.scalar_subquery().nulls_first(), JobRow.claimed_at.nulls_first(), PieceRow.id


@dataclass(frozen=True)
class ClaimedPiece:
    piece_id: int
    attempt: int
    job_id: str
    effort: EffortName
    testbed: Testbed
    cells: list[JobCell]
    workloads: dict[str, WorkloadFields]


def _is_held(claim: ClaimedPiece) -> ColumnElement[bool]:
    return and_(
        PieceRow.id == claim.piece_id,
        PieceRow.attempt == claim.attempt,
        PieceRow.status == "running",
        JOB_IS_LIVE,
    )


def _waits_for(testbed: Testbed | None) -> ColumnElement[bool]:
    waits = and_(PieceRow.status == "queued", JOB_IS_LIVE)
    if testbed is None:
        return waits
    return and_(waits, or_(JobRow.testbed_id.is_(None), JobRow.testbed_id == testbed.id))


def count_waiting_pieces(session: Session, testbed: Testbed | None = None) -> int:
    """Counts the queued pieces, or those that a worker of `testbed` may take."""
    return session.execute(select(func.count(PieceRow.id)).where(_waits_for(testbed))).scalar_one()


def claim_piece(session: Session, testbed: Testbed, lease: timedelta) -> ClaimedPiece | None:
    acquire_write_lock(session)
    register_testbed(session, testbed)
    chosen = (
        select(PieceRow.id)
        .where(_waits_for(testbed))
        .order_by(*CLAIM_ORDER)
        .limit(1)
        .correlate(None)
    )
    piece = session.scalar(
        update(PieceRow)
        .where(PieceRow.id == chosen.scalar_subquery(), PieceRow.status == "queued")
        .values(
            status="running",
            attempt=PieceRow.attempt + 1,
            lease_ends_at=_NOW + lease,
            rounds_done=0,
        )
        .returning(PieceRow)
    )
    if piece is None:
        return None
    note_claim(session, testbed)
    effort = session.execute(
        update(JobRow)
        .where(JobRow.id == piece.job_id)
        .values(
            status="running",
            testbed_id=testbed.id,
            started_at=func.coalesce(JobRow.started_at, _NOW),
            claimed_at=_NOW,
        )
        .returning(JobRow.effort)
    ).scalar_one()
    cells = [JobCell.model_validate(row.description) for row in _cells(session, piece.id)]
    used = WorkloadRow.id.in_({cell.workload_id for cell in cells})
    workloads = {row.id: row.fields for row in session.scalars(select(WorkloadRow).where(used))}
    return ClaimedPiece(piece.id, piece.attempt, piece.job_id, effort, testbed, cells, workloads)


def renew_lease(
    session: Session,
    claim: ClaimedPiece,
    lease: timedelta,
    rounds_done: int,
    round_seconds: float | None = None,
) -> bool:
    """Renews a lease. False if the piece was taken back or cancelled: the worker must stop."""
    renewal = update(PieceRow).values(
        lease_ends_at=_NOW + lease, rounds_done=rounds_done, round_seconds=round_seconds
    )
    return session.scalar(renewal.where(_is_held(claim)).returning(PieceRow.id)) is not None


def release_piece(session: Session, claim: ClaimedPiece) -> None:
    """Hands a piece back to the queue, which does not count as a lost lease.

    Nor does a lease that ran out meanwhile, as in an outage of the database: the worker lives.
    """
    acquire_write_lock(session)
    release = update(PieceRow).where(_is_held(claim)).values(status="queued", lease_ends_at=None)
    if session.scalar(release.returning(PieceRow.id)) is None:
        unfinished = PieceRow.id == claim.piece_id, PieceRow.status.in_(["queued", "running"])
        fewer = func.greatest(PieceRow.lost_leases - 1, 0)
        session.execute(update(PieceRow).where(*unfinished).values(lost_leases=fewer))


def record_piece(
    session: Session, claim: ClaimedPiece, outcomes: Sequence[CellResult | CellFailure]
) -> bool:
    """Stores all that a piece gave, or nothing if this attempt is no longer the current one.

    A cell with no outcome is one whose sources the worker does not have.
    """
    acquire_write_lock(session)
    piece = session.scalar(select(PieceRow).where(_is_held(claim)).with_for_update(of=PieceRow))
    if piece is None:
        return False
    by_cell = {outcome.cell.id: outcome for outcome in outcomes}
    rows = _cells(session, piece.id)
    measurements, declined = [], []
    for row in rows:
        match by_cell.get(row.description["cell"]):
            case CellResult() as result:
                measurements += to_measurements(result, claim.testbed)
            case CellFailure(declined=True) as outcome:
                declined.append(outcome)
            case CellFailure(message=message, log=log):
                _fail(row, message, log)
            case None:
                cell = JobCell.model_validate(row.description)
                name = cell.scheme if cell.arithmetic else cell.implementation
                _fail(
                    row,
                    f"The worker's copy of {name} is not the one that this "
                    "job was submitted for. Give the API and the workers the same version, and "
                    "submit the sweep again.",
                )
    yardsticks = yardsticks_of(each for m in measurements for each in m.rounds or [])
    testbed = follow_worker(session, claim.testbed, yardsticks)
    add_measurements(session, RoundOrigin(RELEASE, job_id=claim.job_id), testbed, measurements)
    _finish(session, piece, rows, declined)
    return True


def expire_leases(session: Session) -> None:
    """Queues again the pieces whose workers have gone silent, up to a cap."""
    acquire_write_lock(session)
    expired = select(PieceRow).where(PieceRow.status == "running", PieceRow.lease_ends_at < _NOW)
    for piece in session.scalars(expired.with_for_update()).all():
        piece.lost_leases += 1
        piece.status, piece.lease_ends_at = "queued", None
        if piece.lost_leases >= MAX_LOST_LEASES:
            rows = _cells(session, piece.id)
            for row in rows:
                _fail(
                    row,
                    f"A worker stopped {MAX_LOST_LEASES} times while measuring this cell or its "
                    "neighbours. Look for the cause in the worker's log.",
                )
            _finish(session, piece, rows)


def _cells(session: Session, piece_id: int) -> Sequence[CellRow]:
    query = select(CellRow).where(CellRow.piece_id == piece_id).order_by(CellRow.id)
    return session.scalars(query).all()


def _fail(row: CellRow, message: str, log: str = "") -> None:
    # A crashing program can print anything, and PostgreSQL's text has no NUL.
    row.message = message[:MAX_LOG_CHARACTERS].replace("\0", "\ufffd")
    row.log = log[-MAX_LOG_CHARACTERS:].replace("\0", "\ufffd")


def _why_declined(outcome: CellFailure) -> str:
    return (
        f"A worker declined {outcome.cell.subject}. {outcome.message} Every worker of the job's "
        "testbed needs it. Then run the job again, and skip what is measured."
    )


def _finish(
    session: Session,
    piece: PieceRow,
    cells: Sequence[CellRow],
    declined: Sequence[CellFailure] = (),
) -> None:
    piece.status, piece.lease_ends_at = "done", None
    job = session.get_one(JobRow, piece.job_id)
    failed = sum(cell.message is not None for cell in cells)
    job.failed_count += failed
    job.succeeded_count += len(cells) - failed - len(declined)
    job.left_out = list(dict.fromkeys([*map(_why_declined, declined), *job.left_out]))
    unfinished = exists().where(PieceRow.job_id == job.id, PieceRow.status != "done")
    if job.status == "running" and not session.scalar(select(unfinished)):
        job.finished_at = session.scalar(select(_NOW))
        has_figures = job.succeeded_count or job.skipped_count
        job.status = "succeeded" if has_figures and not job.failed_count else "failed"
