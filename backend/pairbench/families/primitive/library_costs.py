"""An outside library's building blocks as tables of costs."""

from typing import Any

from pairbench.common import InputError, group_by, join_words, resolve
from pairbench.comparisons.libraries.gaps import sweep_of
from pairbench.comparisons.libraries.selection import fullest, offered_figures, staleness_of
from pairbench.comparisons.queries import TestbedQuery
from pairbench.comparisons.resolver import QueryResolver
from pairbench.families.primitive.block_times import BlockConditions
from pairbench.families.primitive.family import PRIMITIVE, SCHEME
from pairbench.model import Arithmetic, Catalog, Measurement
from pairbench.model.adapters import Adapter
from pairbench.model.library_cells import LibraryCell
from pairbench.planning.blocks import BATCHES
from pairbench.planning.cost_model import REQUIRED, CurveCosts
from pairbench.planning.gaps import at_effort, gaps_among
from pairbench.planning.sweeps import Sweep

# It has products of pairings and sums of multiples, as libraries do. The tables that it would use
# are absent from the costs, so making one is free and using one gains nothing.
COST_MODEL: Arithmetic = "reference"
_HOW = (
    "It has no tables, so each multiple of a fixed base costs a whole multiplication. Pairings are "
    "multiplied in one product, and other sums of multiples take its own routine."
)


def pricing_adapter(catalog: Catalog, name: str) -> Adapter:
    """The library of this name, if it has the blocks that every estimate needs."""
    adapter = catalog.adapters[resolve(name, catalog.adapters, "library", "implementation")]
    blocks = adapter.schemes[SCHEME].blocks if SCHEME in adapter.schemes else []
    if lacking := [block for block in REQUIRED if block not in blocks]:
        raise InputError(
            f"{adapter.name} lacks the building blocks {join_words(lacking)}, so it cannot price "
            "a scheme. Choose another.",
            "implementation",
        )
    return adapter


def _batch(figure: Measurement) -> int:
    return int(str(figure.workload["batch"]))


def _whole_tables(figures: list[Measurement]) -> list[Measurement]:
    """Keeps the curves that are measured at all of `BATCHES`, as `to_costs` does."""
    tables = group_by(figures, lambda m: (m.testbed, m.revision, m.scheme_digest, m.curve)).values()
    return [m for own in tables if set(BATCHES) <= set(map(_batch, own)) for m in own]


def _costs(curve: str, figures: list[Measurement]) -> CurveCosts:
    by_block = group_by(figures, lambda m: m.operation).items()
    blocks = {block: {_batch(m): float(m.time_ns) for m in own} for block, own in by_block}
    return CurveCosts(curve=curve, arithmetic=COST_MODEL, unit="ns", blocks=blocks)


def library_prices(
    resolver: QueryResolver, query: TestbedQuery, adapter: Adapter, security: str
) -> dict[str, Any]:
    """The library's costs on its curves of the band, with their conditions, notes and sweeps."""
    catalog = resolver.catalog
    bands = {key: catalog.all_curves[key].security for key in adapter.curves}
    if not (curves := [key for key, band in bands.items() if band == security]):
        own = join_words(sorted(set(bands.values())))
        raise InputError(f"{adapter.name} has no curve in this band, only in {own}.", "security")

    def sweep(keys: list[str]) -> Sweep | None:
        scheme, batches = catalog.schemes[SCHEME], [{"batch": batch} for batch in BATCHES]
        cells = [
            LibraryCell.of(adapter, scheme, catalog.all_curves[key], PRIMITIVE.workload({**batch}))
            for key in keys
            for batch in batches
        ]
        return sweep_of(cells) if cells else None

    offered = offered_figures(resolver, query, [PRIMITIVE.id])
    wanted = [m for m in offered if m.implementation == adapter.id and m.curve in curves]
    figures = fullest(resolver, query, _whole_tables(wanted))
    by_curve, staleness = group_by(figures, lambda m: m.curve), staleness_of(resolver, figures)
    notes = [f"These are the prices of {adapter.name} {m.implementation_version}." for m in figures]
    blocks = adapter.schemes[SCHEME]
    on_blocks = (
        text for key in by_curve for text in blocks.remarks_on(key, blocks.blocks, caveat=True)
    )
    caveats = dict.fromkeys(filter(None, [adapter.caveat, *on_blocks]))
    return dict(
        staleness,
        conditions=BlockConditions.model_validate(figures[0], from_attributes=True)
        if figures
        else BlockConditions(**resolver.testbed_without_figures(query), revision=None),
        costs=[_costs(key, by_curve[key]) for key in curves if key in by_curve],
        notes=[notes[0], _HOW, *caveats] if figures else [],
        renewing_sweep=at_effort(sweep(list(by_curve)), resolver.effort_of(figures))
        if staleness.stale
        else None,
        completing_sweep=sweep(gaps_among(curves, by_curve.__contains__, staleness.stale)),
    )
