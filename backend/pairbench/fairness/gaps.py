"""What a comparison still lacks, as sweeps that would measure it."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import BaseModel

from pairbench.catalog import Arithmetic, Catalog, Goal, Placement, Properties, Scheme
from pairbench.cells import Cell
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.entries import Entry
from pairbench.metering import spend
from pairbench.results import Summary
from pairbench.sweep import DEFAULT_SHARING, MAX_WORKLOADS, Sweep
from pairbench.workloads import text_length

# A grid that covers the gaps may have other cells too, and none of those must stop it.
_AS_A_GRID: dict[str, Any] = {"skip_past_limits": True}
_STEPS_PER_CELL, _STEPS_PER_SWEEP = 20, 60
_FINDING_GAPS = "finding what is not measured"


class Missing(BaseModel, frozen=True):
    """A scheme of the catalog that has no data here."""

    scheme: str
    name: str
    properties: Properties
    completing_sweep: Sweep

    @staticmethod
    def of(scheme: Scheme, sweep: Sweep) -> "Missing":
        return Missing(
            scheme=scheme.id, name=scheme.name, properties=scheme.properties, completing_sweep=sweep
        )


class Declined(BaseModel, frozen=True):
    """A scheme of the catalog that cannot be measured here."""

    scheme: str
    name: str
    properties: Properties
    reason: str

    @staticmethod
    def of(scheme: Scheme, reason: str) -> "Declined":
        return Declined(
            scheme=scheme.id, name=scheme.name, properties=scheme.properties, reason=reason
        )


def _obstacle(
    catalog: Catalog, scheme: Scheme, placement: Placement, conditions: Conditions, curve: str
) -> str | None:
    spend(_STEPS_PER_CELL, _FINDING_GAPS)
    method = conditions.arithmetic, conditions.sharing
    subject = scheme, scheme.default_parameters, placement, catalog.curves[curve], *method
    cell = Cell(*subject, conditions.canonical_workload)
    return cell.declined or cell.past_limit


def needed_placements(
    scheme: Scheme, goal: Goal | None, arithmetic: Arithmetic
) -> list[tuple[str, Placement]]:
    """Without a variant for the goal, or without a goal, a scheme needs every placement."""
    if goal and goal.variant in scheme.variants:
        names = [goal.variant, *goal.also_needs.get(arithmetic, [])]
        return [(name, placement) for name, placement in scheme.variants.items() if name in names]
    return [("all", placement) for placement in scheme.placements]


def _omitted(
    catalog: Catalog, scheme: Scheme, conditions: Conditions, goal: Goal | None
) -> str | None:
    read = {*goal.weights, goal.size_of} if goal else set()
    optional = (
        o for o in catalog.families[scheme.family].operations if o.optional and o.id in read
    )
    reasons = (
        conditions.canonical_workload.omits(o, scheme, conditions.arithmetic) for o in optional
    )
    return next(filter(None, reasons), None)


def why_declined(
    catalog: Catalog,
    scheme: Scheme,
    conditions: Conditions,
    goal: Goal | None,
    curves: Sequence[str],
) -> str | None:
    """Why no sweep could give the scheme a figure for the goal on any of the curves."""
    obstacles = [
        _obstacle(catalog, scheme, placement, conditions, curve)
        for curve in sorted(curves, key=lambda curve: not scheme.runs_on(catalog.curves[curve]))
        for _, placement in needed_placements(scheme, goal, conditions.arithmetic)
    ]
    everywhere = obstacles[0] if obstacles and all(obstacles) else None
    return _omitted(catalog, scheme, conditions, goal) or everywhere


def sweep_under(
    conditions: Conditions, scheme: str, variants: Iterable[str], curves: Iterable[str]
) -> Sweep:
    # An answer has the workload once more in each of its sweeps.
    spend(_STEPS_PER_SWEEP + text_length(conditions.workload) // 25, _FINDING_GAPS)
    return Sweep(
        schemes=[scheme],
        variants=list(dict.fromkeys(variants)),
        curves=list(dict.fromkeys(curves)),
        arithmetic=[conditions.arithmetic],
        sharing=[conditions.sharing or DEFAULT_SHARING],
        workloads=[conditions.workload],
        **_AS_A_GRID,
    )


def sweep_of_cell(scheme: Scheme, conditions: Conditions, cell: Summary) -> Sweep:
    sweep = sweep_under(conditions, scheme.id, [scheme.name_of(cell.placement)], [cell.curve])
    return sweep.model_copy(update={"parameters": {k: [v] for k, v in cell.parameters.items()}})


def completing_sweep(
    catalog: Catalog,
    scheme: Scheme,
    entries: Sequence[Entry],
    conditions: Conditions,
    goal: Goal | None,
    curves: Sequence[str],
) -> Sweep | None:
    """None if all that the goal needs is measured, or cannot be."""
    defaults = scheme.default_parameters
    measured: dict[str, list[Placement]] = {curve: [] for curve in curves}
    for cell in (entry.cell for entry in entries if entry.cell.parameters == defaults):
        measured.setdefault(cell.curve, []).append(cell.placement)
    gaps = [
        (name, curve)
        for name, placement in needed_placements(scheme, goal, conditions.arithmetic)
        for curve in curves
        if placement not in measured[curve]
        and not _obstacle(catalog, scheme, placement, conditions, curve)
    ]
    if not gaps or _omitted(catalog, scheme, conditions, goal):
        return None
    return sweep_under(conditions, scheme.id, (n for n, _ in gaps), (curve for _, curve in gaps))


def merge(sweeps: Iterable[Sweep | None]) -> Sweep | None:
    """The smallest grid that covers them all, up to a sweep's limit on workloads."""
    axes: dict[str, list[Any]] = {}
    parameters: dict[str, list[Any]] = {}
    for sweep in filter(None, sweeps):
        for name, values in sweep.parameters.items():
            parameters[name] = list(dict.fromkeys([*parameters.get(name, []), *values]))
        for name in ("schemes", "variants", "curves", "arithmetic", "sharing", "workloads"):
            axis = axes.setdefault(name, [])
            axis += [value for value in getattr(sweep, name) if value not in axis]
    if not axes:
        return None
    return Sweep.model_validate(
        axes
        | {"workloads": axes["workloads"][:MAX_WORKLOADS], "parameters": parameters}
        | _AS_A_GRID
    )
