"""What a comparison still lacks, as sweeps that would measure it."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import BaseModel

from pairbench.catalog import Goal, Properties, Scheme
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.entries import Entry
from pairbench.sweep import MAX_WORKLOADS, Sweep
from pairbench.workloads import WorkloadRequest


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


def sweep_under(
    conditions: Conditions, scheme: str, variants: Iterable[str], curves: Iterable[str]
) -> Sweep:
    return Sweep(
        schemes=[scheme],
        variants=list(dict.fromkeys(variants)),
        curves=list(dict.fromkeys(curves)),
        arithmetic=[conditions.arithmetic],
        sharing=[conditions.sharing],
        workloads=[WorkloadRequest.model_validate(conditions.workload)],
    )


def completing_sweep(
    scheme: Scheme,
    entries: Sequence[Entry],
    conditions: Conditions,
    goal: Goal | None,
    curves: Sequence[str],
) -> Sweep | None:
    """Without a variant for the goal, or without a goal, a scheme needs every placement."""
    if goal and goal.variant in scheme.variants:
        names = [goal.variant, *goal.also_needs.get(conditions.arithmetic, [])]
        needed = [(name, placement) for name, placement in scheme.variants.items() if name in names]
    else:
        needed = [("all", placement) for placement in scheme.placements]
    measured = [(entry.cell.curve, entry.cell.placement) for entry in entries]
    gaps = [
        (name, curve)
        for name, placement in needed
        for curve in curves
        if (curve, placement) not in measured
    ]
    if not gaps:
        return None
    return sweep_under(conditions, scheme.id, (n for n, _ in gaps), (curve for _, curve in gaps))


def merge(sweeps: Iterable[Sweep | None]) -> Sweep | None:
    """The smallest grid that covers them all, up to a sweep's limit on workloads."""
    axes: dict[str, list[Any]] = {}
    for sweep in filter(None, sweeps):
        for name in ("schemes", "variants", "curves", "arithmetic", "sharing", "workloads"):
            axis = axes.setdefault(name, [])
            axis += [value for value in getattr(sweep, name) if value not in axis]
    if not axes:
        return None
    workloads = [dict(request) for request in axes["workloads"][:MAX_WORKLOADS]]
    return Sweep.model_validate(axes | {"workloads": workloads})
