"""The papers' figures and claims."""

from collections.abc import Collection, Iterable
from typing import Annotated, get_args

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from pairbench.api.comparisons import MEDIA_TYPES, CurrentInquiry, text_responses
from pairbench.api.parameters import Names, PlaceParameters
from pairbench.api.questions import Inquiry
from pairbench.api.scheduling import HEAVY
from pairbench.exports import RENDERERS, Format
from pairbench.fairness.defaults import Demand, Selection, Slot, configuration_of
from pairbench.fairness.staleness import Staleness
from pairbench.inputs import one_of
from pairbench.reproduction.documents import render
from pairbench.reproduction.papers import choose
from pairbench.reproduction.quantities import NamedCell
from pairbench.reproduction.readings import DEFAULT_EFFORT, CellFinder, Readings
from pairbench.reproduction.tables import PublishedTables, set_beside
from pairbench.reproduction.verdicts import Reproduction, judge
from pairbench.store.comparisons import Search, measurements_under
from pairbench.sweep import EFFORTS, Cell, EffortName

MAX_PLACES = 100
# The self-reported comparisons among which places are sought.
_MOST_UPLOADED = 1000

router = APIRouter(tags=["reproduction"], dependencies=[HEAVY])


class PaperParameters(PlaceParameters):
    only: Names = Field(
        [], description="Papers or claims, separated by commas", examples=[["abe-squared"]]
    )
    effort: Annotated[EffortName, one_of(EFFORTS, "effort")] = Field(
        DEFAULT_EFFORT, description="Of the sweeps in the answer"
    )


class ReproductionParameters(PaperParameters):
    format: Annotated[Format, one_of(get_args(Format), "format")] = "json"


class MeasuredPlace(BaseModel, frozen=True):
    testbed: str
    revision: str
    cell_count: int


class ReproductionAnswer(Reproduction, frozen=True):
    places: list[MeasuredPlace] = Field(
        description="Those with figures for these claims, on the testbeds that answers offer"
    )


def _selections(
    inquiry: Inquiry,
    query: PlaceParameters,
    cells: Collection[Cell],
    testbeds: Collection[str] | None = None,
    most: int | None = None,
) -> list[Selection]:
    """Each testbed and state of the code that has some of the cells, the default first."""
    slots: dict[tuple[str | None, ...], set[Slot]] = {}
    for cell in cells:
        key = cell.scheme.id, cell.workload.id, cell.arithmetic, cell.sharing
        slot = cell.curve.id, configuration_of(cell.placement, cell.parameters)
        slots.setdefault(key, set()).add(slot)
    demand = Demand(
        inquiry.present,
        list({cell.scheme.id: cell.scheme for cell in cells}.values()),
        curves=(),
        needed=lambda s, c: slots.get((s.id, c.workload_id, c.arithmetic, c.sharing), ()),
        spans=("family", "workload_id", "arithmetic", "sharing", "security"),
    )
    search = Search(
        {"workload_id": {cell.workload.id for cell in cells}}
        | ({"testbed": set(testbeds)} if testbeds is not None else {}),
        most=most,
    )
    return next(inquiry.selections(query, search, demand), [])


def _readings(inquiry: Inquiry, query: PaperParameters, names: Iterable[NamedCell]) -> Readings:
    finder, names = CellFinder(inquiry.catalog), list(names)
    found = _selections(inquiry, query, finder.distinct(names))
    if not found:
        named = inquiry.place(query.testbed, None).get("testbed", "")
        return Readings(finder, inquiry.testbeds.get(named), [], Staleness())
    selection = found[0]
    if selection.staleness.stale:
        finder = CellFinder(inquiry.catalog.at_versions(selection.digests))
    cells = [cell.id for cell in finder.distinct(names)]
    measurements = measurements_under(inquiry.session, selection.candidates, cells=cells)
    testbed = inquiry.testbeds[selection.first.testbed]
    return Readings(finder, testbed, measurements, selection.staleness)


def _places(inquiry: Inquiry, cells: Collection[Cell]) -> list[MeasuredPlace]:
    measured = {key for key, testbed in inquiry.testbeds.items() if testbed.source == "measured"}
    found = _selections(inquiry, PlaceParameters(), cells, measured)
    if uploaded := inquiry.testbeds.keys() - measured:
        found += _selections(inquiry, PlaceParameters(), cells, uploaded, _MOST_UPLOADED)
    return [
        MeasuredPlace(
            testbed=selection.first.testbed,
            revision=min(each.revision for each in selection.candidates),
            cell_count=selection.coverage.needed_cells,
        )
        for selection in found[:MAX_PLACES]
    ]


@router.get(
    "/reproduction", response_model=ReproductionAnswer, responses=text_responses(*RENDERERS)
)
def get_reproduction(
    query: Annotated[ReproductionParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """The papers' claims, each with a verdict from the measurements of one testbed."""
    papers = choose(query.only, "only")
    names = [cell for paper in papers for cell in paper.claim_cells()]
    readings = _readings(inquiry, query, names)
    report = judge(papers, readings, query.effort)
    if query.format != "json":
        return Response(render(report, query.format), media_type=MEDIA_TYPES[query.format])
    places = _places(inquiry, CellFinder(inquiry.catalog).distinct(names))
    answer = ReproductionAnswer(**dict(report), places=places)
    return Response(answer.model_dump_json(), media_type=MEDIA_TYPES["json"])


@router.get("/reproduction/tables")
def get_published_tables(
    query: Annotated[PaperParameters, Query()], inquiry: CurrentInquiry
) -> PublishedTables:
    """The papers' tables as published, with our figure beside each one that is measured."""
    papers = choose(query.only, "only")
    names = (cell for p in papers for table in p.tables for cell in p.table_cells(table))
    return set_beside(papers, _readings(inquiry, query, names), query.effort)
