"""Finding the comparisons that may answer a question, and what else there is to compare."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from pydantic import BaseModel
from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Executable,
    Select,
    Text,
    any_,
    bindparam,
    case,
    cast,
    exists,
    func,
    select,
    true,
)
from sqlalchemy.orm import Session

from pairbench.fairness.conditions import Conditions
from pairbench.fairness.defaults import Candidate, Contents
from pairbench.metering import foresee, spend, steps_left
from pairbench.results import Summary
from pairbench.store.models.results import (
    ComparisonRow,
    MeasurementRow,
    RevisionRow,
    TestbedRow,
    WorkloadRow,
)
from pairbench.store.pages import json_bytes
from pairbench.store.rounds import among
from pairbench.workloads import WorkloadFields

MAX_WORKLOADS_OFFERED = 500
MAX_REVISIONS_OFFERED = 500
# To read a row and to rank what it holds. A longer text costs more.
_STEPS_PER_ROW = 60
_BYTES_PER_STEP = 20
# A workload up to this size is read without asking for its size first.
_SMALL_BYTES = 500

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
    # Only so many comparisons of each tier are looked at, on the oldest testbeds.
    most: int | None = None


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
        .limit(bindparam("most"))
    )


def _affordable_rows() -> int:
    """One more than can be paid for, so that an answer is refused and never cut short."""
    return min(steps_left() // _STEPS_PER_ROW + 1, 2**31 - 1)


def candidates_by_preference(session: Session, search: Search) -> Iterator[list[Candidate]]:
    """Those with every preferred value, and then tier by tier those with fewer of them."""
    given = tuple(search.given)
    preferred = tuple(name for name in search.preferred if name not in given)
    values: dict[str, object] = {name: list(own) for name, own in search.given.items()}
    values |= {f"preferred_{name}": search.preferred[name] for name in preferred}

    def tier(met: tuple[bool, ...]) -> list[Candidate]:
        most = {"most": search.most or _affordable_rows()}
        rows = session.execute(_candidates(given, preferred, met), values | most).all()
        spend(sum(_STEPS_PER_ROW + len(row[-1]) // 40 for row in rows), "choosing a comparison")
        return [Candidate._make((*row[:-1], _contents(row[-1]))) for row in rows]

    yield tier((True,) * len(preferred))
    if preferred:
        others = map(tuple, session.execute(_tiers(given, preferred), values))
        yield from (tier(met) for met in sorted(others, reverse=True) if not all(met))


def get_workload(session: Session, workload_id: str) -> WorkloadFields | None:
    return get_workloads(session, [workload_id]).get(workload_id)


_SIZE = json_bytes(WorkloadRow.fields)
_SMALL_WORKLOADS = select(
    WorkloadRow.id, _SIZE.label("size"), case((_SIZE <= _SMALL_BYTES, WorkloadRow.fields))
).where(WorkloadRow.id == any_(bindparam("ids", type_=ARRAY(Text))))


def get_workloads(
    session: Session, workload_ids: Iterable[str], field: str | None = None
) -> dict[str, WorkloadFields]:
    """With `field`, only those that have it."""
    query = _SMALL_WORKLOADS
    if field:
        query = query.where(WorkloadRow.fields[field].as_string().is_not(None))
    rows = session.execute(query, {"ids": list(workload_ids)}).all()
    spend(sum(10 + row.size // _BYTES_PER_STEP for row in rows), "reading the workloads")
    found = {key: fields for key, _, fields in rows}
    if large := [key for key, fields in found.items() if fields is None]:
        rest = select(WorkloadRow.id, WorkloadRow.fields).where(among(WorkloadRow.id, large))
        found.update(session.execute(rest).all())
    return found


def workloads_with(
    session: Session, field: str, family: str, testbeds: Iterable[str]
) -> dict[str, WorkloadFields]:
    """Those that have the field, and measurements in the family on one of the testbeds."""
    measured = select(ComparisonRow.workload_id).where(
        ComparisonRow.family == family, among(ComparisonRow.testbed_id, testbeds)
    )
    # In two steps, or else the planner may parse the workloads of every other testbed too.
    ids = session.scalars(measured.distinct().limit(_affordable_rows())).all()
    foresee(_STEPS_PER_ROW * len(ids), "reading the workloads")
    return get_workloads(session, ids, field)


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


@cache
def _summaries(filters: tuple[str, ...]) -> Executable:
    """Each with the bytes up to it. Past `bytes` a row has no text, so it takes no memory."""
    columns = MeasurementRow.__table__.c
    lists = (columns[name] == any_(bindparam(name, type_=ARRAY(Text))) for name in filters)
    found = (
        select(MeasurementRow.number, cast(MeasurementRow.summary, Text).label("text"))
        .where(*lists, ~MeasurementRow.withdrawn)
        .limit(bindparam("most"))
        .subquery()
    )
    total = func.sum(func.octet_length(found.c.text)).over(order_by=found.c.number)
    text = case((total <= bindparam("bytes", type_=BigInteger), found.c.text))
    return select(text.label("text"), total.label("total")).order_by(found.c.number)


def measurements_under(
    session: Session,
    conditions: Iterable[Conditions | Candidate],
    operations: Collection[str] | None = None,
    cells: Collection[str] | None = None,
    schemes: Collection[str] | None = None,
) -> list[Summary]:
    """Oldest first."""
    filters = {"comparison_id": {each.id for each in conditions}}
    filters |= {
        name: set(values)
        for name, values in (("operation", operations), ("cell", cells), ("scheme", schemes))
        if values is not None
    }
    values = {name: list(own) for name, own in filters.items()}
    limits = {"most": _affordable_rows(), "bytes": steps_left() * _BYTES_PER_STEP}
    rows = session.execute(_summaries(tuple(filters)), values | limits).all()
    size = int(rows[-1].total) if rows else 0
    steps = max(-(-size // _BYTES_PER_STEP), _STEPS_PER_ROW * len(rows))
    spend(steps, "reading measurements")
    return [_summary(row.text) for row in rows]


def places_of(
    session: Session, result_id: str, testbeds: Iterable[str], named: str | None
) -> list[tuple[Conditions, Summary]]:
    """A measurement, or those of a cell on the testbeds: measured ones first, and of those the
    newest. A measurement's id names its testbed, which must be the `named` one if there is one."""
    of_cell = (MeasurementRow.cell == result_id) & among(ComparisonRow.testbed_id, testbeds)
    query = (
        select(MeasurementRow.summary)
        .join_from(MeasurementRow, ComparisonRow)
        .join_from(ComparisonRow, TestbedRow)
        .join_from(ComparisonRow, RevisionRow)
        .where((MeasurementRow.id == result_id) | of_cell)
        .where(ComparisonRow.testbed_id == named if named else true(), ~MeasurementRow.withdrawn)
        .order_by(ComparisonRow.source != "measured", RevisionRow.created_at.desc())
        .order_by(TestbedRow.created_at, MeasurementRow.number.desc())
        .limit(_affordable_rows() // 3 + 1)
    )
    found = session.scalars(query).all()
    spend(3 * _STEPS_PER_ROW * len(found), "reading measurements")
    workloads = get_workloads(session, {summary["workload_id"] for summary in found})
    return [
        (
            Conditions.model_validate(summary | {"workload": workloads[summary["workload_id"]]}),
            Summary.model_validate(summary),
        )
        for summary in found
    ]


def _any_of(column: ColumnElement[str]) -> ColumnElement[Any]:
    """As an array, which is looked up in an index. A join may read all rows of other uploads."""
    return any_(func.array(select(column).distinct().scalar_subquery()))


@cache
def _available() -> Select[Any]:
    axes = ("security", "arithmetic", "sharing")
    columns = (CONDITION_COLUMNS[name] for name in (*axes, "workload_id", "revision"))
    here = select(*columns).where(*_equal(["family", "testbed"]), *_filters([])).cte()
    workloads = (
        select(func.json_build_object("id", WorkloadRow.id, "label", WorkloadRow.label))
        .where(WorkloadRow.id == _any_of(here.c.workload_id))
        .order_by(WorkloadRow.size, WorkloadRow.label)
        .limit(MAX_WORKLOADS_OFFERED)
    )
    revisions = (
        select(RevisionRow.id)
        .where(RevisionRow.id == _any_of(here.c.revision_id))
        .order_by(RevisionRow.created_at.desc())
        .limit(MAX_REVISIONS_OFFERED)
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
