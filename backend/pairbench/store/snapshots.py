"""Snapshots. Nothing here changes or removes one."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain, count

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.common.paging import Page, page
from pairbench.store.models.snapshots import SnapshotExportRow, SnapshotRow

# A key of PostgreSQL's advisory locks.
_TITLE_LOCK = 4


class SnapshotHeading(BaseModel, frozen=True):
    id: str
    kind: str
    title: str
    created_at: datetime


def reserve_title(session: Session, title: str) -> str:
    """Numbers a title if a snapshot has it. It stays reserved until the transaction ends."""
    session.execute(select(func.pg_advisory_xact_lock(_TITLE_LOCK)))
    alike = select(SnapshotRow.title).where(SnapshotRow.title.startswith(title, autoescape=True))
    taken = set(session.scalars(alike))
    numbered = (f"{title} (no. {number})" for number in count(2))
    return next(each for each in chain([title], numbered) if each not in taken)


def add_snapshot(
    session: Session,
    heading: SnapshotHeading,
    submitter: str,
    exports: Mapping[tuple[str, str], str],
) -> bool:
    """Stores a snapshot and its exports, by format and unit. False if it was there already."""
    row = {name: getattr(heading, name) for name in SnapshotHeading.model_fields}
    addition = insert(SnapshotRow).values(**row, submitter=submitter).on_conflict_do_nothing()
    if session.scalar(addition.returning(SnapshotRow.id)) is None:
        return False
    session.add_all(
        SnapshotExportRow(snapshot_id=heading.id, format=format, unit=unit, text=text)
        for (format, unit), text in exports.items()
    )
    return True


def get_export(session: Session, snapshot_id: str, format: str, unit: str) -> str | None:
    row = session.get(SnapshotExportRow, (snapshot_id, format, unit))
    return row.text if row else None


def list_snapshots(session: Session, cursor: int | None, limit: int) -> Page[SnapshotHeading]:
    """The newest come first."""
    query = select(SnapshotRow).order_by(SnapshotRow.number.desc()).limit(limit + 1)
    rows = session.scalars(query if cursor is None else query.where(SnapshotRow.number < cursor))
    headings = [(r.number, SnapshotHeading.model_validate(r, from_attributes=True)) for r in rows]
    return page(headings, limit)
