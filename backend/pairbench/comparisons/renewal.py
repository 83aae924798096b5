"""The cells that complete an answer, and the sweep that measures an earlier answer's anew."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import NamedPlacements
from pairbench.comparisons.defaults import Selection, Slot, StoredComparison, configuration_of
from pairbench.comparisons.queries import TestbedQuery
from pairbench.comparisons.source import MeasurementSource
from pairbench.comparisons.staleness import Renewable, Staleness
from pairbench.model import Arithmetic, Catalog, Scheme, WorkloadFields
from pairbench.planning.gaps import at_effort, covering_sweep

NeededPlacements = Callable[[Scheme, Arithmetic], NamedPlacements]
Answer = TypeVar("Answer", bound=Staleness)


def slots_of(
    needs: NeededPlacements, curves: Collection[str]
) -> Callable[[Scheme, StoredComparison], set[Slot]]:
    """Lists the needed placements on each of the curves, with the scheme's default parameters."""
    known: dict[tuple[str, Arithmetic], set[Slot]] = {}

    def slots(scheme: Scheme, candidate: StoredComparison) -> set[Slot]:
        if (key := (scheme.id, candidate.arithmetic)) not in known:
            placements = (placement for _, placement in needs(scheme, candidate.arithmetic))
            own = [configuration_of(each, scheme.default_parameters) for each in placements]
            known[key] = {(curve, each) for curve in curves for each in own}
        return known[key]

    return slots


def renew(
    catalog: Catalog,
    source: MeasurementSource,
    selection: Selection,
    workloads: Mapping[str, WorkloadFields],
    needs: NeededPlacements,
    curves: Collection[str],
) -> Renewable:
    """Says whether the figures are earlier and, if so, which sweep renews all of them."""
    if not selection.staleness.stale:
        return Renewable()
    cells = []
    for candidate in selection.candidates:
        conditions = Conditions(**candidate._asdict(), workload=workloads[candidate.workload_id])
        for name, version in selection.digests.items():
            measured = {curve for curve, _ in candidate.contents.get(name, {}).get(version, ())}
            cells += [
                conditions.name_cell(name, variant, curve)
                for variant, _ in needs(catalog.schemes[name], candidate.arithmetic)
                for curve in curves
                if curve in measured
            ]
    comparisons = [candidate.id for candidate in selection.candidates]
    effort = (
        # Shipped figures are quick ones, and a newcomer should not wait for more than that.
        "quick"
        if selection.first.source == "shipped"
        else source.highest_effort(comparison_id=comparisons, scheme=selection.digests)
    )
    sweep = at_effort(covering_sweep(cells), effort)
    return Renewable(**dict(selection.staleness), renewing_sweep=sweep)


def incomplete_until_renewed(answer: Answer, query: object) -> Answer:
    """Gives a stale answer that has no gap its renewal as the completing sweep.

    A question that names no testbed or revision is about this server as it is now. So other
    figures may stand in, but never complete it.
    """
    if not answer.stale or (isinstance(query, TestbedQuery) and (query.testbed or query.revision)):
        return answer
    fields = dict(answer)
    sweep = fields.get("renewing_sweep")
    renewals = {
        "completing_sweep": sweep,
        "completing_sweeps": [sweep] if sweep else fields.get("renewing_sweeps", []),
    }
    update = {name: own for name, own in renewals.items() if name in fields and not fields[name]}
    return answer.model_copy(update=update | {"renewal_only": True}) if update else answer
