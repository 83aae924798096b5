"""Workers' heartbeats."""

from datetime import timedelta

from sqlalchemy import delete, func, select, text
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.common.paging import Page, page
from pairbench.model.workers import Announcement, WorkerStatus
from pairbench.store.models.jobs import WorkerRow

# How long a worker that fell silent stays in the list.
REMEMBERED = timedelta(days=1)

# A key of PostgreSQL's advisory locks.
_FULL_DISK_LOCK = 3

IS_ALIVE = WorkerRow.alive_until > func.now()
_LIVE = select(WorkerRow).where(IS_ALIVE).order_by(WorkerRow.number)


def announce_worker(
    session: Session, worker_id: str, announcement: Announcement, lease: timedelta
) -> None:
    beat = {
        "announcement": announcement.model_dump(),
        "seen_at": func.now(),
        "alive_until": func.now() + lease,
    }
    new = insert(WorkerRow).values(id=worker_id, **beat)
    session.execute(new.on_conflict_do_update(index_elements=[WorkerRow.id], set_=beat))
    session.execute(delete(WorkerRow).where(WorkerRow.seen_at < func.now() - REMEMBERED))


def remove_worker(session: Session, worker_id: str) -> None:
    session.execute(delete(WorkerRow).where(WorkerRow.id == worker_id))


def signal_full_disk(session: Session) -> None:
    """Says, until the transaction ends, that the database's disk is full.

    By a lock, because on a full disk no row can be relied on to be written.
    """
    session.execute(select(func.pg_advisory_xact_lock_shared(_FULL_DISK_LOCK)))


def full_disk_is_signalled(session: Session) -> bool:
    held = text(
        "SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid "
        "WHERE locktype = 'advisory' AND classid = 0 AND objid = :key "
        "AND datname = current_database()"
    )
    return session.execute(held, {"key": _FULL_DISK_LOCK}).first() is not None


def _worker(row: WorkerRow, alive: bool) -> WorkerStatus:
    return WorkerStatus(
        **row.announcement, id=row.id, alive=alive, started_at=row.started_at, seen_at=row.seen_at
    )


def live_workers(session: Session) -> list[WorkerStatus]:
    return [_worker(row, True) for row in session.scalars(_LIVE)]


def list_workers(session: Session, cursor: int | None, limit: int) -> Page[WorkerStatus]:
    """The newest come first."""
    query = select(WorkerRow, IS_ALIVE).order_by(WorkerRow.number.desc()).limit(limit + 1)
    rows = session.execute(query if cursor is None else query.where(WorkerRow.number < cursor))
    return page([(row.number, _worker(row, alive)) for row, alive in rows], limit)
