"""A study: the measurements that may be set against each other, with one build for each scheme."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pairbench.common import group_by, join_words
from pairbench.comparisons.answers import leaderboard
from pairbench.comparisons.captions import describe_methods, describe_variant, goal_name
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.documents import DocumentSource
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.leaderboard import Leaderboard
from pairbench.comparisons.pricing import CellName, PricedCell, Question, best_for_goal, price_cells
from pairbench.comparisons.queries import LeaderboardQuery
from pairbench.comparisons.resolver import QueryResolver
from pairbench.evaluation.roster import Roster, slug
from pairbench.model import (
    Catalog,
    Cell,
    Family,
    Goal,
    Measurement,
    Scheme,
    Testbed,
    WorkloadFields,
)
from pairbench.model.features import FEATURE_OPERATIONS, describe_count
from pairbench.model.results import Output, ResultsDocument
from pairbench.reports.comparisons import capitalised

# With more operations than this in its goals, a family is shown by its goals.
_MOST_OPERATIONS = 7
_MOST_TABLE_SIZES = 3
_SOURCE_LABELS = {
    "shipped": " (figures shipped with pairbench)",
    "self-reported": " (self-reported)",
}

# A cell's measurements, by operation.
Operations = Mapping[str, Measurement]


class Metric(NamedTuple):
    """What a column or a panel shows: a time, or the size of an output."""

    key: str
    title: str
    goal: Goal


@dataclass(frozen=True)
class ShownBuild:
    """A scheme in one placement, on one curve and with one set of parameters."""

    scheme: Scheme
    name: CellName
    # By size.
    cells: Mapping[int, Operations]


@dataclass(frozen=True)
class Study:
    """Its measurements differ in no condition but the workload's size."""

    # The conditions that are not the default. `name` adds where the figures are from.
    topic: str
    name: str
    roster: Roster
    # With each scheme in the version that was measured.
    catalog: Catalog
    document: ResultsDocument
    shape: WorkloadFields
    # By size, the smallest first.
    conditions: dict[int, Conditions]
    goals: list[Goal]
    placed_for: Goal
    variant: str | None
    sizes_are_chosen: bool

    @property
    def testbed(self) -> Testbed:
        return self.document.testbed

    @property
    def common(self) -> Conditions:
        return next(iter(self.conditions.values()))

    @property
    def family(self) -> Family:
        return self.catalog.families[self.common.family]

    @property
    def sizes(self) -> list[int]:
        return list(self.conditions)

    @cached_property
    def schemes(self) -> list[Scheme]:
        measured = {m.scheme for m in self.document.measurements}
        return [self.catalog.schemes[key] for key in self.roster.keys if key in measured]

    @cached_property
    def curves(self) -> list[str]:
        measured = {m.curve for m in self.document.measurements}
        return [curve for curve in self.catalog.curves if curve in measured]

    @cached_property
    def resolver(self) -> QueryResolver:
        return QueryResolver(self.roster.catalog, DocumentSource(self.document))

    def price(self, scheme: Scheme, goal: Goal, cells: Iterable[Operations]) -> list[PricedCell]:
        question = Question(goal=goal, curves=self.curves, variant=self.variant)
        return price_cells(self.family, scheme, question, cells)

    def _build_of(self, scheme: Scheme, own: list[Measurement]) -> ShownBuild | None:
        """Picks a scheme's build by `self.rule`."""
        size_of = {conditions.workload_id: size for size, conditions in self.conditions.items()}
        allowed = Question(goal=self.placed_for, curves=[], variant=self.variant).placements(scheme)
        builds: dict[object, dict[int, dict[str, Measurement]]] = {}
        for m in (m for m in own if m.placement in allowed):
            key = m.curve, *map(frozenset, (m.placement.items(), m.parameters.items()))
            builds.setdefault(key, {}).setdefault(size_of[m.workload_id], {})[m.operation] = m
        if not builds:
            return None
        fullest = max((len(cells), max(cells)) for cells in builds.values())
        rivals = [cells for cells in builds.values() if (len(cells), max(cells)) == fullest]
        largest = [cells[fullest[1]] for cells in rivals]
        # A scheme may lack the goal's operation, but has those of the default goal.
        priced = self.price(scheme, self.placed_for, largest) or self.price(
            scheme, read_goal(self.family, self.family.default_goal), largest
        )
        best = best_for_goal(priced, self.testbed.tolerance)
        cells = next(own for own in rivals if own[fullest[1]] is best.operations)
        return ShownBuild(scheme, best.cell_name(), cells)

    @cached_property
    def builds(self) -> list[ShownBuild]:
        own = group_by(self.document.measurements, lambda m: m.scheme)
        return list(filter(None, (self._build_of(s, own[s.id]) for s in self.schemes)))

    @property
    def rule(self) -> str:
        """Says how the builds were picked."""
        goal, family = self.placed_for, self.family
        held = f"is {describe_variant(family, self.variant)}, and " if self.variant else ""
        rule = (
            f"Every scheme {held}keeps one build (placement in the source groups, curve and "
            "parameters) across operations and sizes. Of its builds that were measured at the most "
            f"sizes, it is the one with the {goal_name(goal)} at the largest size"
        )
        if goal.variant and not self.variant:
            rule += "; a tie goes to the placement meant for that goal"
        if not goal.weights.keys() <= set(family.required_operations):
            usual = goal_name(read_goal(family, family.default_goal))
            rule += f". Where that was not measured, it is the one with the {usual}"
        return f"{rule}."

    @cached_property
    def main_size(self) -> int:
        """The largest size at which the most builds were measured."""
        return max(self.sizes, key=lambda s: (sum(s in b.cells for b in self.builds), s))

    @cached_property
    def table_sizes(self) -> list[int]:
        """The chosen sizes, or else the smallest, a middle one and the main one."""
        if self.sizes_are_chosen or len(self.sizes) <= _MOST_TABLE_SIZES:
            return self.sizes
        below = [size for size in self.sizes if size < self.main_size] or self.sizes
        return sorted({below[0], below[len(below) // 2], self.main_size})

    def cost(self, build: ShownBuild, goal: Goal, size: int) -> PricedCell | None:
        return next(iter(self.price(build.scheme, goal, [build.cells.get(size, {})])), None)

    def cell(self, build: ShownBuild, size: int) -> Cell:
        name, under = build.name, self.conditions[size]
        own = build.scheme, name.parameters, name.placement, self.catalog.curves[name.curve]
        return Cell(*own, under.arithmetic, under.sharing, under.read_workload(self.catalog))

    def output(self, build: ShownBuild, operation: str, size: int) -> Output | None:
        """What an operation makes: as measured, or else as today's version of the scheme would."""
        if measured := build.cells.get(size, {}).get(operation):
            return measured.output
        cell, today = self.cell(build, size), self.roster.catalog.schemes[build.scheme.id]
        if cell.declined or today.digest != build.scheme.digest:
            return None
        return self.family.outputs(cell).get(operation)

    @cached_property
    def times(self) -> list[Metric]:
        """The operations that the family's goals weigh or, if they are many, the goals. Those of
        one authority are among them if every scheme has them."""
        family = self.family
        weighed = [o for o in family.operations if any(o.id in g.weights for g in family.goals)]
        for build in self.builds:
            lacked = FEATURE_OPERATIONS.difference(*build.cells.values())
            weighed = [o for o in weighed if o.id not in lacked]
        if len(weighed) > _MOST_OPERATIONS:
            metrics = [Metric(slug(g.id), goal_title(g), g) for g in family.goals]
        else:
            metrics = [Metric(slug(o.id), o.name, read_goal(family, o.id)) for o in weighed]
        return [
            metric
            for metric in metrics
            if any(self.cost(b, metric.goal, size) for b in self.builds for size in b.cells)
        ]

    @cached_property
    def outputs(self) -> list[Metric]:
        return [
            Metric(slug(o.makes), capitalised(o.makes.replace("_", " ")), goal)
            for o in self.family.operations
            if o.makes
            for goal in [read_goal(self.family, o.makes)]
        ]

    @cached_property
    def rankings(self) -> list[Leaderboard]:
        """The leaderboards at the main size, in which each scheme is at its best for the goal."""
        under = self.conditions[self.main_size]
        query = LeaderboardQuery(
            **under.model_dump(include={"family", "testbed", "revision", "arithmetic", "sharing"}),
            workload=under.workload_id,
            curve=self.curves,
            scheme=[build.scheme.id for build in self.builds],
            variant=self.variant,
        )
        queries = (query.model_copy(update={"goal": goal.id}) for goal in self.goals)
        return [board for each in queries if (board := leaderboard(self.resolver, each)).rows]

    @property
    def has_size(self) -> bool:
        """False for a workload that is given whole, such as a written policy."""
        return self.shape != self.common.workload

    def at(self, size: int) -> str:
        """Words a size, as in " at 100 attributes"."""
        return f" at {describe_count(size, self.family.size_field)}" if self.has_size else ""

    @property
    def fixed_fields(self) -> str:
        """Describes the fields that do not vary, with those that are left to their default."""
        present = {name for each in self.conditions.values() for name in each.workload}
        present.discard(self.family.size_field)
        defaults: WorkloadFields = {
            field.id: field.default
            for field in self.family.workload_fields
            if field.id in present and field.default is not None
        }
        return self.family.describe(defaults | self.shape)

    def setting(self, curves: Iterable[str] | None = None) -> str:
        """Words what is held equal, for a caption. By default, with the curves of the builds."""
        used = dict.fromkeys(curves or (build.name.curve for build in self.builds))
        names = join_words([self.catalog.curves[curve].name for curve in used])
        fixed = f" ({fields})" if (fields := self.fixed_fields) else ""
        return f"{fixed} on {names}, with {describe_methods(self.common)}"

    @property
    def machine(self) -> str:
        return self.testbed.cpu_model + _SOURCE_LABELS.get(self.testbed.source, "")


def goal_title(goal: Goal) -> str:
    """What a goal minimises, as in "Decryption"."""
    return capitalised(goal.name.partition(" ")[2])
