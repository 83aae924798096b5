"""Adding measurements and their rounds."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.fairness.conditions import Conditions, comparisons
from pairbench.fairness.rounds import Rounds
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
from pairbench.store.rounds import Arrival, Origin, add_rounds, among, copy_rows, is_withdrawn
from pairbench.workloads import describe_workload

_SEARCHED = ("cell", "operation", "scheme", "scheme_digest", "curve")


def add_measurements(
    session: Session, origin: Origin, testbed: Testbed, measurements: Iterable[Measurement]
) -> None:
    """Adds each one's rounds to its figure, which is always computed afresh from all its rounds.

    `testbed` is the server's, with the nominal speed that follows from these rounds too. The
    measurements are distinct, and have rounds and that testbed's id and source.
    """
    arrivals = {m.id: arrival(m, Rounds.of(m.rounds or []), testbed) for m in measurements}
    add_arrivals(session, origin, testbed, arrivals)


def arrival(measurement: Measurement, rounds: Rounds, testbed: Testbed) -> Arrival:
    timing = summarise(rounds, testbed.nominal_yardstick_ns)
    return Arrival(measurement.model_copy(update=dict(timing)), rounds)


def add_arrivals(
    session: Session, origin: Origin, testbed: Testbed, arrivals: Mapping[str, Arrival]
) -> None:
    """As `add_measurements`, for rounds that come apart from their measurements, by id."""
    take_turn(session)
    known = set(
        session.scalars(select(MeasurementRow.id).where(among(MeasurementRow.id, arrivals)))
    )
    new = [each.measurement for key, each in arrivals.items() if key not in known]
    _insert(session, new)
    count_on_testbed(session, testbed, new)
    add_rounds(session, origin, arrivals)
    # A job may go on measuring a scheme that has been withdrawn.
    gone = set(session.scalars(select(SchemeRow.id).where(is_withdrawn("scheme", SchemeRow.id))))
    again = [key for key, (m, _) in arrivals.items() if key in known or m.scheme in gone]
    refresh_figures(session, testbed, again)


def _insert(session: Session, measurements: list[Measurement]) -> None:
    rows = []
    groups = comparisons(measurements)
    add_comparisons(session, [conditions for conditions, _ in groups])
    for conditions, group in groups:
        key = conditions.id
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


def add_comparisons(session: Session, comparisons: Sequence[Conditions]) -> None:
    """Stores those that are new."""
    if not comparisons:
        return
    workloads = [
        {
            "id": key,
            "fields": each.workload,
            "label": describe_workload(each.workload),
            "size": each.canonical_workload.size,
        }
        for key, each in {each.workload_id: each for each in comparisons}.items()
    ]
    session.execute(insert(WorkloadRow).on_conflict_do_nothing(), workloads)
    revisions = [{"id": key} for key in dict.fromkeys(each.revision for each in comparisons)]
    session.execute(insert(RevisionRow).on_conflict_do_nothing(), revisions)
    for revision in dict.fromkeys(c.revision for c in comparisons if c.source == "measured"):
        _date_revision(session, revision)
    rows = [
        each.model_dump(exclude={"testbed", "revision", "workload"})
        | {"id": each.id, "testbed_id": each.testbed, "revision_id": each.revision}
        for each in comparisons
    ]
    session.execute(insert(ComparisonRow).on_conflict_do_nothing(), rows)


def _date_revision(session: Session, revision: str | None) -> None:
    """An upload dates a revision only until it is measured here, so it moves no default."""
    measured = exists().where(
        ComparisonRow.revision_id == revision, ComparisonRow.source == "measured"
    )
    first = update(RevisionRow).where(RevisionRow.id == revision, ~measured)
    session.execute(first.values(created_at=func.clock_timestamp()))
