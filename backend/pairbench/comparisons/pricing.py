"""What a measured cell costs for a goal, and which cell stands for a scheme."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.common import group_by
from pairbench.comparisons.computed import ComputedCell
from pairbench.model import (
    Catalog,
    Family,
    Goal,
    Parameters,
    Placement,
    Properties,
    Scheme,
    Source,
    Summary,
)
from pairbench.model.features import NEGATION
from pairbench.model.results import DEFAULT_TOLERANCE, weighted_time


class Question(BaseModel, frozen=True):
    goal: Goal
    curves: list[str]
    # Without any, every scheme of the family.
    schemes: list[str] = []
    # Their submitted schemes take part too.
    owners: list[str] = []
    # Values that a scheme's properties must have.
    properties: dict[str, bool | str] = {}
    # Holds each scheme to this variant or spelling. Without it, each enters at its best.
    variant: str | None = None
    # Spread precomputation over this many uses. Without it, precomputation is left out.
    uses: int | None = None
    tolerance: float = DEFAULT_TOLERANCE

    def admitted(self, catalog: Catalog, family: str) -> list[Scheme]:
        return [
            scheme
            for scheme in catalog.schemes.values()
            if scheme.family == family and self._invites(scheme) and self._passes(scheme.properties)
        ]

    def _passes(self, properties: Properties) -> bool:
        return all(
            NEGATION.offered_by(properties)
            if (name, value) == (NEGATION.property, "any")
            else getattr(properties, name) == value
            for name, value in self.properties.items()
        )

    def _invites(self, scheme: Scheme) -> bool:
        """Whether the scheme takes part. A draft does only where the question asks for it."""
        if scheme.id in self.schemes or scheme.owner in self.owners:
            return not scheme.withdrawal
        welcome = scheme.owner is None or scheme.listed or self.properties.get("submitted") is True
        return welcome and not self.schemes and not scheme.withdrawal

    def placements(self, scheme: Scheme) -> list[Placement]:
        """The placements in which the scheme may enter."""
        if self.variant is None:
            return scheme.placements
        held = scheme.placement_named(self.variant)
        return [] if held is None else [held]

    def weights(self, family: Family) -> dict[str, float]:
        """The goal's, with precomputation spread over the uses of its heaviest reader."""
        own = self.goal.weights
        weights = dict(own)
        for tables in family.precomputation if self.uses else []:
            readers = [own.get(o.id, 0) for o in family.operations if o.prepared_by == tables]
            if self.uses and any(readers):
                weights[tables] = own.get(tables, 0) + max(readers) / self.uses
        return weights

    def operations(self, family: Family) -> list[str]:
        """The operations that the goal's cost is made of."""
        return [self.goal.size_of] if self.goal.size_of else list(self.weights(family))


def companion_weights(family: Family, goal: Goal) -> dict[str, float]:
    """The operations that the goal leaves out, each as often as the one that it comes with."""
    return {
        each.id: goal.weights[each.beside]
        for each in family.operations
        if each.beside and each.beside in goal.weights and each.id not in goal.weights
    }


class Cost(BaseModel, frozen=True):
    """A time with its 95 % interval or, for a size, an exact number of bytes."""

    time_ns: int | None = None
    interval_ns: tuple[int, int] | None = None
    size_bytes: int | None = None
    noisy: bool = False
    measurements: dict[str, str] = Field({}, description="The id of each operation's measurement")
    notes: list[str] = Field([], description="Its scheme's caveats, and the measurements' notes")

    @property
    def value(self) -> int:
        return self.size_bytes or self.time_ns or 0


class CellName(BaseModel, frozen=True):
    """`placement_name` can be given to a sweep as a variant."""

    scheme: str
    name: str
    cell: str
    parameters: Parameters
    placement: Placement
    placement_name: str
    variants: list[str]
    curve: str
    source: Source | Literal["computed"] = Field(description="A computed cell has sizes alone")
    caveats: list[str] = Field([], description="Of its scheme in this placement")


class Result(Cost, CellName, frozen=True):
    """A measured cell and its cost for the goal."""


@dataclass(frozen=True)
class PricedCell:
    """`value`, `low` and `high` are in nanoseconds, or in bytes if the goal is a size."""

    scheme: Scheme
    goal: Goal
    operations: Mapping[str, Summary]
    terms: list[tuple[float, Summary]]
    value: float
    low: float
    high: float
    # The variant to name it by, if it has several names.
    variant: str | None = None
    # In place of `operations`, for a size that is not measured.
    computed: ComputedCell | None = None

    @property
    def cell(self) -> Summary | ComputedCell:
        return self.computed or self.measurement

    @property
    def measurement(self) -> Summary:
        """One of the measurements of a cell that is not computed."""
        return next(iter(self.operations.values()))

    def slack(self, tolerance: float) -> float:
        """How much more another entry may cost and still count as equal. Sizes are exact."""
        return 0 if self.goal.size_of else tolerance * self.value

    def beats(self, other: "PricedCell", tolerance: float) -> bool:
        """Whether it wins beyond noise: the intervals are apart, and the gap is the tolerance."""
        return self.high < other.low and other.value - self.value >= self.slack(tolerance)

    def cost(self) -> Cost:
        ids = {m.operation: m.id for _, m in self.terms}
        caveats = self.scheme.caveats_of(self.cell.placement)
        if self.goal.size_of:
            return Cost(size_bytes=round(self.value), measurements=ids, notes=caveats)
        return Cost(
            time_ns=round(self.value),
            interval_ns=(round(self.low), round(self.high)),
            noisy=weighted_time(self.terms)[1],
            measurements=ids,
            notes=[*caveats, *dict.fromkeys(note for _, m in self.terms for note in m.notes)],
        )

    def cell_name(self) -> CellName:
        cell, scheme = self.cell, self.scheme
        return CellName(
            caveats=scheme.caveats_of(cell.placement),
            scheme=scheme.id,
            name=scheme.name,
            cell=cell.cell,
            parameters=cell.parameters,
            placement=cell.placement,
            placement_name=scheme.name_of(cell.placement, self.variant or self.goal.variant),
            variants=scheme.variants_of(cell.placement),
            curve=cell.curve,
            source=cell.source,
        )

    def result(self) -> Result:
        return Result(**dict(self.cell_name()), **dict(self.cost()))


def price_cells(
    family: Family, scheme: Scheme, question: Question, cells: Iterable[Mapping[str, Summary]]
) -> list[PricedCell]:
    """The cells that have what the goal needs, cheapest first."""
    goal, weights = question.goal, question.weights(family)
    # Precomputation that a cell does not have costs nothing.
    needed = set(question.operations(family)).difference(family.precomputation)
    entries = []
    for operations in (cell for cell in cells if needed <= cell.keys()):
        if goal.size_of:
            terms = [(1.0, operations[goal.size_of])]
            value = low = high = float(operations[goal.size_of].output.bytes)
        else:
            terms = [(w, operations[name]) for name, w in weights.items() if name in operations]
            value, low, high = weighted_time(terms)[0]
        entries.append(
            PricedCell(scheme, goal, operations, terms, value, low, high, question.variant)
        )
    return sorted(entries, key=lambda e: (e.value, not e.measurement.variants, e.cell.cell))


def _with_computed(
    scheme: Scheme, question: Question, measured: list[PricedCell], computed: Iterable[ComputedCell]
) -> list[PricedCell]:
    """Adds the computed cells that are not measured. Of equal sizes, a measured one is first."""

    def key(cell: Summary | ComputedCell) -> tuple[object, ...]:
        return (
            cell.workload_id,
            cell.curve,
            *map(frozenset, (cell.placement.items(), cell.parameters.items())),
        )

    goal, known = question.goal, {key(entry.cell) for entry in measured}
    entries = [
        PricedCell(scheme, goal, {}, [], size, size, size, question.variant, cell)
        for cell in sorted(computed, key=lambda cell: not cell.build.variants)
        if key(cell) not in known
        for size in [cell.outputs[str(goal.size_of)].bytes]
    ]
    return sorted([*measured, *entries], key=lambda entry: entry.value)


def cells_by_scheme(
    catalog: Catalog,
    family: str,
    question: Question,
    measurements: Sequence[Summary],
    computed: Iterable[ComputedCell] = (),
) -> list[tuple[Scheme, list[PricedCell]]]:
    """Prices the cells of each scheme that the question admits, from measurements oldest first.

    A submitted scheme that is not named leaves no gap where it is not measured.
    """
    admitted = question.admitted(catalog, family)
    versions = {(scheme.id, scheme.digest): scheme for scheme in admitted}
    own = [m for m in measurements if (m.scheme, m.scheme_digest) in versions]
    # Builds of one curve with different options are different code: the last one stands.
    options = {measurement.curve: measurement.curve_options for measurement in own}
    cells: dict[str, dict[str, dict[str, Summary]]] = {}
    for m in own:
        if m.curve in question.curves and m.curve_options == options[m.curve]:
            cells.setdefault(m.scheme, {}).setdefault(m.cell, {})[m.operation] = m
    sized = group_by(computed, lambda cell: cell.build.scheme.id)

    def priced(scheme: Scheme) -> list[PricedCell]:
        # This also drops the cells of an earlier version with other components.
        allowed, every = question.placements(scheme), cells.get(scheme.id, {}).values()
        placed = (cell for cell in every if next(iter(cell.values())).placement in allowed)
        measured = price_cells(catalog.families[family], scheme, question, placed)
        if scheme.id not in sized:
            return measured
        return _with_computed(scheme, question, measured, sized[scheme.id])

    return [
        (s, priced(s))
        for s in admitted
        if not s.properties.submitted or s.id in question.schemes or s.id in cells or s.id in sized
    ]


def best_for_goal(entries: Sequence[PricedCell], tolerance: float) -> PricedCell:
    """Picks from one scheme's cells, cheapest first. The goal's variant wins unless beaten."""
    named = entries[0].scheme.variants.get(entries[0].goal.variant or "")
    holder = next((entry for entry in entries if entry.cell.placement == named), entries[0])
    return next((entry for entry in entries if entry.beats(holder, tolerance)), holder)


def placements_tried(entries: Iterable[PricedCell]) -> int:
    return len({frozenset(entry.cell.placement.items()) for entry in entries if not entry.computed})
