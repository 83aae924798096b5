"""Ranks the schemes of one comparison for one goal. The rules are in docs/fairness.md."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from pairbench.catalog import Catalog, Family, Goal, Placement, Properties, Scheme
from pairbench.errors import InputError
from pairbench.fairness.conditions import Conditions
from pairbench.results import DEFAULT_TOLERANCE, Budget, Output, Source, Summary, Timing
from pairbench.sweep import Sweep
from pairbench.workloads import WorkloadRequest, describe_workload


class Question(BaseModel, frozen=True):
    goal: Goal
    curves: list[str]
    # Values that a scheme's properties must have.
    properties: dict[str, bool | str] = {}
    # Spread precomputation over this many uses. Without it, precomputation is left out.
    uses: int | None = None
    tolerance: float = DEFAULT_TOLERANCE


def eligible_schemes(
    catalog: Catalog, family: str, properties: dict[str, bool | str]
) -> list[Scheme]:
    return [
        scheme
        for scheme in catalog.schemes.values()
        if scheme.family == family and properties.items() <= dict(scheme.properties).items()
    ]


class OperationSummary(Timing, frozen=True):
    counts: dict[str, int]
    output: Output
    budget: Budget | None


class Row(BaseModel, frozen=True):
    """`time_ns` and `interval_ns` are the goal's; `increase` is 0.25 for 25 % over the best."""

    rank: int
    scheme: str
    name: str
    properties: Properties
    cell: str
    placement: Placement
    variants: list[str]
    curve: str
    source: Source
    time_ns: int
    interval_ns: tuple[int, int]
    increase: float
    noisy: bool
    operations: dict[str, OperationSummary]
    placements_tried: int
    placements_total: int
    incomplete: bool
    completing_sweep: Sweep | None


class Missing(BaseModel, frozen=True):
    scheme: str
    name: str
    properties: Properties
    completing_sweep: Sweep


class Leaderboard(BaseModel, frozen=True):
    """`completing_sweep` covers every incomplete row and every missing scheme."""

    conditions: Conditions
    question: Question
    caption: str
    rows: list[Row]
    missing: list[Missing]
    completing_sweep: Sweep | None


@dataclass(frozen=True)
class _Entry:
    """A measured cell and its cost for the goal."""

    cell: Summary
    operations: dict[str, Summary]
    time: float
    low: float
    high: float
    noisy: bool

    def beats(self, other: "_Entry", tolerance: float) -> bool:
        """Beyond noise: the intervals are apart, and the gap is at least the tolerance."""
        return self.high < other.low and other.time - self.time >= tolerance * self.time


def _weights(family: Family, question: Question) -> dict[str, float]:
    weights = dict(question.goal.weights)
    for operation in family.operations:
        if question.uses and operation.prepared_by and operation.id in question.goal.weights:
            weights[operation.prepared_by] = 1 / question.uses
    return weights


def _entries(
    family: Family, question: Question, measurements: Sequence[Summary]
) -> list[_Entry]:
    # Builds of one curve with different options are different code: the last one stands.
    options = {measurement.curve: measurement.curve_options for measurement in measurements}
    cells: dict[str, dict[str, Summary]] = {}
    for measurement in measurements:
        curve = measurement.curve
        if curve in question.curves and measurement.curve_options == options[curve]:
            cells.setdefault(measurement.cell, {})[measurement.operation] = measurement
    weights = _weights(family, question)
    entries = []
    for operations in cells.values():
        if not question.goal.weights.keys() <= operations.keys():
            continue
        # A `prepare_` operation that is absent costs nothing.
        terms = [(weights[name], m) for name, m in operations.items() if name in weights]
        entries.append(
            _Entry(
                cell=terms[0][1],
                operations=operations,
                time=sum(weight * m.time_ns for weight, m in terms),
                low=sum(weight * m.interval_ns[0] for weight, m in terms),
                high=sum(weight * m.interval_ns[1] for weight, m in terms),
                noisy=any(m.noisy for _, m in terms),
            )
        )
    return sorted(entries, key=lambda entry: (entry.time, entry.cell.cell))


def _best_for_goal(scheme: Scheme, entries: list[_Entry], question: Question) -> _Entry:
    """`entries` come fastest first."""
    named = scheme.variants.get(question.goal.variant or "")
    holder = next((entry for entry in entries if entry.cell.placement == named), entries[0])
    return next((entry for entry in entries if entry.beats(holder, question.tolerance)), holder)


def _completing_sweep(
    scheme: Scheme, entries: list[_Entry], conditions: Conditions, question: Question
) -> Sweep | None:
    goal = question.goal
    if goal.variant in scheme.variants:
        names = [goal.variant, *goal.also_needs.get(conditions.arithmetic, [])]
        needed = [(name, placement) for name, placement in scheme.variants.items() if name in names]
    else:
        needed = [("all", placement) for placement in scheme.placements]
    measured = [(entry.cell.placement, entry.cell.curve) for entry in entries]
    gaps = [
        (name, curve)
        for name, placement in needed
        for curve in question.curves
        if (placement, curve) not in measured
    ]
    if not gaps:
        return None
    return _sweep(conditions, [scheme.id], (n for n, _ in gaps), (curve for _, curve in gaps))


def _sweep(
    conditions: Conditions, schemes: Iterable[str], variants: Iterable[str], curves: Iterable[str]
) -> Sweep:
    return Sweep(
        schemes=list(schemes),
        variants=list(dict.fromkeys(variants)),
        curves=list(dict.fromkeys(curves)),
        arithmetic=[conditions.arithmetic],
        sharing=[conditions.sharing],
        workloads=[WorkloadRequest.model_validate(conditions.workload)],
    )


def _caption(catalog: Catalog, conditions: Conditions, question: Question) -> str:
    curves = " or ".join(catalog.curves[curve].name for curve in question.curves)
    sentences = [
        f"{question.goal.name} ({question.goal.id}) on {curves}, security band "
        f"{conditions.security}, with {conditions.arithmetic} arithmetic and "
        f"{conditions.sharing} sharing; {describe_workload(conditions.workload)}."
    ]
    if conditions.testbed and conditions.revision:
        sentences.append(
            f"{conditions.source.capitalize()} on testbed {conditions.testbed} at revision "
            f"{conditions.revision}. Times are at its nominal speed, with 95 % intervals."
        )
    spread = f"spread over {question.uses:,} use(s)" if question.uses else "left out"
    return " ".join([*sentences, f"Precomputation is {spread}."])


def rank(
    catalog: Catalog,
    conditions: Conditions,
    question: Question,
    measurements: Sequence[Summary],
) -> Leaderboard:
    """`measurements` come oldest first, and must all have been made under `conditions`."""
    for measurement in measurements:
        if field := conditions.difference(measurement):
            raise InputError("measurements that differ in this are never ranked together.", field)
    entries = _entries(catalog.families[conditions.family], question, measurements)
    entrants, missing, sweeps = [], [], []
    for scheme in eligible_schemes(catalog, conditions.family, question.properties):
        own = [
            entry
            for entry in entries
            if (entry.cell.scheme, entry.cell.scheme_digest) == (scheme.id, scheme.digest)
        ]
        if sweep := _completing_sweep(scheme, own, conditions, question):
            sweeps.append(sweep)
        if own:
            tried = len({frozenset(entry.cell.placement.items()) for entry in own})
            entrants.append((_best_for_goal(scheme, own, question), scheme, tried, sweep))
        elif sweep:
            missing.append(
                Missing(
                    scheme=scheme.id,
                    name=scheme.name,
                    properties=scheme.properties,
                    completing_sweep=sweep,
                )
            )
    entrants.sort(key=lambda entrant: entrant[0].time)
    rows = []
    leader = 0  # the fastest row of the current group
    for position, (entry, scheme, tried, sweep) in enumerate(entrants):
        if entrants[leader][0].beats(entry, question.tolerance):
            leader = position
        rows.append(_row(leader + 1, entry, entrants[0][0], scheme, tried, sweep))
    return Leaderboard(
        conditions=conditions,
        question=question,
        caption=_caption(catalog, conditions, question),
        rows=rows,
        missing=missing,
        completing_sweep=_merge(conditions, sweeps),
    )


def _merge(conditions: Conditions, sweeps: list[Sweep]) -> Sweep | None:
    if not sweeps:
        return None
    return _sweep(
        conditions,
        (scheme for sweep in sweeps for scheme in sweep.schemes),
        (variant for sweep in sweeps for variant in sweep.variants),
        (curve for sweep in sweeps for curve in sweep.curves),
    )


def _row(
    rank: int, entry: _Entry, best: _Entry, scheme: Scheme, tried: int, sweep: Sweep | None
) -> Row:
    return Row(
        rank=rank,
        scheme=scheme.id,
        name=scheme.name,
        properties=scheme.properties,
        cell=entry.cell.cell,
        placement=entry.cell.placement,
        variants=scheme.variants_of(entry.cell.placement),
        curve=entry.cell.curve,
        source=entry.cell.source,
        time_ns=round(entry.time),
        interval_ns=(round(entry.low), round(entry.high)),
        increase=entry.time / best.time - 1,
        noisy=entry.noisy,
        operations={
            name: OperationSummary.model_validate(measurement, from_attributes=True)
            for name, measurement in entry.operations.items()
        },
        placements_tried=tried,
        placements_total=len(scheme.placements),
        incomplete=sweep is not None,
        completing_sweep=sweep,
    )
