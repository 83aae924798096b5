"""Builds Boolean circuits with few AND gates, because XOR is free to garble. Constants fold."""

from array import array
from collections import deque
from collections.abc import Iterable, Sequence

from pairbench.families.key_exchange.circuit import AND, CONSTANT, NOT, XOR, Circuit

# A wire's number, or one of the two constants. A number is a list of them, lowest bit first.
Wire = int
ZERO, ONE = -1, -2


class CircuitBuilder:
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

    def not_(self, a: Wire) -> Wire:
        return ZERO + ONE - a if a < 0 else self._gate(NOT | a)

    def xor(self, a: Wire, b: Wire) -> Wire:
        a, b = sorted((a, b))
        if a < 0:
            return b if a == ZERO else self.not_(b)
        return self._gate(XOR | a, b)

    def and_(self, a: Wire, b: Wire) -> Wire:
        a, b = sorted((a, b))
        if a < 0:
            return ZERO if a == ZERO else b
        return self._gate(AND | a, b)

    def or_(self, a: Wire, b: Wire) -> Wire:
        if ONE in (a, b):
            return ONE
        return self.xor(self.xor(a, b), self.and_(a, b))

    def add_columns(self, columns: Iterable[Iterable[Wire]]) -> list[Wire]:
        """Adds bits with ripple-carry full adders of one AND each. Those of column i weigh 2^i."""
        waiting, number = deque(map(list, columns)), []
        while waiting:
            column, carries = [wire for wire in waiting.popleft() if wire != ZERO], []
            while len(column) > 1:
                a, b, c = column.pop(), column.pop(), column.pop() if column else ZERO
                a_c = self.xor(a, c)
                carries.append(self.xor(c, self.and_(a_c, self.xor(b, c))))
                column.append(self.xor(a_c, b))
            number.append(column[0] if column else ZERO)
            if waiting:
                waiting[0] += carries
            elif carries:
                waiting.append(carries)
        return number

    def at_least(self, number: Sequence[Wire], bound: int) -> Wire:
        """Compares a number with a constant, in a ripple from the lowest bit up."""
        if bound >> len(number):
            return ZERO
        # Whether the bits so far are at least those of the bound.
        so_far = ONE
        for position, wire in enumerate(number):
            so_far = (self.and_ if bound >> position & 1 else self.or_)(wire, so_far)
        return so_far

    def at_most(self, number: Sequence[Wire], bound: int) -> Wire:
        return self.not_(self.at_least(number, bound + 1))


def bits_of(value: int, width: int) -> list[int]:
    return [value >> position & 1 for position in range(width)]
