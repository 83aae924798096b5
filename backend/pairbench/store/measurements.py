"""Adding and listing measurements."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.digests import digest
from pairbench.fairness.conditions import Conditions, comparisons
from pairbench.paging import Page, page
from pairbench.results import Measurement, Samples, Testbed, summarise
from pairbench.store import take_turn
from pairbench.store.models.results import (
    ComparisonRow,
    MeasurementRow,
    RevisionRow,
    RoundRow,
    TestbedRow,
    WorkloadRow,
)


def comparison_id(conditions: Conditions) -> str:
    return digest(conditions.model_dump(exclude={"workload"}))


def add_measurements(
    session: Session, job_id: str, testbed: Testbed, measurements: Iterable[Measurement]
) -> None:
    """Adds each one's rounds to its figure. `testbed` carries the server's nominal speed."""
    take_turn(session)
    for conditions, group in comparisons(measurements):
        key = _open_comparison(session, conditions)
        new = _add_to_comparison(session, key, job_id, testbed, group)
        for table, row_id in ((ComparisonRow, key), (TestbedRow, testbed.id)):
            count = table.measurement_count + new
            session.execute(update(table).where(table.id == row_id).values(measurement_count=count))


def _open_comparison(session: Session, conditions: Conditions) -> str:
    key = comparison_id(conditions)
    row = conditions.model_dump(exclude={"testbed", "revision", "workload"})
    row |= {"id": key, "testbed_id": conditions.testbed, "revision_id": conditions.revision}
    session.execute(insert(RevisionRow).values(id=conditions.revision).on_conflict_do_nothing())
    session.execute(insert(ComparisonRow).values(row).on_conflict_do_nothing())
    return key


def _add_to_comparison(
    session: Session, key: str, job_id: str, testbed: Testbed, measurements: list[Measurement]
) -> int:
    """Returns how many of the figures are new."""
    query = select(MeasurementRow).where(
        MeasurementRow.comparison_id == key, MeasurementRow.cell.in_({m.cell for m in measurements})
    )
    stored = {(row.cell, row.options_digest, row.operation): row for row in session.scalars(query)}
    earlier = _rounds_of(session, [row.id for row in stored.values()])
    rows, new = [], 0
    for measurement in measurements:
        options = digest(measurement.curve_options)
        summary = measurement.model_dump(exclude={"workload", "rounds"})
        if row := stored.get((measurement.cell, options, measurement.operation)):
            rounds = [*earlier[row.id], *(measurement.rounds or [])]
            peak = max(measurement.peak_memory_bytes, row.summary["peak_memory_bytes"])
            timing = summarise(rounds, testbed.nominal_yardstick_ns)
            row.summary = summary | timing.model_dump() | {"peak_memory_bytes": peak}
        else:
            new += 1
            row = MeasurementRow(
                comparison_id=key,
                cell=measurement.cell,
                options_digest=options,
                operation=measurement.operation,
                scheme_digest=measurement.scheme_digest,
                curve=measurement.curve,
                summary=summary,
            )
        rows.append(row)
    session.add_all(rows)
    session.flush()
    session.add_all(
        RoundRow(measurement_id=row.id, job_id=job_id, **samples.model_dump())
        for row, measurement in zip(rows, measurements, strict=True)
        for samples in measurement.rounds or []
    )
    return new


def _rounds_of(session: Session, measurement_ids: Collection[int]) -> dict[int, list[Samples]]:
    rounds: dict[int, list[Samples]] = {measurement_id: [] for measurement_id in measurement_ids}
    query = select(RoundRow).where(RoundRow.measurement_id.in_(measurement_ids))
    for row in session.scalars(query.order_by(RoundRow.id)):
        rounds[row.measurement_id].append(Samples.model_validate(row, from_attributes=True))
    return rounds


def list_measurements(
    session: Session, job_id: str | None, cursor: int | None, limit: int, with_rounds: bool
) -> Page[Measurement]:
    """Oldest first. A job's measurements are the figures that it added rounds to."""
    query = select(MeasurementRow.id, MeasurementRow.summary, ComparisonRow.workload_id).join(
        ComparisonRow
    )
    if job_id is not None:
        of_job = select(RoundRow.measurement_id).where(RoundRow.job_id == job_id)
        query = query.where(MeasurementRow.id.in_(of_job))
    query = query.where(MeasurementRow.id > (cursor or 0)).order_by(MeasurementRow.id)
    rows = session.execute(query.limit(limit + 1)).all()
    used = WorkloadRow.id.in_({row.workload_id for row in rows})
    workloads = {row.id: row.fields for row in session.scalars(select(WorkloadRow).where(used))}
    rounds = _rounds_of(session, [row.id for row in rows]) if with_rounds else {}
    items = [
        (key, Measurement(**summary, workload=workloads[workload_id], rounds=rounds.get(key)))
        for key, summary, workload_id in rows
    ]
    return page(items, limit)


def measurements_under(session: Session, conditions: Conditions) -> Sequence[Measurement]:
    """Oldest first, without their rounds."""
    query = select(MeasurementRow.summary).where(
        MeasurementRow.comparison_id == comparison_id(conditions)
    )
    return [
        Measurement(**summary, workload=conditions.workload)
        for summary in session.scalars(query.order_by(MeasurementRow.id))
    ]
