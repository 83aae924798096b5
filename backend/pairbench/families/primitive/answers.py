"""Finding the building blocks that answer a question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_args

from pydantic import Field

from pairbench.common import one_of, resolve
from pairbench.common.numbers import Count
from pairbench.comparisons.coverage import needed_placements
from pairbench.comparisons.defaults import Requirements
from pairbench.comparisons.queries import TestbedQuery
from pairbench.comparisons.renewal import slots_of
from pairbench.comparisons.resolver import QueryResolver
from pairbench.comparisons.source import Search
from pairbench.families.primitive.block_times import (
    Axis,
    BlockColumn,
    BlockConditions,
    BuildingBlocks,
    rows_of,
)
from pairbench.families.primitive.family import PRIMITIVE, SCHEME
from pairbench.families.primitive.measured import BlockSetting, by_setting, sweep_for
from pairbench.families.primitive.published import published_for
from pairbench.families.primitive.workload import MAX_BATCH_ITEMS
from pairbench.model import Arithmetic, Measurement
from pairbench.model.curves import DEFAULT_CURVE
from pairbench.model.methods import DEFAULT_ARITHMETIC, AnyArithmetic
from pairbench.planning.blocks import BATCHES
from pairbench.planning.gaps import at_effort, gaps_among

T = TypeVar("T")


class BlockQuery(TestbedQuery):
    across: Annotated[Axis, one_of(get_args(Axis), "axis")] = Field(
        "batch", description="What the columns differ in. Its own parameter is then not used"
    )
    curve: str | None = Field(None, examples=["bls12-381"])
    arithmetic: AnyArithmetic | None = None
    batch: Count = Field(1, ge=1, le=MAX_BATCH_ITEMS)


@dataclass(frozen=True)
class FoundBlocks:
    resolver: QueryResolver
    conditions: BlockConditions
    measurements: list[Measurement]

    def coverage(self, wanted: list[BlockSetting]) -> dict[str, Any]:
        """An answer's conditions, staleness and sweeps, for the figures at these settings alone."""
        measured = by_setting(self.measurements)
        shown = [setting for setting in wanted if setting in measured]
        figures = [figure for setting in shown for figure in measured[setting].values()]
        # Each arithmetic has a revision of its own.
        revision = figures[-1].revision if figures else self.conditions.revision
        staleness = self.resolver.staleness(figures)
        return dict(
            staleness,
            conditions=self.conditions.model_copy(update={"revision": revision}),
            renewing_sweep=at_effort(sweep_for(shown), self.resolver.effort_of(figures))
            if staleness.stale
            else None,
            completing_sweep=sweep_for(gaps_among(wanted, measured.__contains__, staleness.stale)),
        )


def find_blocks(
    resolver: QueryResolver,
    query: TestbedQuery,
    curves: list[str],
    batches: Iterable[int],
    arithmetic: Arithmetic | None = None,
) -> FoundBlocks:
    """Reads from the testbed and the revision that have the most on these curves and batches.

    Shipped figures stand in only if they have one of the batches, under any `arithmetic` given.
    """
    shown = {PRIMITIVE.workload({"batch": batch}).id for batch in batches}
    spans = ("workload_id", "arithmetic", "security")
    scheme = resolver.catalog.schemes[SCHEME]
    needs = slots_of(lambda own, how: needed_placements(own, None, how), curves)
    requirements = Requirements(
        resolver.release, [scheme], curves, needs, spans, workloads_shown=shown or None
    )
    search = Search({"family": [PRIMITIVE.id]})
    selection = resolver.select(query, search, requirements)
    if selection and selection.first.source == "shipped":
        under = (each for each in selection.candidates if arithmetic in (None, each.arithmetic))
        if not any(not shown or each.workload_id in shown for each in under):
            own = resolver.selections(query, search, requirements)
            selection = next((best for best, *_ in own), None)
    if selection:
        workloads = resolver.source.workloads({each.workload_id for each in selection.candidates})
        measurements = [
            Measurement(**dict(m) | {"workload": workloads[m.workload_id]})
            for m in resolver.source.measurements(selection.candidates)
            if m.scheme_digest == selection.digests[SCHEME]
        ]
        return FoundBlocks(resolver, BlockConditions(**selection.first._asdict()), measurements)
    nowhere = BlockConditions(**resolver.testbed_without_figures(query), revision=None)
    return FoundBlocks(resolver, nowhere, [])


def block_times(resolver: QueryResolver, query: BlockQuery) -> BuildingBlocks:
    offered = [curve.id for curve in resolver.catalog.curves.values() if curve.pairing]
    curve = query.curve and resolve(query.curve, offered, "curve", "curve")
    wanted = [curve] if curve and query.across != "curve" else offered
    shown = BATCHES if query.across == "batch" else [query.batch]
    held = None if query.across == "arithmetic" else query.arithmetic
    found = find_blocks(resolver, query, wanted, shown, held)
    measured = by_setting(found.measurements)

    # Without a choice, the answer shows what is measured, and the usual defaults if those are.
    curves = [each for each in offered if any(s.curve == each for s in measured)]
    curve = curve or _default(DEFAULT_CURVE, curves)
    arithmetics = [s.arithmetic for s in measured if s.curve == curve]
    asked = BlockSetting(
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
    return BuildingBlocks(
        **found.coverage(needed),
        across=query.across,
        asked=BlockColumn(**asked._asdict()),
        columns=[BlockColumn(**setting._asdict()) for setting in settings],
        rows=rows_of(measured, settings),
        curves=offered,
        batches=batches,
        published=[p for c in dict.fromkeys(s.curve for s in settings) for p in published_for(c)],
        testbeds=list(resolver.testbeds.values()),
    )


def _default(usual: T, measured: Sequence[T]) -> T:
    return usual if usual in measured or not measured else measured[0]
