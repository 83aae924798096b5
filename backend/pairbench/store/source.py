"""PostgreSQL as a source of measurements for comparisons."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Executable,
    Text,
    any_,
    bindparam,
    case,
    cast,
    exists,
    func,
    select,
)
from sqlalchemy.orm import Session

from pairbench.common import spend
from pairbench.common.metering import foresee, steps_left
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.defaults import Contents, StoredComparison, read_contents
from pairbench.comparisons.provenance import TestbedNoise
from pairbench.comparisons.source import MeasurementSource, Search
from pairbench.model import EffortName, Measurement, Summary, WorkloadFields
from pairbench.model.methods import OWN_IMPLEMENTATION
from pairbench.model.results import Samples
from pairbench.planning.gaps import highest
from pairbench.store.models.jobs import JobRow
from pairbench.store.models.results import (
    ComparisonRow,
    MeasurementRow,
    RevisionRow,
    RoundRow,
    TestbedRow,
    WorkloadRow,
)
from pairbench.store.pages import json_bytes
from pairbench.store.rounds import among, is_withdrawn, pay_for_rounds, rounds_of
from pairbench.store.testbeds import offered_testbeds

# To read a row and to rank what it holds. A longer text costs more.
_STEPS_PER_ROW = 60
_BYTES_PER_STEP = 20
# A workload up to this size is read without asking for its size first.
_SMALL_BYTES = 500

# Every search for comparisons of schemes has this, which keeps libraries out of them.
IS_OURS = ComparisonRow.implementation == OWN_IMPLEMENTATION
CONDITION_COLUMNS = {
    "implementation": ComparisonRow.implementation,
    "family": ComparisonRow.family,
    "testbed": ComparisonRow.testbed_id,
    "revision": ComparisonRow.revision_id,
    "workload_id": ComparisonRow.workload_id,
    "arithmetic": ComparisonRow.arithmetic,
    "sharing": ComparisonRow.sharing,
    "security": ComparisonRow.security,
    "source": ComparisonRow.source,
}


@lru_cache(maxsize=4096)
def _contents(text: str) -> Contents:
    return read_contents(json.loads(text))


def _filters(given: Iterable[str]) -> list[ColumnElement[bool]]:
    """Requires each field to have one of the values of the parameter of its name."""
    lists = (CONDITION_COLUMNS[name] == any_(bindparam(name, type_=ARRAY(Text))) for name in given)
    return [*lists, IS_OURS, ComparisonRow.measurement_count > 0]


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
    conditions = (CONDITION_COLUMNS[name] for name in StoredComparison._fields[1:-2])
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
    """One row more than the request can pay for, so that it is refused and never cut short."""
    return min(steps_left() // _STEPS_PER_ROW + 1, 2**31 - 1)


_SIZE = json_bytes(WorkloadRow.fields)
_SMALL_WORKLOADS = select(
    WorkloadRow.id, _SIZE.label("size"), case((_SIZE <= _SMALL_BYTES, WorkloadRow.fields))
).where(WorkloadRow.id == any_(bindparam("ids", type_=ARRAY(Text))))


@lru_cache(maxsize=4096)
def _summary(text: str) -> Summary:
    """Parses a summary, through a cache that is keyed by the whole text and so is never stale."""
    return Summary.model_validate_json(text)


@cache
def _summaries(filters: tuple[str, ...]) -> Executable:
    """Selects summaries with a running total of bytes. Past `bytes`, a row has no text."""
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


@cache
def _efforts(filters: tuple[str, ...]) -> Executable:
    columns = MeasurementRow.__table__.c
    lists = (columns[name] == any_(bindparam(name, type_=ARRAY(Text))) for name in filters)
    # As arrays, so that each step goes through an index, whatever the planner guesses.
    measurements = func.array(select(MeasurementRow.id).where(*lists).scalar_subquery())
    jobs = select(RoundRow.job_id).where(RoundRow.measurement_id == any_(measurements)).distinct()
    made_them = JobRow.id == any_(func.array(jobs.scalar_subquery()))
    return select(JobRow.effort).where(made_them, ~is_withdrawn("job", JobRow.id)).distinct()


@dataclass(frozen=True)
class DatabaseSource(MeasurementSource):
    session: Session

    def testbeds(self, only: str | None = None) -> list[TestbedNoise]:
        return offered_testbeds(self.session, only)

    def testbed_ids(self) -> list[str]:
        ids = self.session.scalars(select(TestbedRow.id).limit(steps_left() // 5 + 1)).all()
        spend(5 * len(ids), "looking through the testbeds")
        return list(ids)

    def has_revision(self, revision: str, testbeds: Collection[str] | None = None) -> bool:
        there = exists().where(ComparisonRow.revision_id == revision, IS_OURS)
        if testbeds is not None:
            there = there.where(among(ComparisonRow.testbed_id, testbeds))
        return bool(self.session.scalar(select(there)))

    def has_measured(self, schemes: Collection[str]) -> bool:
        query = select(MeasurementRow.id).join(ComparisonRow).filter_by(source="measured")
        standing = query.where(among(MeasurementRow.scheme, schemes), ~MeasurementRow.withdrawn)
        return self.session.scalar(standing.where(IS_OURS).limit(1)) is not None

    def comparisons(self, search: Search) -> Iterator[list[StoredComparison]]:
        given = tuple(search.given)
        preferred = tuple(name for name in search.preferred if name not in given)
        values: dict[str, object] = {name: list(own) for name, own in search.given.items()}
        values |= {f"preferred_{name}": search.preferred[name] for name in preferred}

        def tier(met: tuple[bool, ...]) -> list[StoredComparison]:
            most = {"most": search.most or _affordable_rows()}
            rows = self.session.execute(_candidates(given, preferred, met), values | most).all()
            spend(sum(_STEPS_PER_ROW + len(row[-1]) // 40 for row in rows), "choosing a comparison")
            return [StoredComparison._make((*row[:-1], _contents(row[-1]))) for row in rows]

        yield tier((True,) * len(preferred))
        if preferred:
            others = map(tuple, self.session.execute(_tiers(given, preferred), values))
            yield from (tier(met) for met in sorted(others, reverse=True) if not all(met))

    def workloads(self, ids: Iterable[str], field: str | None = None) -> dict[str, WorkloadFields]:
        """Reads workloads by id. With `field`, it leaves out those that lack it."""
        query = _SMALL_WORKLOADS
        if field:
            query = query.where(WorkloadRow.fields[field].as_string().is_not(None))
        rows = self.session.execute(query, {"ids": list(ids)}).all()
        spend(sum(10 + row.size // _BYTES_PER_STEP for row in rows), "reading the workloads")
        found = {key: fields for key, _, fields in rows}
        if large := [key for key, fields in found.items() if fields is None]:
            rest = select(WorkloadRow.id, WorkloadRow.fields).where(among(WorkloadRow.id, large))
            found.update(self.session.execute(rest).all())
        return found

    def workloads_with(
        self, field: str, family: str, testbeds: Collection[str]
    ) -> dict[str, WorkloadFields]:
        measured = select(ComparisonRow.workload_id).where(
            ComparisonRow.family == family, among(ComparisonRow.testbed_id, testbeds), IS_OURS
        )
        # In two steps, or else the planner may parse the workloads of every other testbed too.
        ids = self.session.scalars(measured.distinct().limit(_affordable_rows())).all()
        foresee(_STEPS_PER_ROW * len(ids), "reading the workloads")
        return self.workloads(ids, field)

    def measurements(
        self, under: Iterable[Conditions | StoredComparison], **filters: Collection[str]
    ) -> list[Summary]:
        return self._read_summaries(**filters, comparison_id={each.id for each in under})

    def library_measurements(self, family: str, testbeds: Collection[str]) -> list[Measurement]:
        query = select(ComparisonRow.id).where(
            ComparisonRow.family == family, among(ComparisonRow.testbed_id, testbeds), ~IS_OURS
        )
        ids = self.session.scalars(query.limit(_affordable_rows())).all()
        spend(_STEPS_PER_ROW * len(ids), "reading measurements")
        found = self._read_summaries(comparison_id=ids)
        workloads = self.workloads({each.workload_id for each in found})
        return [Measurement(**dict(each), workload=workloads[each.workload_id]) for each in found]

    def _read_summaries(self, **filters: Collection[str]) -> list[Summary]:
        values = {name: list(own) for name, own in filters.items()}
        limits = {"most": _affordable_rows(), "bytes": steps_left() * _BYTES_PER_STEP}
        rows = self.session.execute(_summaries(tuple(values)), values | limits).all()
        size = int(rows[-1].total) if rows else 0
        steps = max(-(-size // _BYTES_PER_STEP), _STEPS_PER_ROW * len(rows))
        spend(steps, "reading measurements")
        return [_summary(row.text) for row in rows]

    def highest_effort(self, **filters: Collection[str]) -> EffortName | None:
        values = {name: list(own) for name, own in filters.items()}
        return highest(self.session.scalars(_efforts(tuple(values)), values))

    def find(self, key: str, testbeds: Collection[str]) -> list[tuple[Conditions, Summary]]:
        of_cell = (MeasurementRow.cell == key) & among(ComparisonRow.testbed_id, testbeds)
        query = (
            select(MeasurementRow.summary)
            .join_from(MeasurementRow, ComparisonRow)
            .join_from(ComparisonRow, TestbedRow)
            .join_from(ComparisonRow, RevisionRow)
            .where((MeasurementRow.id == key) | of_cell)
            .where(~MeasurementRow.withdrawn, IS_OURS)
            .order_by(ComparisonRow.source != "measured", ComparisonRow.source == "shipped")
            .order_by(RevisionRow.created_at.desc())
            .order_by(TestbedRow.created_at, MeasurementRow.number.desc())
            .limit(_affordable_rows() // 3 + 1)
        )
        found = self.session.scalars(query).all()
        spend(3 * _STEPS_PER_ROW * len(found), "reading measurements")
        workloads = self.workloads({summary["workload_id"] for summary in found})
        return [
            (
                Conditions.model_validate(
                    summary | {"workload": workloads[summary["workload_id"]]}
                ),
                Summary.model_validate(summary),
            )
            for summary in found
        ]

    def rounds(self, measurement_ids: Collection[str]) -> dict[str, list[Samples]]:
        pay_for_rounds(self.session, measurement_ids)
        return rounds_of(self.session, measurement_ids)
