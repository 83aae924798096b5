"""What a measured cell costs for a goal, and which cell stands for a scheme."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from pairbench.model import Catalog, Family, Goal, Parameters, Placement, Scheme, Source, Summary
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
    # Spread precomputation over this many uses. Without it, precomputation is left out.
    uses: int | None = None
    tolerance: float = DEFAULT_TOLERANCE

    def admitted(self, catalog: Catalog, family: str) -> list[Scheme]:
        return [
            scheme
            for scheme in catalog.schemes.values()
            if scheme.family == family
            and self._invites(scheme)
            and self.properties.items() <= dict(scheme.properties).items()
        ]

    def _invites(self, scheme: Scheme) -> bool:
        """Whether the scheme takes part. A draft does only where the question asks for it."""
        if scheme.id in self.schemes or scheme.owner in self.owners:
            return not scheme.withdrawal
        welcome = scheme.owner is None or scheme.listed or self.properties.get("submitted") is True
        return welcome and not self.schemes and not scheme.withdrawal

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
    notes: list[str] = Field([], description="Its scheme's caveat, and the measurements' notes")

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
    source: Source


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

    @property
    def cell(self) -> Summary:
        return next(iter(self.operations.values()))

    def slack(self, tolerance: float) -> float:
        """How much more another entry may cost and still count as equal. Sizes are exact."""
        return 0 if self.goal.size_of else tolerance * self.value

    def beats(self, other: "PricedCell", tolerance: float) -> bool:
        """Whether it wins beyond noise: the intervals are apart, and the gap is the tolerance."""
        return self.high < other.low and other.value - self.value >= self.slack(tolerance)

    def cost(self) -> Cost:
        ids = {m.operation: m.id for _, m in self.terms}
        caveat = [self.scheme.caveat] if self.scheme.caveat else []
        if self.goal.size_of:
            return Cost(size_bytes=round(self.value), measurements=ids, notes=caveat)
        return Cost(
            time_ns=round(self.value),
            interval_ns=(round(self.low), round(self.high)),
            noisy=weighted_time(self.terms)[1],
            measurements=ids,
            notes=[*caveat, *dict.fromkeys(note for _, m in self.terms for note in m.notes)],
        )

    def cell_name(self) -> CellName:
        cell, scheme = self.cell, self.scheme
        return CellName(
            scheme=scheme.id,
            name=scheme.name,
            cell=cell.cell,
            parameters=cell.parameters,
            placement=cell.placement,
            placement_name=scheme.name_of(cell.placement, self.goal.variant),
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
            bounds = [float(operations[goal.size_of].output.bytes)] * 3
        else:
            terms = [(w, operations[name]) for name, w in weights.items() if name in operations]
            bounds = list(weighted_time(terms)[0])
        entries.append(PricedCell(scheme, goal, operations, terms, *bounds))
    return sorted(entries, key=lambda e: (e.value, not e.cell.variants, e.cell.cell))


def cells_by_scheme(
    catalog: Catalog, family: str, question: Question, measurements: Sequence[Summary]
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
    return [
        (
            s,
            price_cells(
                catalog.families[family], s, question, _placed(s, cells.get(s.id, {}).values())
            ),
        )
        for s in admitted
        if not s.properties.submitted or s.id in question.schemes or s.id in cells
    ]


def _placed(scheme: Scheme, cells: Iterable[dict[str, Summary]]) -> list[dict[str, Summary]]:
    """Drops the cells of an earlier version with other components, which no sweep can name."""
    return [cell for cell in cells if next(iter(cell.values())).placement in scheme.placements]


def best_for_goal(entries: Sequence[PricedCell], tolerance: float) -> PricedCell:
    """Picks from one scheme's cells, cheapest first. The goal's variant wins unless beaten."""
    named = entries[0].scheme.variants.get(entries[0].goal.variant or "")
    holder = next((entry for entry in entries if entry.cell.placement == named), entries[0])
    return next((entry for entry in entries if entry.beats(holder, tolerance)), holder)


def placements_tried(entries: Iterable[PricedCell]) -> int:
    return len({frozenset(entry.cell.placement.items()) for entry in entries})
