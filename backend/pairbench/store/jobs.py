"""Creating and reading jobs."""

import secrets
from typing import Any

from sqlalchemy import exists, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.jobs import FailedCell, Job, JobCell, JobDetail, Progress
from pairbench.paging import Page, page
from pairbench.store.models.jobs import CellRow, JobRow, PieceRow
from pairbench.store.models.results import WorkloadRow
from pairbench.sweep import EFFORTS, Cell, Sweep
from pairbench.workloads import describe_workload

MAX_FAILURES_SHOWN = 200

_JOBS = select(
    JobRow,
    select(func.coalesce(func.sum(PieceRow.rounds_done), 0))
    .where(PieceRow.job_id == JobRow.id, PieceRow.status == "running")
    .scalar_subquery(),
)


def create_job(session: Session, sweep: Sweep, submitter: str, pieces: list[list[Cell]]) -> str:
    workloads = {cell.workload.id: cell.workload for piece in pieces for cell in piece}
    session.execute(
        insert(WorkloadRow).on_conflict_do_nothing(),
        [
            {"id": w.id, "fields": w.fields, "label": describe_workload(w.fields), "size": w.size}
            # In one order, or two jobs with the same new workloads could deadlock.
            for _, w in sorted(workloads.items())
        ],
    )
    job = JobRow(
        id=secrets.token_hex(8),
        submitter=submitter,
        sweep=sweep.model_dump(),
        effort=sweep.effort,
        cell_count=sum(map(len, pieces)),
    )
    session.add(job)
    session.flush()
    rows = [PieceRow(job_id=job.id) for _ in pieces]
    session.add_all(rows)
    session.flush()
    session.add_all(
        CellRow(piece_id=row.id, workload_id=c.workload.id, description=JobCell.of(c).model_dump())
        for row, cells in zip(rows, pieces, strict=True)
        for c in cells
    )
    return job.id


def any_job(session: Session) -> bool:
    return bool(session.scalar(select(exists(JobRow))))


def job_exists(session: Session, job_id: str) -> bool:
    return bool(session.scalar(select(exists().where(JobRow.id == job_id))))


def _job_fields(row: JobRow, rounds_under_way: int) -> dict[str, Any]:
    sweep = Sweep.model_validate(row.sweep)
    under_way = int(rounds_under_way) / EFFORTS[sweep.effort].rounds
    return {
        "id": row.id,
        "status": row.status,
        "submitter": row.submitter,
        "sweep": sweep,
        "testbed": row.testbed_id,
        "progress": Progress(
            cells=row.cell_count,
            succeeded=row.succeeded_count,
            failed=row.failed_count,
            fraction=(row.succeeded_count + row.failed_count + under_way) / row.cell_count,
        ),
        "created_at": row.created_at,
        "started_at": row.started_at,
        "finished_at": row.finished_at,
    }


def get_job(session: Session, job_id: str) -> JobDetail | None:
    found = session.execute(_JOBS.where(JobRow.id == job_id)).first()
    if found is None:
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
    return JobDetail(**_job_fields(*found), failures=failures)


def list_jobs(session: Session, cursor: int | None, limit: int) -> Page[Job]:
    """The newest come first."""
    query = _JOBS if cursor is None else _JOBS.where(JobRow.number < cursor)
    rows = session.execute(query.order_by(JobRow.number.desc()).limit(limit + 1))
    return page([(row.number, Job(**_job_fields(row, rounds))) for row, rounds in rows], limit)
