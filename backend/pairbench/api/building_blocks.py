"""The building blocks that schemes are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar, get_args

from fastapi import APIRouter, Query, Response
from pydantic import Field

from pairbench.api.comparisons import MEDIA_TYPES, CurrentInquiry, text_responses
from pairbench.api.parameters import AnyUnit, PlaceParameters
from pairbench.api.questions import Inquiry
from pairbench.blocks.export import tabulate
from pairbench.blocks.measured import Setting, by_setting, completing_sweep, sweep_for
from pairbench.blocks.published import PublishedBlocks, published_for
from pairbench.blocks.table import Axis, BlockColumn, BlockConditions, BlockTable, rows_of
from pairbench.catalog import Arithmetic
from pairbench.catalog.families.primitive import BATCHES, FAMILY, MOST_BATCH, SCHEME
from pairbench.exports import RENDERERS, Format
from pairbench.fairness.defaults import Demand
from pairbench.fairness.gaps import needed_placements
from pairbench.fairness.provenance import TestbedNoise
from pairbench.fairness.renewal import slots_of
from pairbench.fairness.staleness import Renewable
from pairbench.inputs import one_of, resolve
from pairbench.results import Measurement
from pairbench.store.comparisons import Search, get_workloads, measurements_under
from pairbench.sweep import DEFAULT_ARITHMETIC, DEFAULT_CURVE, AnyArithmetic, Sweep
from pairbench.workloads import stored_workload

router = APIRouter(tags=["building blocks"], responses=text_responses(*RENDERERS))

Choice = TypeVar("Choice")


class BlockParameters(PlaceParameters):
    across: Annotated[Axis, one_of(get_args(Axis), "axis")] = Field(
        "batch", description="What the columns differ in. Its own parameter is then not used"
    )
    curve: str | None = Field(None, examples=["bls12-381"])
    arithmetic: AnyArithmetic | None = None
    batch: int = Field(1, ge=1, le=MOST_BATCH)
    format: Annotated[Format, one_of(get_args(Format), "format")] = "json"
    unit: AnyUnit = Field("us", description="Of times in a table. JSON has nanoseconds")
    per: Annotated[Literal["batch", "item"], one_of(("batch", "item"), "amount")] = Field(
        "batch", description="What a time in a table is of. JSON has both"
    )


class BuildingBlocks(BlockTable, frozen=True):
    """`curves`, `batches` and `testbeds` offer more."""

    published: list[PublishedBlocks]
    completing_sweep: Sweep | None
    curves: list[str]
    batches: list[int]
    testbeds: list[TestbedNoise]


@dataclass(frozen=True)
class Found:
    inquiry: Inquiry
    conditions: BlockConditions
    measurements: list[Measurement]

    def about(self, settings: Iterable[Setting]) -> tuple[BlockConditions, Renewable]:
        """Of the figures at these settings alone. Each arithmetic has a revision of its own."""
        measured = by_setting(self.measurements)
        shown = [setting for setting in settings if setting in measured]
        figures = [figure for setting in shown for figure in measured[setting].values()]
        if not figures:
            return self.conditions, Renewable()
        conditions = self.conditions.model_copy(update={"revision": figures[-1].revision})
        staleness = self.inquiry.staleness(figures)
        sweep = sweep_for(*zip(*shown, strict=True)) if staleness.stale else None
        return conditions, Renewable(**dict(staleness), renewing_sweep=sweep)


def find_blocks(
    inquiry: Inquiry, query: PlaceParameters, curves: list[str], batches: Iterable[int]
) -> Found:
    """From the testbed and the state of the code that have the most on these curves and batches."""
    shown = {stored_workload(FAMILY.id, {"batch": batch}).id for batch in batches}
    spans = ("workload_id", "arithmetic", "security")
    scheme = inquiry.catalog.schemes[SCHEME]
    needs = slots_of(lambda own, how: needed_placements(own, None, how), curves)
    demand = Demand(inquiry.present, [scheme], curves, needs, spans, workloads_shown=shown or None)
    for selection, *_ in inquiry.selections(query, Search({"family": [FAMILY.id]}), demand):
        session, candidates = inquiry.session, selection.candidates
        workloads = get_workloads(session, {each.workload_id for each in candidates})
        measurements = [
            Measurement(**dict(m), workload=workloads[m.workload_id])
            for m in measurements_under(session, candidates)
            if m.scheme_digest == selection.digests[SCHEME]
        ]
        return Found(inquiry, BlockConditions(**selection.first._asdict()), measurements)
    testbed, source = inquiry.unmeasured_place(query)
    return Found(inquiry, BlockConditions(testbed=testbed, revision=None, source=source), [])


def _answer(inquiry: Inquiry, query: BlockParameters) -> BuildingBlocks:
    offered = [curve.id for curve in inquiry.catalog.curves.values() if curve.pairing]
    curve = query.curve and resolve(query.curve, offered, "curve", "curve")
    wanted = [curve] if curve and query.across != "curve" else offered
    found = find_blocks(
        inquiry, query, wanted, BATCHES if query.across == "batch" else [query.batch]
    )
    measured = by_setting(found.measurements)

    # Without a choice, the answer shows what is measured, and the usual defaults if those are.
    curves = [each for each in offered if any(s.curve == each for s in measured)]
    curve = curve or _default(DEFAULT_CURVE, curves)
    arithmetics = [s.arithmetic for s in measured if s.curve == curve]
    asked = Setting(
        curve, query.arithmetic or _default(DEFAULT_ARITHMETIC, arithmetics), query.batch
    )
    batches = sorted({*BATCHES, *(setting.batch for setting in measured)})
    settings = {
        "batch": [asked._replace(batch=batch) for batch in batches],
        "curve": [asked._replace(curve=each) for each in offered],
        "arithmetic": [asked._replace(arithmetic=each) for each in get_args(Arithmetic)],
    }[query.across]
    # One more pairing is reckoned from a batch of 1.
    needed = [*settings, *(setting._replace(batch=1) for setting in settings)]
    conditions, renewal = found.about(needed)
    gaps = completing_sweep(measured, needed)
    return BuildingBlocks(
        **dict(renewal),
        conditions=conditions,
        across=query.across,
        asked=BlockColumn(**asked._asdict()),
        columns=[BlockColumn(**setting._asdict()) for setting in settings],
        rows=rows_of(measured, settings),
        published=[p for c in dict.fromkeys(s.curve for s in settings) for p in published_for(c)],
        completing_sweep=completing_sweep({}, needed) if gaps and renewal.stale else gaps,
        curves=offered,
        batches=batches,
        testbeds=list(inquiry.testbeds.values()),
    )


def _default(usual: Choice, measured: Sequence[Choice]) -> Choice:
    return usual if usual in measured or not measured else measured[0]


@router.get("/building-blocks", response_model=BuildingBlocks)
def get_building_blocks(
    query: Annotated[BlockParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """The time of each block on one testbed, with the published figures for the same curves."""
    answer = _answer(inquiry, query)
    if query.format == "json":
        text = answer.model_dump_json()
    else:
        text = RENDERERS[query.format](tabulate(inquiry.catalog, answer, query.per), query.unit)
    return Response(text, media_type=MEDIA_TYPES[query.format])
