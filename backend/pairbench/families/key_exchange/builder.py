"""Builds circuits. AND gates are what costs, so each piece uses few, and constants use none."""

from array import array
from collections import deque
from collections.abc import Iterable, Sequence

from pairbench.families.key_exchange.circuit import AND, CONSTANT, NOT, XOR, Circuit

# A wire's number, or one of the two constants. A number is a list of them, lowest bit first.
Wire = int
ZERO, ONE = -1, -2


class Builder:
    def __init__(self, inputs: int) -> None:
        self._inputs = inputs
        self._words = array("I")

    def _gate(self, first: int, second: int = 0) -> Wire:
        self._words.extend((first, second))
        return self._inputs + len(self._words) // 2 - 1

    def finish(self, output: Wire) -> Circuit:
        if output in (ZERO, ONE):
            output = self._gate(CONSTANT | (output == ONE))
        return Circuit.pack(self._inputs, self._words, output)

    def negate(self, a: Wire) -> Wire:
        return ZERO + ONE - a if a < 0 else self._gate(NOT | a)

    def differ(self, a: Wire, b: Wire) -> Wire:
        a, b = sorted((a, b))
        if a < 0:
            return b if a == ZERO else self.negate(b)
        return self._gate(XOR | a, b)

    def both(self, a: Wire, b: Wire) -> Wire:
        a, b = sorted((a, b))
        if a < 0:
            return ZERO if a == ZERO else b
        return self._gate(AND | a, b)

    def either(self, a: Wire, b: Wire) -> Wire:
        if ONE in (a, b):
            return ONE
        return self.differ(self.differ(a, b), self.both(a, b))

    def total(self, columns: Iterable[Iterable[Wire]]) -> list[Wire]:
        """The sum of bits, where those of column i weigh 2^i. A full adder takes one AND."""
        waiting, number = deque(map(list, columns)), []
        while waiting:
            column, carries = [wire for wire in waiting.popleft() if wire != ZERO], []
            while len(column) > 1:
                a, b, c = column.pop(), column.pop(), column.pop() if column else ZERO
                a_c = self.differ(a, c)
                carries.append(self.differ(c, self.both(a_c, self.differ(b, c))))
                column.append(self.differ(a_c, b))
            number.append(column[0] if column else ZERO)
            if waiting:
                waiting[0] += carries
            elif carries:
                waiting.append(carries)
        return number

    def at_least(self, number: Sequence[Wire], bound: int) -> Wire:
        if bound >> len(number):
            return ZERO
        # Whether the bits so far are at least those of the bound.
        so_far = ONE
        for position, wire in enumerate(number):
            so_far = (self.both if bound >> position & 1 else self.either)(wire, so_far)
        return so_far

    def at_most(self, number: Sequence[Wire], bound: int) -> Wire:
        return self.negate(self.at_least(number, bound + 1))


def bits_of(value: int, width: int) -> list[int]:
    return [value >> position & 1 for position in range(width)]
