"""Finding the comparison that answers a question, and what else there is to compare."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Select, Text, cast, exists, func, select, true
from sqlalchemy.orm import Session

from pairbench.fairness.conditions import Conditions
from pairbench.results import Summary
from pairbench.store.models.results import (
    ComparisonRow,
    MeasurementRow,
    RevisionRow,
    TestbedRow,
    WorkloadRow,
)
from pairbench.store.testbeds import PREFERENCE
from pairbench.workloads import WorkloadFields

MAX_WORKLOADS_OFFERED = 500

CONDITION_COLUMNS = {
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
    # For scaling: only these workloads count, and conditions with several of them come first.
    series: Collection[str] | None = None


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


def _equal(fields: Mapping[str, str]) -> list[ColumnElement[bool]]:
    return [CONDITION_COLUMNS[name] == value for name, value in fields.items()]


def _candidates(search: Search, testbed: str, fields: Mapping[str, str]) -> Select[Any]:
    """Best first. They are sorted before they are probed, so that probing stops at the first."""
    order: list[ColumnElement[Any]] = [equal.desc() for equal in _equal(search.preferred)]
    order += [RevisionRow.created_at.desc(), ComparisonRow.measurement_count.desc()]
    filters = [*_equal(fields), *_equal(search.given), ComparisonRow.testbed_id == testbed]
    if search.series is not None:
        filters.append(ComparisonRow.workload_id.in_(search.series))
        rest = [column for name, column in CONDITION_COLUMNS.items() if name != "workload_id"]
        order.insert(0, (func.count().over(partition_by=rest) > 1).desc())
    ordered = (
        select(ComparisonRow.id, *(c.label(name) for name, c in CONDITION_COLUMNS.items()))
        .join_from(ComparisonRow, RevisionRow)
        .where(*filters)
        .order_by(*order, ComparisonRow.id)
        .subquery()
    )
    answer = (
        select(MeasurementRow.id)
        .where(
            MeasurementRow.comparison_id == ordered.c.id,
            MeasurementRow.scheme_digest.in_(search.scheme_digests),
            MeasurementRow.curve.in_(search.curves),
        )
        .limit(1)
        .lateral()
    )
    return select(ordered).join(answer, true()).limit(1)


def find_conditions(session: Session, search: Search) -> Conditions | None:
    """Fills in what was not given so that the answer has rows, if that can be done."""
    testbeds = select(TestbedRow.id).where(
        exists().where(ComparisonRow.testbed_id == TestbedRow.id, *_equal(search.given))
    )
    # What has every preferred value would sort first, and an index finds it with no sorting.
    ideal = {name: value for name, value in search.preferred.items() if name not in search.given}
    for testbed in session.scalars(testbeds.order_by(*PREFERENCE)).all():
        for fields in [ideal, {}] if ideal and search.series is None else [{}]:
            if found := session.execute(_candidates(search, testbed, fields)).first():
                workload = get_workload(session, found.workload_id)
                return Conditions.model_validate(found._asdict() | {"workload": workload})
    return None


def get_workload(session: Session, workload_id: str) -> WorkloadFields | None:
    row = session.get(WorkloadRow, workload_id)
    return row.fields if row else None


def workloads_with(session: Session, field: str) -> dict[str, WorkloadFields]:
    query = select(WorkloadRow.id, WorkloadRow.fields).where(
        WorkloadRow.fields[field].as_string().is_not(None)
    )
    return {row.id: row.fields for row in session.execute(query)}


def revision_exists(session: Session, revision: str) -> bool:
    return session.get(RevisionRow, revision) is not None


def measurements_under(
    session: Session,
    conditions: Iterable[Conditions],
    operations: Collection[str] | None = None,
) -> list[Summary]:
    """Oldest first."""
    query = select(cast(MeasurementRow.summary, Text)).where(
        MeasurementRow.comparison_id.in_({each.id for each in conditions})
    )
    if operations is not None:
        query = query.where(MeasurementRow.operation.in_(operations))
    texts = session.scalars(query.order_by(MeasurementRow.number))
    return [Summary.model_validate_json(text) for text in texts.all()]


def places_of(
    session: Session, result_id: str, given: Mapping[str, str]
) -> list[tuple[Conditions, Summary]]:
    """A measurement, or all those of a cell, in the order of defaults."""
    query = (
        select(MeasurementRow.summary, WorkloadRow.fields)
        .join_from(MeasurementRow, ComparisonRow)
        .join_from(ComparisonRow, TestbedRow)
        .join_from(ComparisonRow, RevisionRow)
        .join_from(ComparisonRow, WorkloadRow)
        .where((MeasurementRow.id == result_id) | (MeasurementRow.cell == result_id))
        .where(*_equal(given))
        .order_by(*PREFERENCE, RevisionRow.created_at.desc(), MeasurementRow.number.desc())
    )
    return [
        (Conditions.model_validate(summary | {"workload": fields}), Summary.model_validate(summary))
        for summary, fields in session.execute(query)
    ]


def list_available(session: Session, conditions: Conditions) -> Available:
    here = (
        ComparisonRow.family == conditions.family,
        ComparisonRow.testbed_id == conditions.testbed,
    )
    axes = ComparisonRow.security, ComparisonRow.arithmetic, ComparisonRow.sharing
    combinations = session.execute(select(*axes).where(*here).distinct()).all()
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
        security=sorted({row.security for row in combinations}),
        arithmetic=sorted({row.arithmetic for row in combinations}),
        sharing=sorted({row.sharing for row in combinations}),
        revisions=list(session.scalars(revisions)),
    )
