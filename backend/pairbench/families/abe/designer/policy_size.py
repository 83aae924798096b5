"""The dimensions of a policy and an attribute set that decide the work, as in native/sharing/."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import NamedTuple

from pairbench.model import Sharing
from pairbench.model.policy import Gate, Policy

# Rows with their coefficients. It is empty if the policy is not satisfied.
_Solution = list[tuple[int, Fraction]]


class UsedRow(NamedTuple):
    number: int
    attribute: str
    use: int
    eps: Fraction


@dataclass(frozen=True)
class PolicySize:
    policy: Policy
    held: int
    used: list[UsedRow]
    # To share a vector of points: how many calls make how many sums of how many points.
    sharing_sums: Counter[tuple[int, int]]


def conjunction(size: int) -> Policy:
    names = tuple(f"a{number}" for number in range(1, size + 1))
    return Policy((Gate(size, size), *names) if size > 1 else names)


def policy_size(policy: Policy, holds: Collection[str], sharing: Sharing) -> PolicySize:
    """Measures a policy and a set of attributes that satisfies it."""
    seen: Counter[str] = Counter()
    uses = []
    for attribute in policy.leaves:
        uses.append(seen[attribute])
        seen[attribute] += 1
    gates = [node for node in policy.nodes if isinstance(node, Gate)]
    solution = _choose_rows(policy, set(holds), sharing)
    return PolicySize(
        policy=policy,
        held=len(holds),
        used=[UsedRow(row, policy.leaves[row], uses[row], eps) for row, eps in solution],
        sharing_sums=sum((_sharing_sums(gate, sharing) for gate in gates), Counter()),
    )


def _sharing_sums(gate: Gate, sharing: Sharing) -> Counter[tuple[int, int]]:
    threshold, children = gate
    if threshold == 1:
        return Counter()
    if threshold < children:
        return Counter({(threshold - 1, 2): children})
    if sharing == "lsss":
        return Counter({(1, children): 1})
    return Counter({(1, 2): children - 1}) + Counter({(children - 1, 2): 1})


def _choose_rows(policy: Policy, holds: set[str], sharing: Sharing) -> _Solution:
    """Picks the fewest satisfying rows, leftmost among equals, with their coefficients."""
    rows = reversed(range(len(policy.leaves)))  # `fold` meets the last leaf first

    def leaf(attribute: object) -> _Solution:
        row = next(rows)
        return [(row, Fraction(1))] if attribute in holds else []

    def gate(node: Gate, solutions: list[_Solution]) -> _Solution:
        met = {point: solution for point, solution in enumerate(solutions, start=1) if solution}
        if len(met) < node.threshold:
            return []
        points = sorted(met, key=lambda point: len(met[point]))[: node.threshold]
        factors = {point: _coefficient(node, point, points, sharing) for point in points}
        return [(row, eps * factors[p]) for p in points for row, eps in met[p]]

    return Policy(policy.nodes).fold(leaf, gate)


def _coefficient(gate: Gate, point: int, points: list[int], sharing: Sharing) -> Fraction:
    """Returns a child's reconstruction coefficient: Lagrange's at 0, unless the gate is an AND."""
    if gate.threshold < gate.children:
        others = [other for other in points if other != point]
        return Fraction(prod(others), prod(other - point for other in others))
    if sharing == "lsss":
        return Fraction(1)
    return Fraction((1 if point == 1 else -1) * 2 ** (gate.children - point))
