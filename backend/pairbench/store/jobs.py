"""Creating, cancelling and reading jobs."""

import secrets
from collections.abc import Sequence

from sqlalchemy import ColumnElement, case, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.common import InputError, digest
from pairbench.common.errors import QueueFullError
from pairbench.common.paging import Page, page
from pairbench.model import EFFORTS, Catalog, Cell, EffortName
from pairbench.model.library_cells import LibraryCell
from pairbench.model.revisions import Revisions, driver_revision
from pairbench.model.workers import DATABASE_FULL, able_workers, find_obstacle
from pairbench.model.workloads import describe_workload
from pairbench.planning.estimates import cell_seconds, round_count
from pairbench.planning.forecast import Forecast, forecast
from pairbench.planning.jobs import (
    FailedCell,
    Job,
    JobCell,
    JobDetail,
    JobPlan,
    Progress,
    Status,
    cut_into_pieces,
)
from pairbench.planning.sweeps import Sweep, expand
from pairbench.store import acquire_write_lock
from pairbench.store.models.jobs import CellRow, JobRow, PieceRow
from pairbench.store.models.results import ComparisonRow, MeasurementRow, RoundRow, WorkloadRow
from pairbench.store.queue import remainders
from pairbench.store.rounds import among, is_withdrawn
from pairbench.store.testbeds import register_testbed
from pairbench.store.user_content import complete
from pairbench.store.withdrawals import in_force
from pairbench.store.workers import full_disk_is_signalled, live_workers

MAX_FAILURES_SHOWN = 200

_CELLS_OF_PIECE = select(func.count()).where(CellRow.piece_id == PieceRow.id).scalar_subquery()
_CELLS_UNDER_WAY = (
    select(
        func.coalesce(func.sum(PieceRow.rounds_done * _CELLS_OF_PIECE / PieceRow.round_count), 0)
    )
    .where(PieceRow.job_id == JobRow.id, PieceRow.status == "running")
    .scalar_subquery()
)
# Those that have succeeded, failed or been declined. A job that ran to its end needs no counting.
_CELLS_DONE = case(
    (JobRow.status.in_(["succeeded", "failed"]), JobRow.cell_count - JobRow.skipped_count),
    else_=select(func.count(CellRow.id))
    .where(CellRow.piece_id == PieceRow.id, PieceRow.job_id == JobRow.id, PieceRow.status == "done")
    .scalar_subquery(),
)


def measured_cells(
    session: Session, cells: Sequence[Cell], effort: EffortName, testbed: str, revisions: Revisions
) -> set[str]:
    """The ids of those with rounds of this effort or a higher one that are not withdrawn.

    Lower efforts never add up to it, since their rounds have fewer samples. A cell's id covers
    its scheme's digest.
    """
    enough = [name for name, own in EFFORTS.items() if own.rounds >= EFFORTS[effort].rounds]
    has_the_effort = exists().where(
        RoundRow.measurement_id == MeasurementRow.id,
        RoundRow.job_id == JobRow.id,
        JobRow.effort.in_(enough),
        ~is_withdrawn("job", JobRow.id),
    )
    query = (
        select(MeasurementRow.cell, ComparisonRow.revision_id)
        .join(ComparisonRow)
        .where(ComparisonRow.testbed_id == testbed, ~MeasurementRow.withdrawn, has_the_effort)
        .where(among(MeasurementRow.cell, (cell.id for cell in cells)))
    )
    found = set(map(tuple, session.execute(query.distinct())))

    def revision(cell: Cell) -> str:
        own = revisions[cell.scheme.family, cell.arithmetic]
        return driver_revision() if isinstance(cell, LibraryCell) else own

    return {cell.id for cell in cells if (cell.id, revision(cell)) in found}


def create_job(
    session: Session, plan: JobPlan, submitter: str, key: str | None, most_queued: int
) -> tuple[str, int]:
    """The job's id and its number of new pieces. An idempotency key gives its first job again."""
    request = {"sweep": plan.sweep.model_dump(), "skip_measured": plan.options.skip_measured}
    owner = {"submitter": submitter, "idempotency_digest": key and digest(key)}
    acquire_write_lock(session)
    if key and (first := session.scalar(select(JobRow).filter_by(**owner))):
        elsewhere = plan.options.testbed and plan.testbed_id != first.testbed_id
        if not elsewhere and request == {
            "sweep": first.sweep,
            "skip_measured": first.skip_measured,
        }:
            return first.id, 0
        raise InputError(
            f"this key made job {first.id}, of another sweep or with other options. "
            "Use a new key for a new job.",
            "Idempotency-Key",
        )
    unfinished = select(func.count()).where(
        JobRow.submitter == submitter, JobRow.finished_at.is_(None)
    )
    if plan.cells and session.execute(unfinished).scalar_one() >= most_queued:
        raise QueueFullError(
            f"The token {submitter} is at the limit of {most_queued:,} queued or running jobs "
            "(PAIRBENCH_MAX_QUEUED_JOBS). Wait for one to end, or cancel one."
        )
    if plan.testbed:
        register_testbed(session, plan.testbed)
    job_id = secrets.token_hex(8)
    session.execute(
        insert(JobRow).values(
            id=job_id,
            effort=plan.sweep.effort,
            testbed_id=plan.testbed_id,
            cell_count=len(plan.cells) + plan.skipped,
            skipped_count=plan.skipped,
            left_out=plan.left_out,
            status="queued" if plan.cells else "succeeded",
            finished_at=None if plan.cells else func.now(),
            **request,
            **owner,
        )
    )
    return job_id, _add_pieces(session, job_id, plan.cells, plan.sweep) if plan.cells else 0


def _add_pieces(session: Session, job_id: str, to_measure: Sequence[Cell], sweep: Sweep) -> int:
    session.execute(
        insert(WorkloadRow).on_conflict_do_nothing(),
        [
            {"id": w.id, "fields": w.fields, "label": describe_workload(w.fields), "size": w.size}
            for w in {cell.workload.id: cell.workload for cell in to_measure}.values()
        ],
    )
    effort = EFFORTS[sweep.effort]
    pieces = cut_into_pieces(to_measure, effort)
    rows = [
        PieceRow(
            job_id=job_id,
            estimated_seconds=sum(cell_seconds(cell, effort) for cell in cells),
            round_count=sum(round_count(cell, effort) for cell in cells),
        )
        for cells in pieces
    ]
    session.add_all(rows)
    session.flush()
    session.add_all(
        CellRow(piece_id=row.id, workload_id=c.workload.id, description=c.ids)
        for row, cells in zip(rows, pieces, strict=True)
        for c in cells
    )
    return len(pieces)


def replan_outdated_jobs(session: Session, catalog: Catalog) -> None:
    """Starts afresh each unfinished job that was planned for other code than the schemes now have.

    No worker of this release could finish it. The rounds that it has made stay.
    """
    acquire_write_lock(session)
    catalog = complete(catalog, session)
    for job in session.scalars(select(JobRow).where(JobRow.finished_at.is_(None))).all():
        pieces = select(PieceRow.id).where(PieceRow.job_id == job.id)
        left = CellRow.piece_id.in_(pieces.where(PieceRow.status != "done"))
        planned = session.scalars(select(CellRow.description).where(left))
        if all(JobCell.model_validate(cell).code_is_in(catalog) for cell in planned):
            continue
        sweep = Sweep.model_validate(job.sweep)
        try:
            cells = expand(sweep, catalog)
        except InputError:
            continue  # its cells fail, and say why
        session.execute(delete(CellRow).where(CellRow.piece_id.in_(pieces)))
        session.execute(delete(PieceRow).where(PieceRow.job_id == job.id))
        job.status, job.testbed_id, job.cell_count = "queued", None, len(cells)
        job.succeeded_count = job.failed_count = job.skipped_count = 0
        _add_pieces(session, job.id, cells, sweep)


def cancel_job(session: Session, job_id: str) -> None:
    """Leaves a job that has ended as it is. A worker learns of it when it renews its lease."""
    acquire_write_lock(session)
    session.execute(
        update(PieceRow)
        .where(PieceRow.job_id == job_id, PieceRow.status != "done")
        .values(status="cancelled", lease_ends_at=None)
    )
    session.execute(
        update(JobRow)
        .where(JobRow.id == job_id, JobRow.finished_at.is_(None))
        .values(status="cancelled", finished_at=func.clock_timestamp())
    )


def count_jobs(session: Session) -> dict[Status, int]:
    counts = session.execute(select(JobRow.status, func.count()).group_by(JobRow.status))
    return dict(counts.all())


def job_exists(session: Session, job_id: str) -> bool:
    return bool(session.scalar(select(exists().where(JobRow.id == job_id))))


def _jobs(session: Session, limit: int, *filters: ColumnElement[bool]) -> list[tuple[int, Job]]:
    query = select(JobRow, _CELLS_DONE, _CELLS_UNDER_WAY).where(*filters)
    rows = session.execute(query.order_by(JobRow.number.desc()).limit(limit)).all()
    alive = live_workers(session)
    testbeds = {row.testbed_id for row, *_ in rows if row.finished_at is None}
    left = remainders(session) if testbeds else []
    disk_full = DATABASE_FULL if testbeds and full_disk_is_signalled(session) else None
    forecasts: dict[str | None, dict[str, Forecast]] = {}
    for testbed in testbeds:
        rivals = [job for job in left if testbed is None or job.testbed in (None, testbed)]
        forecasts[testbed] = forecast(rivals, len(able_workers(alive, testbed)))
    activities = {worker.job: worker.activity for worker in alive}
    withdrawn = in_force(session, "job", (row.id for row, *_ in rows))
    found = []
    for row, done, under_way in rows:
        position, seconds_left = forecasts.get(row.testbed_id, {}).get(row.id, (None, None))
        obstacle = None if row.finished_at else disk_full or find_obstacle(alive, row.testbed_id)
        to_measure = row.cell_count - row.skipped_count
        job = Job(
            id=row.id,
            status=row.status,
            submitter=row.submitter,
            sweep=Sweep.model_validate(row.sweep),
            skip_measured=row.skip_measured,
            left_out=row.left_out,
            testbed=row.testbed_id,
            progress=Progress(
                cells=row.cell_count,
                succeeded=row.succeeded_count,
                failed=row.failed_count,
                skipped=row.skipped_count,
                declined=done - row.succeeded_count - row.failed_count,
                fraction=(done + float(under_way)) / to_measure if to_measure else 1,
                seconds_left=None if obstacle or seconds_left is None else round(seconds_left, 1),
            ),
            queue_position=position,
            activity=activities.get(row.id) if row.status == "running" else None,
            obstacle=obstacle,
            withdrawal=withdrawn.get(row.id),
            created_at=row.created_at,
            started_at=row.started_at,
            finished_at=row.finished_at,
        )
        found.append((row.number, job))
    return found


def get_job(session: Session, job_id: str) -> JobDetail | None:
    found = _jobs(session, 1, JobRow.id == job_id)
    if not found:
        return None
    failed = session.execute(
        select(CellRow.description, WorkloadRow.label, CellRow.message, CellRow.log)
        .join_from(CellRow, WorkloadRow)
        .join_from(CellRow, PieceRow)
        .where(PieceRow.job_id == job_id, CellRow.message.is_not(None))
        .order_by(CellRow.id)
        .limit(MAX_FAILURES_SHOWN)
    )
    failures = [
        FailedCell.model_validate(cell | {"workload_label": label, "message": message, "log": log})
        for cell, label, message, log in failed
    ]
    return JobDetail(**dict(found[0][1]), failures=failures)


def list_jobs(
    session: Session, statuses: Sequence[Status], cursor: int | None, limit: int
) -> Page[Job]:
    """The newest come first. No statuses means any."""
    filters: list[ColumnElement[bool]] = [JobRow.status.in_(statuses)] if statuses else []
    filters += [] if cursor is None else [JobRow.number < cursor]
    return page(_jobs(session, limit + 1, *filters), limit)
