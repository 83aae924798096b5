"""The cells that complete an answer, and the sweep that measures an earlier answer's anew."""

from collections.abc import Callable, Collection, Mapping

from pairbench.catalog import Arithmetic, Catalog, Placement, Scheme
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.defaults import Candidate, Selection, Slot, configuration_of
from pairbench.fairness.gaps import merge, sweep_under
from pairbench.fairness.staleness import Renewable
from pairbench.workloads import WorkloadFields

# Each with a name that a sweep takes as a variant.
NeededPlacements = Callable[[Scheme, Arithmetic], list[tuple[str, Placement]]]


def slots_of(
    needs: NeededPlacements, curves: Collection[str]
) -> Callable[[Scheme, Candidate], set[Slot]]:
    """Those placements on each of the curves, with the scheme's default parameters."""
    known: dict[tuple[str, Arithmetic], set[Slot]] = {}

    def slots(scheme: Scheme, candidate: Candidate) -> set[Slot]:
        if (key := (scheme.id, candidate.arithmetic)) not in known:
            placements = (placement for _, placement in needs(scheme, candidate.arithmetic))
            own = [configuration_of(each, scheme.default_parameters) for each in placements]
            known[key] = {(curve, each) for curve in curves for each in own}
        return known[key]

    return slots


def renew(
    catalog: Catalog,
    selection: Selection,
    workloads: Mapping[str, WorkloadFields],
    needs: NeededPlacements,
    curves: Collection[str],
) -> Renewable:
    """The sweep has the schemes and curves that the selection has, so it covers as much."""
    if not selection.staleness.stale:
        return Renewable()
    sweeps = []
    for candidate in selection.candidates:
        conditions = Conditions(**candidate._asdict(), workload=workloads[candidate.workload_id])
        for name, version in selection.digests.items():
            measured = {curve for curve, _ in candidate.contents.get(name, {}).get(version, ())}
            if own := [curve for curve in curves if curve in measured]:
                variants = (each for each, _ in needs(catalog.schemes[name], candidate.arithmetic))
                sweeps.append(sweep_under(conditions, name, variants, own))
    return Renewable(**dict(selection.staleness), renewing_sweep=merge(sweeps))
