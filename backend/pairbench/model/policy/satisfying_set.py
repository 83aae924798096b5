"""A smallest set that satisfies a policy.

Where a policy names something twice, that is NP-hard: each choice of what is repeated has to be
tried. Where there are too many for that, the set is the one with the cheapest leaves.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, product

from pairbench.common import InputError, spend
from pairbench.model.policy.numbers import Comparison
from pairbench.model.policy.tree import Gate, Leaf, Policy, Variable, variable_of, width_of

# How many nodes the search may visit.
_SEARCH_STEPS = 100_000

_Choices = dict[Variable, list[Leaf | None]]
_Offer = tuple[float, list[Leaf]]

_SEARCHING = "finding a smallest set of attributes, which `holds` would spare it"


def _witness(leaf: Leaf) -> Leaf:
    return leaf if isinstance(leaf, str) else leaf._replace(operator="=")


def _cheapest(policy: Policy, fixed: Mapping[Variable, Leaf | None]) -> list[Leaf]:
    """Finds the cheapest satisfying leaves, if any. A `fixed` variable is free, or else absent."""

    def offer(leaf: Leaf) -> _Offer:
        if variable_of(leaf) not in fixed:
            return width_of(leaf), [leaf]
        held = fixed[variable_of(leaf)]
        if isinstance(leaf, Comparison) and isinstance(held, Comparison):
            return (0 if leaf.admits(held.value) else math.inf), [leaf]
        return (math.inf if held is None else 0), [leaf]

    def choose(gate: Gate, offers: list[_Offer]) -> _Offer:
        costs, leaves = zip(*sorted(offers, key=lambda o: o[0])[: gate.threshold], strict=True)
        spend(sum(map(len, leaves)) // 100, _SEARCHING)
        return sum(costs), list(chain.from_iterable(leaves))

    cost, leaves = policy.fold(offer, choose)
    return leaves if cost < math.inf else []


def _attributes_meeting(leaves: Iterable[Leaf]) -> set[Leaf] | None:
    """Finds attributes that meet all of these leaves at once. None if they contradict."""
    held: set[Leaf] = set()
    numbers: dict[Variable, list[Comparison]] = defaultdict(list)
    for leaf in leaves:
        if isinstance(leaf, str):
            held.add(leaf)
        else:
            numbers[leaf.variable].append(leaf)
    for comparisons in numbers.values():
        lower = [c.value for c in comparisons if c.operator != "<="]
        value = max(lower) if lower else min(c.value for c in comparisons)
        if not all(comparison.admits(value) for comparison in comparisons):
            return None
        held.add(comparisons[0]._replace(operator="=", value=value))
    return held


def _can_search(policy: Policy, choices: _Choices) -> bool:
    bits = sum(math.log2(len(options)) for options in choices.values())
    return bits <= math.log2(_SEARCH_STEPS / len(policy.written))


def smallest_satisfying_set(policy: Policy) -> set[Leaf]:
    """Finds the set, as names and as comparisons with `=`."""
    leaves = policy.written_leaves
    uses = Counter(map(variable_of, leaves))
    # Comparisons that can be met together are all met by the bound of one of them.
    repeated: _Choices = defaultdict(lambda: [None])
    for held in dict.fromkeys(_witness(leaf) for leaf in leaves if uses[variable_of(leaf)] > 1):
        repeated[variable_of(held)].append(held)
    numbers: _Choices = {key: each for key, each in repeated.items() if not isinstance(key, str)}
    choices = next((each for each in (repeated, numbers) if _can_search(policy, each)), {})
    tries = math.prod(map(len, choices.values()))
    spend(3 * tries * len(policy.written), _SEARCHING)

    found = (
        _attributes_meeting(_cheapest(policy, dict(zip(choices, taken, strict=True))))
        for taken in product(*choices.values())
    )
    if sets := [held for held in found if held]:
        return min(sets, key=lambda held: sum(map(width_of, held)))
    if choices:
        raise InputError("no key satisfies the policy, because its comparisons contradict.")
    raise InputError("the policy has too many comparisons to find a key for. Give `holds`.")
