"""Finds placement classes by 2-colouring each connected part of the graph of group constraints."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .bases import Bases, variables_in
from .equations import Component, Equations
from .errors import DescriptionError
from .limits import LIMITS
from .polynomials import Role, atoms, spell


class PlacementClass(NamedTuple):
    """The components on the left share a group, and those on the right have the other."""

    left: list[str]
    right: list[str]

    def __str__(self) -> str:
        return f"{', '.join(self.left)} | {', '.join(self.right)}"


class _GroupRule(NamedTuple):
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
    key, ct = equations.components_of(Role.KEY), equations.components_of(Role.CT)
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
                    first.position,
                )
    return classes


def _rules(equations: Equations, bases: Bases) -> Iterator[_GroupRule]:
    components = equations.components
    for pairing in equations.pairings:
        key, ct = components[pairing.key.symbol], components[pairing.ct.symbol]
        yield _GroupRule(key, ct, True, "are paired")
    for declared in equations.description.with_role(Role.HASHED):
        symbol = declared.name.symbol
        users = [
            component
            for component in components.values()
            if any(a.role == Role.HASHED and a.symbol == symbol for a in atoms(component.value))
        ]
        for one, other in pairwise(users):
            yield _GroupRule(one, other, False, f"use the hash {declared.name}")
    for base in bases.published.values():
        if not base.in_both:
            variables = sorted(variables_in(base.value))
            names = ", ".join(str(equations.description.declared[v].name) for v in variables)
            for one, other in pairwise(base.users):
                yield _GroupRule(one, other, False, f"use the base {spell(base.value)}", names)


def _colour(first: Component, rules: list[_GroupRule]) -> dict[Component, bool]:
    """Colours `first`'s class breadth first: True for a component in the other group."""
    paths: dict[Component, list[_GroupRule]] = {first: []}
    flipped = {first: False}
    queue = [first]
    for component in queue:
        for rule in rules:
            if component in (rule.one, rule.other):
                neighbour = rule.other if rule.one is component else rule.one
                wanted = flipped[component] != rule.opposite
                if neighbour not in flipped:
                    flipped[neighbour], paths[neighbour] = wanted, [*paths[component], rule]
                    queue.append(neighbour)
                elif flipped[neighbour] != wanted:
                    there, back = paths[component], paths[neighbour]
                    own = [each for each in there if each not in back]
                    raise _conflict([*own, rule, *(r for r in reversed(back) if r not in there)])
    return flipped


def _conflict(cycle: list[_GroupRule]) -> DescriptionError:
    if names := next((rule.dropped_by for rule in cycle if rule.dropped_by), None):
        hint = f'both = "{names}" would break this cycle, by publishing a copy in each group.'
    else:
        hint = "both cannot break this cycle, since a hash has no copy in the other group."
    steps = [str(rule) for rule in cycle]
    message = f"no placement fits: {'; '.join(steps)}. {hint}"
    return DescriptionError(message, cycle[0].one.position, cycle=steps)
