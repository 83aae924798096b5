"""Finding the comparisons that may answer a question, and what else there is to compare."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from pydantic import BaseModel
from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Executable,
    Select,
    Text,
    any_,
    bindparam,
    cast,
    exists,
    func,
    select,
)
from sqlalchemy.orm import Session

from pairbench.fairness.conditions import Conditions
from pairbench.fairness.defaults import Candidate, Contents
from pairbench.results import Summary
from pairbench.store.models.results import (
    ComparisonRow,
    MeasurementRow,
    RevisionRow,
    TestbedRow,
    WorkloadRow,
)
from pairbench.store.rounds import among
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


def _equal(fields: Iterable[str]) -> list[ColumnElement[bool]]:
    """Each field equals the parameter of its name."""
    return [CONDITION_COLUMNS[name] == bindparam(name) for name in fields]


@dataclass(frozen=True)
class Search:
    """Both mappings are keyed by the fields of `Conditions`. The weightiest preference is first."""

    given: Mapping[str, Collection[str]]
    preferred: Mapping[str, str] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def _contents(text: str) -> Contents:
    return {
        scheme: {
            version: frozenset((curve, each) for curve, own in curves.items() for each in own)
            for version, curves in versions.items()
        }
        for scheme, versions in json.loads(text).items()
    }


def _filters(given: Iterable[str]) -> list[ColumnElement[bool]]:
    """Each field has one of the values of the parameter of its name."""
    lists = (CONDITION_COLUMNS[name] == any_(bindparam(name, type_=ARRAY(Text))) for name in given)
    return [*lists, ComparisonRow.measurement_count > 0]


def _matches(preferred: Iterable[str]) -> list[ColumnElement[bool]]:
    return [CONDITION_COLUMNS[name] == bindparam(f"preferred_{name}") for name in preferred]


# Building a statement takes longer than running it, so those of a leaderboard are built once.
@cache
def _tiers(given: tuple[str, ...], preferred: tuple[str, ...]) -> Executable:
    return select(*_matches(preferred)).where(*_filters(given)).distinct()


@cache
def _candidates(
    given: tuple[str, ...], preferred: tuple[str, ...], tier: tuple[bool, ...]
) -> Executable:
    matches = (
        match if met else ~match for match, met in zip(_matches(preferred), tier, strict=True)
    )
    conditions = (CONDITION_COLUMNS[name] for name in Candidate._fields[1:-2])
    contents = cast(ComparisonRow.contents, Text)
    return (
        select(ComparisonRow.id, *conditions, RevisionRow.created_at, contents)
        .join_from(ComparisonRow, RevisionRow)
        .join_from(ComparisonRow, TestbedRow)
        .where(*_filters(given), *matches)
        .order_by(TestbedRow.created_at, ComparisonRow.id)
    )


def candidates_by_preference(session: Session, search: Search) -> Iterator[list[Candidate]]:
    """Those with every preferred value, and then tier by tier those with fewer of them."""
    given = tuple(search.given)
    preferred = tuple(name for name in search.preferred if name not in given)
    values: dict[str, object] = {name: list(own) for name, own in search.given.items()}
    values |= {f"preferred_{name}": search.preferred[name] for name in preferred}

    def tier(met: tuple[bool, ...]) -> list[Candidate]:
        rows = session.execute(_candidates(given, preferred, met), values)
        return [Candidate._make((*row[:-1], _contents(row[-1]))) for row in rows]

    yield tier((True,) * len(preferred))
    if preferred:
        others = map(tuple, session.execute(_tiers(given, preferred), values))
        yield from (tier(met) for met in sorted(others, reverse=True) if not all(met))


def get_workload(session: Session, workload_id: str) -> WorkloadFields | None:
    row = session.get(WorkloadRow, workload_id)
    return row.fields if row else None


def get_workloads(session: Session, workload_ids: Iterable[str]) -> dict[str, WorkloadFields]:
    query = select(WorkloadRow.id, WorkloadRow.fields).where(among(WorkloadRow.id, workload_ids))
    return {row.id: row.fields for row in session.execute(query)}


def workloads_with(
    session: Session, field: str, family: str, testbeds: Iterable[str]
) -> dict[str, WorkloadFields]:
    """Those that have the field, and measurements in the family on one of the testbeds."""
    measured = select(ComparisonRow.workload_id).where(
        ComparisonRow.family == family, among(ComparisonRow.testbed_id, testbeds)
    )
    query = select(WorkloadRow.id, WorkloadRow.fields).where(
        WorkloadRow.id.in_(measured), WorkloadRow.fields[field].as_string().is_not(None)
    )
    return {row.id: row.fields for row in session.execute(query)}


def revision_exists(session: Session, revision: str, testbeds: Iterable[str] | None = None) -> bool:
    """At all, or on one of these testbeds."""
    if testbeds is None:
        return session.get(RevisionRow, revision) is not None
    there = exists().where(
        ComparisonRow.revision_id == revision, among(ComparisonRow.testbed_id, testbeds)
    )
    return bool(session.scalar(select(there)))


@lru_cache(maxsize=4096)
def _summary(text: str) -> Summary:
    """By its whole text, so never stale. Questions about one comparison read the same ones."""
    return Summary.model_validate_json(text)


def measurements_under(
    session: Session,
    conditions: Iterable[Conditions | Candidate],
    operations: Collection[str] | None = None,
    cells: Collection[str] | None = None,
) -> list[Summary]:
    """Oldest first."""
    query = select(cast(MeasurementRow.summary, Text)).where(
        MeasurementRow.comparison_id.in_({each.id for each in conditions}),
        ~MeasurementRow.withdrawn,
    )
    if operations is not None:
        query = query.where(MeasurementRow.operation.in_(operations))
    if cells is not None:
        query = query.where(MeasurementRow.cell.in_(cells))
    texts = session.scalars(query.order_by(MeasurementRow.number))
    return list(map(_summary, texts.all()))


def places_of(
    session: Session, result_id: str, given: Mapping[str, str]
) -> list[tuple[Conditions, Summary]]:
    """A measurement, or all those of a cell: measured ones first, and of those the newest."""
    query = (
        select(MeasurementRow.summary, WorkloadRow.fields)
        .join_from(MeasurementRow, ComparisonRow)
        .join_from(ComparisonRow, TestbedRow)
        .join_from(ComparisonRow, RevisionRow)
        .join_from(ComparisonRow, WorkloadRow)
        .where((MeasurementRow.id == result_id) | (MeasurementRow.cell == result_id))
        .where(*_equal(given), ~MeasurementRow.withdrawn)
        .order_by(ComparisonRow.source != "measured", RevisionRow.created_at.desc())
        .order_by(TestbedRow.created_at, MeasurementRow.number.desc())
    )
    return [
        (Conditions.model_validate(summary | {"workload": fields}), Summary.model_validate(summary))
        for summary, fields in session.execute(query, given)
    ]


@cache
def _available() -> Select[Any]:
    axes = ("security", "arithmetic", "sharing")
    columns = (CONDITION_COLUMNS[name] for name in (*axes, "workload_id", "revision"))
    here = select(*columns).where(*_equal(["family", "testbed"]), *_filters([])).cte()
    workloads = (
        select(func.json_build_object("id", WorkloadRow.id, "label", WorkloadRow.label))
        .where(WorkloadRow.id.in_(select(here.c.workload_id)))
        .order_by(WorkloadRow.size, WorkloadRow.label)
        .limit(MAX_WORKLOADS_OFFERED)
    )
    revisions = (
        select(RevisionRow.id)
        .where(RevisionRow.id.in_(select(here.c.revision_id)))
        .order_by(RevisionRow.created_at.desc())
    )
    lists: dict[str, Select[Any]] = {"workloads": workloads, "revisions": revisions}
    for name in axes:
        lists[name] = (
            select(here.c[name]).where(here.c[name].is_not(None)).distinct().order_by(name)
        )
    arrays = ((name, func.array(query.scalar_subquery())) for name, query in lists.items())
    return select(*(func.to_json(array).label(name) for name, array in arrays))


def list_available(session: Session, conditions: Conditions) -> Available:
    here = {"family": conditions.family, "testbed": conditions.testbed}
    return Available.model_validate(session.execute(_available(), here).one()._asdict())
