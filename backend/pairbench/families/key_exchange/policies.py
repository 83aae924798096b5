"""Compiles a policy in our syntax to a circuit."""

from functools import reduce

from pairbench.common import InputError
from pairbench.families.key_exchange.builder import Builder, Wire, bits_of
from pairbench.families.key_exchange.circuit import MAX_ATTRIBUTES, Circuit
from pairbench.model.policy import Comparison, Gate, Holds, Policy

# A name, or a number's name and width.
_Source = str | tuple[str, int]


def _inputs(policy: Policy) -> tuple[dict[_Source, range], int]:
    """A name is one input. A number has one that says whether the client holds it, then its bits:
    without that, a client with no age would pass for one of 0."""
    inputs: dict[_Source, range] = {}
    count = 0
    for node in policy.written:
        if not isinstance(node, Gate):
            source, width = (node, 1) if isinstance(node, str) else (node.number, 1 + node.width)
            if source not in inputs:
                inputs[source] = range(count, count := count + width)
    if count > MAX_ATTRIBUTES:
        raise InputError(
            f"its names and the bits of its numbers make {count:,} attributes, past the limit of "
            f"{MAX_ATTRIBUTES:,}. Give numbers fewer bits, as in level >= 5#8."
        )
    return inputs, count


def compile_policy(policy: Policy) -> Circuit:
    inputs, count = _inputs(policy)
    builder = Builder(count)

    def leaf(node: str | Comparison) -> Wire:
        if isinstance(node, str):
            return inputs[node][0]
        held, *number = inputs[node.number]
        if node.operator == "=":
            wanted = zip(number, bits_of(node.value, node.width), strict=True)
            return reduce(
                builder.both, (w if bit else builder.negate(w) for w, bit in wanted), held
            )
        compare = builder.at_least if node.operator == ">=" else builder.at_most
        return builder.both(held, compare(number, node.value))

    def gate(node: Gate, below: list[Wire]) -> Wire:
        if node.word == "of":
            return builder.at_least(builder.total([below]), node.threshold)
        return reduce(builder.both if node.word == "and" else builder.either, below)

    return builder.finish(policy.fold(leaf, gate))


def bits_held(holds: Holds) -> list[int]:
    """The inputs of the policy's circuit. What the policy does not name is projected away."""
    values = {number.number: number.value for number in holds.numbers}
    bits = []
    for source in _inputs(holds.policy)[0]:
        if isinstance(source, str):
            bits.append(int(source in holds.entries))
        else:
            bits += [int(source in values), *bits_of(values.get(source, 0), source[1])]
    return bits
