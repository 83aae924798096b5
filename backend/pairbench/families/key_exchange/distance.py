"""The paper's example: a client whose certified place is within a distance of the server's."""

from itertools import combinations

from pairbench.families.key_exchange.builder import ONE, ZERO, Builder, Wire, bits_of
from pairbench.families.key_exchange.circuit import Circuit

Place = tuple[int, int]


def _gap(builder: Builder, number: range, constant: int) -> list[Wire]:
    """|number - constant|"""
    width = len(number)
    # number + 2^width - constant, whose top bit says that the difference is not negative
    addend = [ONE if bit else ZERO for bit in bits_of(2**width - constant, width + 1)]
    total = builder.total(zip([*number, ZERO], addend, strict=True))
    negative = builder.negate(total[width])
    flipped = [[builder.differ(wire, negative)] for wire in total[:width]]
    flipped[0].append(negative)
    return builder.total(flipped)[:width]


def compile_distance(server: Place, distance: int, width: int) -> Circuit:
    """(x - x_S)^2 + (y - y_S)^2 <= distance^2. The inputs are x and y, lowest bit first."""
    builder = Builder(2 * width)
    columns: list[list[Wire]] = [[] for _ in range(2 * width)]
    for axis, coordinate in enumerate(server):
        gap = _gap(builder, range(axis * width, (axis + 1) * width), coordinate)
        # A square has each bit once, and the product of each two bits twice.
        for i, wire in enumerate(gap):
            columns[2 * i].append(wire)
        for (i, a), (j, b) in combinations(enumerate(gap), 2):
            columns[i + j + 1].append(builder.both(a, b))
    return builder.finish(builder.at_most(builder.total(columns), distance**2))


def bits_at(place: Place, width: int) -> list[int]:
    return [bit for coordinate in place for bit in bits_of(coordinate, width)]
