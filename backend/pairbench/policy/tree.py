"""Policy trees. They are kept flat, in prefix order, so that no walk over one recurses."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, product
from typing import NamedTuple, TypeVar

from pairbench.policy.names import write

T = TypeVar("T")

# How many nodes the search for a smallest set may visit.
_SEARCH_STEPS = 100_000


class Gate(NamedTuple):
    """`threshold` of the `children` subtrees that follow."""

    threshold: int
    children: int

    @property
    def word(self) -> str:
        return "and" if self.threshold == self.children else "or" if self.threshold == 1 else "of"


@dataclass(frozen=True)
class Policy:
    """Gates and attribute names in prefix order."""

    nodes: tuple[Gate | str, ...]

    @staticmethod
    def gate(threshold: int, children: Sequence["Policy"]) -> "Policy":
        """The canonical gate: an AND absorbs the ANDs below it, and an OR the ORs."""
        if len(children) == 1:
            return children[0]
        word = Gate(threshold, len(children)).word
        nodes: list[Gate | str] = []
        count = 0
        for child in children:
            top = child.nodes[0]
            if isinstance(top, Gate) and top.word == word != "of":
                nodes += child.nodes[1:]
                count += top.children
            else:
                nodes += child.nodes
                count += 1
        return Policy((Gate(count if word == "and" else threshold, count), *nodes))

    @cached_property
    def leaves(self) -> tuple[str, ...]:
        return tuple(node for node in self.nodes if isinstance(node, str))

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.leaves))

    @cached_property
    def text(self) -> str:
        """The canonical text, with brackets round every inner AND and OR."""
        parts = []
        pending: list[str | None] = [None]  # text to emit, or None for the next subtree
        nodes = iter(self.nodes)
        while pending:
            if (item := pending.pop()) is not None:
                parts.append(item)
            elif isinstance(node := next(nodes), str):
                parts.append(write(node))
            else:
                if node.word == "of":
                    start, separator, end = f"{node.threshold} of (", ", ", ")"
                else:
                    separator = f" {node.word} "
                    start, end = ("(", ")") if parts else ("", "")
                parts.append(start)
                pending += [end, *[None, separator] * (node.children - 1), None]
        return "".join(parts)

    @property
    def nesting(self) -> int:
        """How deep the brackets of the canonical text go."""
        levels = self._fold(lambda _: 0, lambda _, below: 1 + max(below))
        top = self.nodes[0]
        return levels - (isinstance(top, Gate) and top.word != "of")

    def satisfied_by(self, holds: Collection[str]) -> bool:
        return self._fold(set(holds).__contains__, lambda gate, met: sum(met) >= gate.threshold)

    def smallest_satisfying_set(self) -> set[str]:
        """The fewest attributes that satisfy the policy.

        With repeated attributes that is NP-hard: each choice of the repeated ones has to be
        tried. Where there are too many for that, the set is the one that uses the fewest leaves.
        """
        repeated = [name for name, uses in Counter(self.leaves).items() if uses > 1]
        if 2 ** len(repeated) * len(self.nodes) > _SEARCH_STEPS:
            return set(self._cheapest({})[1])
        candidates = []
        for taken in product((False, True), repeat=len(repeated)):
            prices = dict.fromkeys(repeated, math.inf) | dict.fromkeys(compress(repeated, taken), 0)
            price, names = self._cheapest(prices)
            if price < math.inf:
                candidates.append(set(names))
        return min(candidates, key=len)

    def _cheapest(self, prices: dict[str, float]) -> tuple[float, list[str]]:
        """The cheapest satisfying leaves, where a leaf with no price costs 1."""

        def choose(gate: Gate, offers: list[tuple[float, list[str]]]) -> tuple[float, list[str]]:
            costs, names = zip(*sorted(offers, key=lambda o: o[0])[: gate.threshold], strict=True)
            return sum(costs), list(chain.from_iterable(names))

        return self._fold(lambda name: (prices.get(name, 1), [name]), choose)

    def _fold(self, leaf: Callable[[str], T], gate: Callable[[Gate, list[T]], T]) -> T:
        stack: list[T] = []
        for node in reversed(self.nodes):
            if isinstance(node, str):
                stack.append(leaf(node))
            else:
                stack.append(gate(node, [stack.pop() for _ in range(node.children)]))
        return stack[0]
