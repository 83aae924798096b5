"""Placement classes: the connected parts of the graph of rules on groups, each 2-coloured."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pairbench.families.abe.designer.bases import Bases, variables_in
from pairbench.families.abe.designer.equations import Component, Equations
from pairbench.families.abe.designer.errors import DescriptionError
from pairbench.families.abe.designer.limits import LIMITS
from pairbench.families.abe.designer.polynomials import Kind, atoms, spell


class PlacementClass(NamedTuple):
    """The components on the left share a group, and those on the right have the other."""

    left: list[str]
    right: list[str]

    def __str__(self) -> str:
        return f"{', '.join(self.left)} | {', '.join(self.right)}"


class _Rule(NamedTuple):
    one: Component
    other: Component
    opposite: bool
    reason: str
    # What `both` would have to list to drop the rule.
    dropped_by: str = ""

    def __str__(self) -> str:
        groups = "opposite groups" if self.opposite else "one group"
        return f"{self.one.label} and {self.other.label} {self.reason}, so they are in {groups}"


def find_classes(equations: Equations, bases: Bases) -> list[PlacementClass]:
    rules = list(_rules(equations, bases))
    key, ct = equations.on(Kind.KEY), equations.on(Kind.CT)
    classes: list[PlacementClass] = []
    placed: set[Component] = set()
    for first in ct:
        if first not in placed:
            flipped = _colour(first, rules)
            placed |= flipped.keys()
            left = [each.label for each in ct + key if flipped.get(each) is False]
            classes.append(PlacementClass(left, [c.label for c in key + ct if flipped.get(c)]))
            if len(classes) > LIMITS.classes:
                raise DescriptionError(
                    f"{first.label} starts a further placement class, and the limit is "
                    f"{LIMITS.classes} classes, or {2**LIMITS.classes} placements.",
                    first.place,
                )
    return classes


def _rules(equations: Equations, bases: Bases) -> Iterator[_Rule]:
    components = equations.components
    for pairing in equations.pairings:
        key, ct = components[pairing.key.family], components[pairing.ct.family]
        yield _Rule(key, ct, True, "are paired")
    for declared in equations.description.of_kind(Kind.HASHED):
        family = declared.name.family
        users = [
            component
            for component in components.values()
            if any(a.kind == Kind.HASHED and a.family == family for a in atoms(component.value))
        ]
        for one, other in pairwise(users):
            yield _Rule(one, other, False, f"use the hash {declared.name}")
    for base in bases.published.values():
        if not base.in_both:
            variables = sorted(variables_in(base.value))
            names = ", ".join(str(equations.description.declared[v].name) for v in variables)
            for one, other in pairwise(base.users):
                yield _Rule(one, other, False, f"use the base {spell(base.value)}", names)


def _colour(first: Component, rules: list[_Rule]) -> dict[Component, bool]:
    """Whether each component of `first`'s class is in the other group."""
    paths: dict[Component, list[_Rule]] = {first: []}
    flipped = {first: False}
    queue = [first]
    for component in queue:
        for rule in rules:
            if component in (rule.one, rule.other):
                next_one = rule.other if rule.one is component else rule.one
                wanted = flipped[component] != rule.opposite
                if next_one not in flipped:
                    flipped[next_one], paths[next_one] = wanted, [*paths[component], rule]
                    queue.append(next_one)
                elif flipped[next_one] != wanted:
                    there, back = paths[component], paths[next_one]
                    own = [each for each in there if each not in back]
                    raise _conflict([*own, rule, *(r for r in reversed(back) if r not in there)])
    return flipped


def _conflict(cycle: list[_Rule]) -> DescriptionError:
    if names := next((rule.dropped_by for rule in cycle if rule.dropped_by), None):
        hint = f'both = "{names}" would break this cycle, by publishing a copy in each group.'
    else:
        hint = "both cannot break this cycle, since a hash has no copy in the other group."
    steps = [str(rule) for rule in cycle]
    message = f"no placement fits: {'; '.join(steps)}. {hint}"
    return DescriptionError(message, cycle[0].one.place, cycle=steps)
