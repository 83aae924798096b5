"""The paper's example: a client whose certified position is within a distance of the server's."""

from itertools import combinations

from pairbench.families.key_exchange.builder import ONE, ZERO, CircuitBuilder, Wire, bits_of
from pairbench.families.key_exchange.circuit import Circuit

Coordinates = tuple[int, int]


def _absolute_difference(builder: CircuitBuilder, number: range, constant: int) -> list[Wire]:
    """Computes |number - constant| in two's complement."""
    width = len(number)
    # number + 2^width - constant, whose top bit says that the difference is not negative
    addend = [ONE if bit else ZERO for bit in bits_of(2**width - constant, width + 1)]
    total = builder.add_columns(zip([*number, ZERO], addend, strict=True))
    negative = builder.not_(total[width])
    flipped = [[builder.xor(wire, negative)] for wire in total[:width]]
    flipped[0].append(negative)
    return builder.add_columns(flipped)[:width]


def compile_distance(server: Coordinates, distance: int, width: int) -> Circuit:
    """Compiles (x - x_S)^2 + (y - y_S)^2 <= distance^2. Inputs are x and y, lowest bit first."""
    builder = CircuitBuilder(2 * width)
    columns: list[list[Wire]] = [[] for _ in range(2 * width)]
    for axis, coordinate in enumerate(server):
        wires = range(axis * width, (axis + 1) * width)
        difference = _absolute_difference(builder, wires, coordinate)
        # A square has each bit once, and the product of each two bits twice.
        for i, wire in enumerate(difference):
            columns[2 * i].append(wire)
        for (i, a), (j, b) in combinations(enumerate(difference), 2):
            columns[i + j + 1].append(builder.and_(a, b))
    return builder.finish(builder.at_most(builder.add_columns(columns), distance**2))


def bits_at(position: Coordinates, width: int) -> list[int]:
    return [bit for coordinate in position for bit in bits_of(coordinate, width)]
