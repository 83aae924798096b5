"""Ending a page early where its items are large, before any of them is loaded."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from pairbench.common import spend
from pairbench.planning.jobs import Status
from pairbench.store.models.jobs import JobRow

# About, as JSON. A page always has its first item.
MAX_PAGE_BYTES = 4 << 20
# Parsed JSON takes up to ten times the memory of its text.
BYTES_PER_STEP = 6


def json_bytes(column: InstrumentedAttribute[object]) -> ColumnElement[int]:
    return func.octet_length(cast(column, Text))


def items_that_fit(sizes: Iterable[int], bytes_per_step: int = BYTES_PER_STEP) -> int:
    """How many of the items with these sizes in bytes make a page. It pays for reading them."""
    count = total = 0
    for size in sizes:
        if count and total + size > MAX_PAGE_BYTES:
            break
        count, total = count + 1, total + size
    spend(total // bytes_per_step, "reading a page")
    return count


def jobs_that_fit(
    session: Session, statuses: Sequence[Status], cursor: int | None, limit: int
) -> int:
    """The size of the page of jobs at this cursor."""
    query = select(json_bytes(JobRow.sweep)).order_by(JobRow.number.desc()).limit(limit)
    if statuses:
        query = query.where(JobRow.status.in_(statuses))
    if cursor is not None:
        query = query.where(JobRow.number < cursor)
    # A few at a time, since the database unpacks each sweep to find its size.
    with session.execute(query.execution_options(yield_per=20)) as sizes:
        return items_that_fit(sizes.scalars()) or limit


def pay_for_job(session: Session, job_id: str) -> None:
    items_that_fit(session.scalars(select(json_bytes(JobRow.sweep)).filter_by(id=job_id)))
