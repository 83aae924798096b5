"""Listing measurements, and finding where their rounds came from."""

from collections.abc import Mapping, Sequence

from sqlalchemy import ColumnElement, cast, select, true
from sqlalchemy.dialects.postgresql import JSONB, array
from sqlalchemy.orm import Session

from pairbench.fairness.provenance import Contribution
from pairbench.paging import Page, page
from pairbench.results import Measurement
from pairbench.store.comparisons import CONDITION_COLUMNS
from pairbench.store.models.jobs import JobRow
from pairbench.store.models.results import (
    ComparisonRow,
    MeasurementRow,
    RoundRow,
    UploadRow,
    WorkloadRow,
)
from pairbench.store.rounds import StoredRound, rounds_of


def _matches(name: str, values: Sequence[str]) -> ColumnElement[bool]:
    if name in ("job", "upload"):
        origin = RoundRow.job_id if name == "job" else RoundRow.upload_id
        return MeasurementRow.id.in_(select(RoundRow.measurement_id).where(origin.in_(values)))
    if name == "variant":
        return cast(MeasurementRow.summary["variants"], JSONB).bool_op("?|")(array(values))
    if name in CONDITION_COLUMNS:
        matching = select(ComparisonRow.id).where(CONDITION_COLUMNS[name].in_(values))
        return MeasurementRow.comparison_id.in_(matching)
    return MeasurementRow.__table__.c[name].in_(values)


def list_measurements(
    session: Session,
    filters: Mapping[str, Sequence[str]],
    cursor: int | None,
    limit: int,
    with_rounds: bool,
    with_withdrawn: bool = False,
) -> Page[Measurement]:
    """Oldest first. A job's or an upload's measurements are the figures that it added rounds to."""
    rows = session.execute(
        select(MeasurementRow.number, MeasurementRow.id, MeasurementRow.summary)
        .where(*(_matches(name, values) for name, values in filters.items()))
        .where(
            MeasurementRow.number > (cursor or 0),
            true() if with_withdrawn else ~MeasurementRow.withdrawn,
        )
        .order_by(MeasurementRow.number)
        .limit(limit + 1)
    ).all()
    used = WorkloadRow.id.in_({row.summary["workload_id"] for row in rows})
    workloads = {row.id: row.fields for row in session.scalars(select(WorkloadRow).where(used))}
    rounds = rounds_of(session, [row.id for row in rows]) if with_rounds else {}
    items = [
        (number, Measurement(**s, workload=workloads[s["workload_id"]], rounds=rounds.get(key)))
        for number, key, s in rows
    ]
    return page(items, limit)


def upload_exists(session: Session, upload_id: str) -> bool:
    return session.get(UploadRow, upload_id) is not None


def origins_of(session: Session, rounds: Sequence[StoredRound]) -> list[Contribution]:
    by_origin: dict[tuple[str | None, str | None], list[StoredRound]] = {}
    for each in rounds:
        by_origin.setdefault((each.job_id, each.upload_id), []).append(each)
    origins = []
    for (job, upload), own in by_origin.items():
        row = session.get_one(JobRow, job) if job else session.get_one(UploadRow, upload)
        origins.append(
            Contribution(
                job=job,
                upload=upload,
                submitter=row.submitter,
                created_at=row.created_at,
                effort=row.effort if isinstance(row, JobRow) else None,
                release=own[0].release,
                round_count=len(own),
                withdrawn=own[0].withdrawn,
            )
        )
    return origins
