"""What an arithmetic does for a scheme's calls: its counters, and the building blocks it spends.

It follows native/arith/, and takes every table to fit the budget.
"""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from pairbench.model import Arithmetic
from pairbench.model.schemes import Group

# `reference`: the uses that earn a comb for one call, the most combs in a sum, and the most
# pairings in a product.
_COMB_USES, _MOST_COMBS, _MOST_PAIRINGS = 5, 8, 2048
# `tuned` on a curve with 256-bit scalars: the parts of a split scalar, and the bits of each.
_SPLIT = {"g1": (2, 128), "g2": (4, 64)}
_WINDOWS = range(2, 12)
_SHORT_BITS = 64

# `one` is a single point with no table, and `many` a vector of them.
Base = Literal["fixed", "universe", "one", "many"]


class Item(NamedTuple):
    """A term of a sum. `scalar` is None for a random one."""

    base: Base
    scalar: Fraction | int | None = None


Items = tuple[Item, ...]


def stand_in(coefficient: Fraction) -> int | None:
    """A scalar that costs the same, so that many rows come to a few kinds of sum."""
    if coefficient.denominator != 1:
        return None
    whole = coefficient.numerator
    return whole if abs(whole) <= 1 else 1 << min(whole.bit_length(), _SPLIT["g1"][1]) - 1


def one_call_table(group: Group, uses: int) -> float | None:
    """What `tuned`'s best table for one call costs to make and use, as a multiple of using a
    prepared one. None if no table pays."""
    parts, bits = _SPLIT[group]
    rows = {window: bits // window + 1 for window in _WINDOWS}
    least = min(bits + (rows[w] << w - 1) + uses * parts * rows[w] for w in _WINDOWS)
    if least >= uses * (bits + parts * bits // 5):
        return None
    return least / (uses * parts * rows[_WINDOWS[-1]])


@dataclass
class PredictedWork:
    """Of one operation."""

    arithmetic: Arithmetic
    counts: Counter[str] = field(default_factory=Counter)
    # How often each block is called, by block and batch.
    calls: Counter[tuple[str, int]] = field(default_factory=Counter)
    # The items of each block that the open batch has gathered. Short scalars count by the bit.
    gathered: Counter[str] = field(default_factory=Counter)

    def add(self, other: "PredictedWork", times: int = 1) -> None:
        self.counts.update({name: times * n for name, n in other.counts.items()})
        self.calls.update({call: times * n for call, n in other.calls.items()})
        self.gathered.update({block: times * n for block, n in other.gathered.items()})

    def _spend(self, block: str, batch: int, times: int = 1) -> None:
        if batch and times:
            self.calls[block, batch] += times

    def hash(self, group: Group, count: int) -> None:
        self.counts[f"{group}_hashes"] += count
        self._spend(f"{group}_hash", count)

    def power(self) -> None:
        kind = "fixed" if self.arithmetic == "tuned" else "variable"
        self.counts[f"gt_{kind}_exps"] += 1
        self._spend(f"gt_{kind}_exp", 1)

    def pair(self, count: int, with_lines: int) -> None:
        self.counts["pairings"] += count
        if self.arithmetic == "plain":
            self.counts["final_exps"] += count
            self._spend("pairing", 1, count)
            return
        fixed = with_lines if self.arithmetic == "tuned" else 0
        products = ceil(count / _MOST_PAIRINGS) if self.arithmetic == "reference" else 1
        self.counts.update(final_exps=products, fixed_pairings=fixed)
        self._spend("fixed_pairing", fixed)
        self._spend("pairing", count - fixed)

    def combine(self, group: Group, items: Items, length: int) -> None:
        """pb_combine: `length` sums alike."""
        if self.arithmetic == "tuned":
            pays = one_call_table(group, length) is not None
        else:
            pays = self.arithmetic == "reference" and length >= _COMB_USES
        tabled = [pays and item.base == "one" and item.scalar != 1 for item in items]
        self.counts[f"{group}_tables"] += sum(tabled)
        self._spend(f"{group}_one_call_table", length, sum(tabled))
        pairs = zip(items, tabled, strict=True)
        self.gather(group, tuple(i._replace(base="fixed") if t else i for i, t in pairs), length)
        self.close_batch()

    def gather(self, group: Group, items: Items, times: int) -> None:
        """Puts so many sums alike in the open batch."""
        tabled, others = self._routes(items)
        self.counts[f"{group}_additions"] += times * (len(items) - 1)
        self.counts[f"{group}_fixed_muls"] += times * len(tabled)
        for item in tabled:
            self._spend(f"{group}_{item.base}_mul", times)
        joint = len(others) > 1 and self.arithmetic != "plain"
        self.counts[f"{group}_{'joint' if joint else 'variable'}_muls"] += times * len(others)
        self.gathered[f"{group}_addition"] += times * (len(items) - (len(others) if joint else 1))
        if joint:
            self._spend_jointly(group, others, times)
            return
        for item in others:
            if self.arithmetic == "tuned" and 0 < _bits(item) < _SPLIT[group][1]:
                self.gathered[f"{group}_short_mul"] += times * _bits(item)
            else:
                self.gathered[f"{group}_variable_mul"] += times

    def close_batch(self) -> None:
        for block, size in self.gathered.items():
            self._spend(block, ceil(size / _SHORT_BITS) if block.endswith("short_mul") else size)
        self.gathered.clear()

    def _routes(self, items: Items) -> tuple[list[Item], list[Item]]:
        """The items that are multiplied from a table, and those that are multiplied without."""
        if self.arithmetic == "tuned":
            scaled = [item for item in items if item.scalar not in (0, 1, -1)]
            tabled = [item for item in scaled if item.base in ("fixed", "universe")]
            return tabled, [item for item in scaled if item.base in ("one", "many")]
        scaled = [item for item in items if item.scalar != 1]
        combs = self.arithmetic == "reference" and len(scaled) <= _MOST_COMBS
        return (scaled, []) if combs and all(i.base == "fixed" for i in scaled) else ([], scaled)

    def _spend_jointly(self, group: Group, items: list[Item], times: int) -> None:
        if all(map(_bits, items)) and (len(items) > 2 or self.arithmetic == "tuned"):
            self._spend(f"{group}_coefficients", len(items), times)
        elif len(items) == 2 or (self.arithmetic == "tuned" and times > 1):
            self._spend(f"{group}_two_base_mul", times)
            self._spend(f"{group}_further_base", times, len(items) - 2)
        else:
            self._spend(f"{group}_multi_mul", len(items), times)


def _bits(item: Item) -> int:
    """Of an integer coefficient. 0 for any other scalar."""
    whole = item.scalar is not None and item.scalar.denominator == 1
    return int(item.scalar or 0).bit_length() if whole else 0
