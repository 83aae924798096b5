"""Finding what else there is to compare."""

from collections.abc import Collection
from functools import cache
from typing import Any

from sqlalchemy import ARRAY, ColumnElement, Select, Text, any_, bindparam, func, select
from sqlalchemy.orm import Session

from pairbench.comparisons.available import Available
from pairbench.comparisons.conditions import Conditions
from pairbench.store.models.results import ComparisonRow, RevisionRow, WorkloadRow
from pairbench.store.source import CONDITION_COLUMNS, IS_OURS

MAX_WORKLOADS_OFFERED = 500
MAX_REVISIONS_OFFERED = 500


def _any_of(column: ColumnElement[str], *filters: ColumnElement[bool]) -> ColumnElement[Any]:
    """Matches any value of the column, through an index. A join may read other uploads' rows."""
    return any_(func.array(select(column).where(*filters).distinct().scalar_subquery()))


@cache
def _available() -> Select[Any]:
    axes = ("security", "arithmetic", "sharing")
    columns = (CONDITION_COLUMNS[name] for name in (*axes, "workload_id", "revision", "testbed"))
    equal = (
        ComparisonRow.family == bindparam("family"),
        ComparisonRow.testbed_id == any_(bindparam("testbeds", type_=ARRAY(Text))),
    )
    here = select(*columns).where(*equal, IS_OURS, ComparisonRow.measurement_count > 0).cte()
    workloads = (
        select(func.json_build_object("id", WorkloadRow.id, "label", WorkloadRow.label))
        .where(WorkloadRow.id == _any_of(here.c.workload_id))
        .order_by(WorkloadRow.size, WorkloadRow.label)
        .limit(MAX_WORKLOADS_OFFERED)
    )
    revisions = (
        select(RevisionRow.id)
        .where(
            RevisionRow.id == _any_of(here.c.revision_id, here.c.testbed_id == bindparam("testbed"))
        )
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


def list_available(
    session: Session, conditions: Conditions, testbeds: Collection[str]
) -> Available:
    here = {"family": conditions.family, "testbed": conditions.testbed, "testbeds": list(testbeds)}
    return Available.model_validate(session.execute(_available(), here).one()._asdict())
