"""Finding the measurements that the papers' claims and tables are compared with."""

from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import BaseModel, Field

from pairbench.common import one_of
from pairbench.comparisons.defaults import Requirements, Selection, Slot, configuration_of
from pairbench.comparisons.queries import Names, TestbedQuery
from pairbench.comparisons.resolver import QueryResolver
from pairbench.comparisons.source import Search
from pairbench.comparisons.staleness import Staleness
from pairbench.model import EFFORTS, Cell, EffortName
from pairbench.planning.gaps import NamedCell
from pairbench.reproduction.measured import DEFAULT_EFFORT, CellFinder, MeasuredFigures
from pairbench.reproduction.papers import choose
from pairbench.reproduction.tables import PublishedTables, compare_with_published
from pairbench.reproduction.verdicts import Reproduction, judge

MAX_PLACES = 100
# The self-reported comparisons among which places are sought.
_MOST_UPLOADED = 1000


class PaperQuery(TestbedQuery):
    only: Names = Field(
        [], description="Papers or claims, separated by commas", examples=[["abe-squared"]]
    )
    effort: Annotated[EffortName, one_of(EFFORTS, "effort")] = Field(
        DEFAULT_EFFORT, description="Of the sweeps in the answer"
    )


class MeasuredPlace(BaseModel, frozen=True):
    testbed: str
    revision: str
    cell_count: int


class ReproductionAnswer(Reproduction, frozen=True):
    places: list[MeasuredPlace] = Field(
        description="Those with figures for these claims, on the testbeds that answers offer"
    )


def _search_for(resolver: QueryResolver, cells: Collection[Cell]) -> tuple[Search, Requirements]:
    slots: dict[tuple[str | None, ...], set[Slot]] = {}
    for cell in cells:
        key = cell.scheme.id, cell.workload.id, cell.arithmetic, cell.sharing
        slot = cell.curve.id, configuration_of(cell.placement, cell.parameters)
        slots.setdefault(key, set()).add(slot)
    requirements = Requirements(
        resolver.release,
        list({cell.scheme.id: cell.scheme for cell in cells}.values()),
        curves=(),
        needed=lambda s, c: slots.get((s.id, c.workload_id, c.arithmetic, c.sharing), ()),
        spans=("family", "workload_id", "arithmetic", "sharing", "security"),
    )
    return Search({"workload_id": {cell.workload.id for cell in cells}}), requirements


def _selections(
    resolver: QueryResolver, cells: Collection[Cell], testbeds: set[str], most: int | None = None
) -> list[Selection]:
    """Finds each of the testbeds and its revisions that has some of the cells, the best first."""
    search, requirements = _search_for(resolver, cells)
    there = Search({**search.given, "testbed": testbeds}, most=most)
    return next(resolver.selections(TestbedQuery(), there, requirements), [])


def _measured_figures(
    resolver: QueryResolver, query: PaperQuery, names: Iterable[NamedCell]
) -> MeasuredFigures:
    finder, names = CellFinder(resolver.catalog), list(names)
    selection = resolver.select(query, *_search_for(resolver, finder.distinct(names)))
    if not selection:
        named = resolver.named(query).get("testbed", "")
        return MeasuredFigures(finder, resolver.testbeds.get(named), [], Staleness())
    if selection.staleness.stale:
        finder = CellFinder(resolver.catalog.at_versions(selection.digests))
    cells = [cell.id for cell in finder.distinct(names)]
    measurements = resolver.source.measurements(selection.candidates, cell=cells)
    testbed = resolver.testbed(selection.first.testbed)
    effort = resolver.effort_of(measurements) if selection.staleness.stale else None
    return MeasuredFigures(finder, testbed, measurements, selection.staleness, effort)


def measured_places(resolver: QueryResolver, query: PaperQuery) -> list[MeasuredPlace]:
    """Lists the testbeds and revisions that have figures for these claims."""
    names = (cell for paper in choose(query.only, "only") for cell in paper.claim_cells())
    cells = CellFinder(resolver.catalog).distinct(names)
    measured = {key for key, testbed in resolver.testbeds.items() if testbed.source == "measured"}
    found = _selections(resolver, cells, measured)
    if uploaded := resolver.testbeds.keys() - measured:
        found += _selections(resolver, cells, uploaded, _MOST_UPLOADED)
    return [
        MeasuredPlace(
            testbed=selection.first.testbed,
            revision=min(each.revision for each in selection.candidates),
            cell_count=selection.coverage.needed_cells,
        )
        for selection in found[:MAX_PLACES]
    ]


def reproduction(resolver: QueryResolver, query: PaperQuery) -> Reproduction:
    papers = choose(query.only, "only")
    names = (cell for paper in papers for cell in paper.claim_cells())
    return judge(papers, _measured_figures(resolver, query, names), query.effort)


def published_tables(resolver: QueryResolver, query: PaperQuery) -> PublishedTables:
    papers = choose(query.only, "only")
    names = (cell for p in papers for table in p.tables for cell in p.table_cells(table))
    return compare_with_published(papers, _measured_figures(resolver, query, names), query.effort)
