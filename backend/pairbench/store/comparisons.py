"""Finding the comparison that answers a question, and what else there is to compare."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import exists, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from pairbench.fairness.conditions import Conditions
from pairbench.store.models.results import (
    ComparisonRow,
    MeasurementRow,
    RevisionRow,
    TestbedRow,
    WorkloadRow,
)
from pairbench.workloads import WorkloadFields

MAX_WORKLOADS_OFFERED = 500

_COLUMNS = {
    "family": ComparisonRow.family,
    "testbed": ComparisonRow.testbed_id,
    "revision": ComparisonRow.revision_id,
    "workload_id": ComparisonRow.workload_id,
    "arithmetic": ComparisonRow.arithmetic,
    "sharing": ComparisonRow.sharing,
    "security": ComparisonRow.security,
    "source": ComparisonRow.source,
}


@dataclass(frozen=True)
class Search:
    """`given` and `preferred` are keyed by the fields of `Conditions`, the weightiest first."""

    given: Mapping[str, str]
    preferred: Mapping[str, str]
    scheme_digests: Collection[str]
    curves: Collection[str]


class WorkloadChoice(BaseModel, frozen=True):
    id: str
    label: str


class Available(BaseModel, frozen=True):
    """What has measurements in this family on this testbed. Revisions come newest first."""

    workloads: list[WorkloadChoice]
    security: list[str]
    arithmetic: list[str]
    sharing: list[str]
    revisions: list[str]


def find_conditions(session: Session, search: Search) -> Conditions | None:
    """Fills in what was not given so that the answer has rows, if that can be done."""
    answers = exists().where(
        MeasurementRow.comparison_id == ComparisonRow.id,
        MeasurementRow.scheme_digest.in_(search.scheme_digests),
        MeasurementRow.curve.in_(search.curves),
    )
    found = session.execute(
        select(*(column.label(name) for name, column in _COLUMNS.items()))
        .join_from(ComparisonRow, TestbedRow)
        .join_from(ComparisonRow, RevisionRow)
        .where(answers, *(_COLUMNS[name] == value for name, value in search.given.items()))
        .order_by(
            ComparisonRow.source != "measured",
            TestbedRow.measurement_count.desc(),
            TestbedRow.id,
            *((_COLUMNS[name] == value).desc() for name, value in search.preferred.items()),
            RevisionRow.created_at.desc(),
            ComparisonRow.measurement_count.desc(),
            ComparisonRow.id,
        )
        .limit(1)
    ).first()
    if found is None:
        return None
    return Conditions(
        **found._asdict(), workload=session.get_one(WorkloadRow, found.workload_id).fields
    )


def get_workload(session: Session, workload_id: str) -> WorkloadFields | None:
    row = session.get(WorkloadRow, workload_id)
    return row.fields if row else None


def revision_exists(session: Session, revision: str) -> bool:
    return session.get(RevisionRow, revision) is not None


def list_available(session: Session, conditions: Conditions) -> Available:
    here = (
        ComparisonRow.family == conditions.family,
        ComparisonRow.testbed_id == conditions.testbed,
    )

    def values(column: InstrumentedAttribute[str]) -> list[str]:
        return list(session.scalars(select(column).where(*here).distinct().order_by(column)))

    workloads = (
        select(WorkloadRow.id, WorkloadRow.label)
        .where(WorkloadRow.id.in_(select(ComparisonRow.workload_id).where(*here)))
        .order_by(WorkloadRow.size, WorkloadRow.label)
        .limit(MAX_WORKLOADS_OFFERED)
    )
    revisions = (
        select(RevisionRow.id)
        .where(RevisionRow.id.in_(select(ComparisonRow.revision_id).where(*here)))
        .order_by(RevisionRow.created_at.desc())
    )
    return Available(
        workloads=[
            WorkloadChoice(id=key, label=label) for key, label in session.execute(workloads)
        ],
        security=values(ComparisonRow.security),
        arithmetic=values(ComparisonRow.arithmetic),
        sharing=values(ComparisonRow.sharing),
        revisions=list(session.scalars(revisions)),
    )
