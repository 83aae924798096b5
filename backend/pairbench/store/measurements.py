"""Adding measurements and their rounds."""

from collections.abc import Iterable

from sqlalchemy import exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.fairness.conditions import Conditions, comparisons
from pairbench.results import Measurement, Testbed, summarise
from pairbench.store import take_turn
from pairbench.store.figures import (
    NOT_IN_SUMMARY,
    count_on_testbed,
    refresh_comparisons,
    refresh_figures,
)
from pairbench.store.models.brought import SchemeRow
from pairbench.store.models.results import ComparisonRow, MeasurementRow, RevisionRow, WorkloadRow
from pairbench.store.rounds import Origin, add_rounds, among, copy_rows, is_withdrawn
from pairbench.workloads import describe_workload, stored_workload

_SEARCHED = ("cell", "operation", "scheme", "scheme_digest", "curve")


def add_measurements(
    session: Session, origin: Origin, testbed: Testbed, measurements: Iterable[Measurement]
) -> None:
    """Adds each one's rounds to its figure, which is always computed afresh from all its rounds.

    `testbed` is the server's, with the nominal speed that follows from these rounds too. The
    measurements are distinct, and have rounds and that testbed's id and source.
    """
    take_turn(session)
    arrivals = {measurement.id: measurement for measurement in measurements}
    known = set(
        session.scalars(select(MeasurementRow.id).where(among(MeasurementRow.id, arrivals)))
    )
    new = [
        m.model_copy(update=dict(summarise(m.rounds or [], testbed.nominal_yardstick_ns)))
        for key, m in arrivals.items()
        if key not in known
    ]
    _insert(session, new)
    count_on_testbed(session, testbed, new)
    add_rounds(session, origin, arrivals)
    # A job may go on measuring a scheme that has been withdrawn.
    gone = set(session.scalars(select(SchemeRow.id).where(is_withdrawn("scheme", SchemeRow.id))))
    again = [key for key, m in arrivals.items() if key in known or m.scheme in gone]
    refresh_figures(session, testbed, again)


def _insert(session: Session, measurements: list[Measurement]) -> None:
    rows = []
    for conditions, group in comparisons(measurements):
        key = add_comparison(session, conditions)
        rows += [
            (
                m.id,
                key,
                m.model_dump_json(exclude=NOT_IN_SUMMARY),
                *(getattr(m, name) for name in _SEARCHED),
            )
            for m in group
        ]
    copy_rows(session, f"measurements (id, comparison_id, summary, {', '.join(_SEARCHED)})", rows)
    refresh_comparisons(session, {row[1] for row in rows})


def add_comparison(session: Session, conditions: Conditions) -> str:
    """Stores it if it is new, and gives its id."""
    fields = conditions.workload
    workload = {"id": conditions.workload_id, "fields": fields, "label": describe_workload(fields)}
    size = stored_workload(conditions.family, fields).size
    session.execute(insert(WorkloadRow).on_conflict_do_nothing(), workload | {"size": size})
    _date_revision(session, conditions)
    row = conditions.model_dump(exclude={"testbed", "revision", "workload"})
    row |= {"testbed_id": conditions.testbed, "revision_id": conditions.revision}
    session.execute(insert(ComparisonRow).on_conflict_do_nothing(), row | {"id": conditions.id})
    return conditions.id


def _date_revision(session: Session, conditions: Conditions) -> None:
    """An upload dates a revision only until it is measured here, so it moves no default."""
    session.execute(insert(RevisionRow).on_conflict_do_nothing(), {"id": conditions.revision})
    if conditions.source == "measured":
        measured = exists().where(
            ComparisonRow.revision_id == conditions.revision, ComparisonRow.source == "measured"
        )
        first = update(RevisionRow).where(RevisionRow.id == conditions.revision, ~measured)
        session.execute(first.values(created_at=func.clock_timestamp()))
