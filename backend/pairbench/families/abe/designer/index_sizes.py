"""How many values each index has, for one policy and one set."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from pairbench.model.policy import Negated, Policy, Reading

from .indices import (
    ATTRIBUTE,
    AUTHORITY,
    LABEL,
    NEGATED,
    OF_THE_SET,
    POSITIVE,
    ROW,
    ROWS,
    SHARED,
    USE,
    ZERO_SHARED,
    varies,
)


@dataclass(frozen=True)
class IndexSizes:
    policy: Policy
    holds: Collection[str]
    reading: Reading

    def value(self, index: str, attribute: str) -> str:
        """Returns the attribute's label, its authority, or for any other index itself."""
        if index in (LABEL, AUTHORITY):
            return (self.reading.label if index == LABEL else self.reading.authority)(attribute)
        return attribute

    @cached_property
    def _attributes(self) -> dict[str, Collection[str]]:
        policy = self.policy
        positive = [row for row in policy.rows if isinstance(row, str)]
        return {ROW: policy.leaves, POSITIVE: positive, NEGATED: policy.negated}

    @cached_property
    def _lengths(self) -> dict[str, int]:
        uses = Counter(map(self.reading.reused, self.policy.leaves))
        lengths = {over: len(self._attributes[over]) for over in ROWS}
        lengths |= {index: self._distinct(index, self.holds) for index in OF_THE_SET}
        return lengths | {"": 1, USE: max(uses.values())}

    def _distinct(self, index: str, attributes: Collection[str]) -> int:
        return len({self.value(index, each) for each in attributes})

    def length(self, over: str) -> int:
        """Counts the elements of a component with this index."""
        return self._lengths[over]

    def under_ors(self, over: str) -> int:
        """Counts the rows that have only ORs above them, and so get the secret itself."""

        def leaf(row: object) -> int:
            return over in (ROW, NEGATED if isinstance(row, Negated) else POSITIVE)

        return Policy(self.policy.nodes).fold(leaf, lambda g, n: sum(n) if g.threshold == 1 else 0)

    def hashes(self, index: str, over: str) -> int:
        """Counts the distinct values that a hashed variable has over an index."""
        if index in (SHARED, ZERO_SHARED):
            return self.policy.columns - (index == ZERO_SHARED)
        if over in ROWS:
            return self._distinct(index, self._attributes[over])
        return self.length(index) if varies(index) else 1

    @cached_property
    def _in_use(self) -> dict[str, int]:
        used = {*self.policy.attributes, *self.holds}
        return {index: self._distinct(index, used) for index in (ATTRIBUTE, LABEL, AUTHORITY)}

    def in_universe(self, index: str, attributes: int | None = None) -> int:
        """Counts a base's copies. An attribute that only widens the universe is its own label."""
        used = self._in_use[ATTRIBUTE]
        spare = (attributes or used) - used if index in (ATTRIBUTE, LABEL) else 0
        return self._in_use.get(index, used) + spare if index else 1
