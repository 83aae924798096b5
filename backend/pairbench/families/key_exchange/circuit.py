"""Policy circuits, in the form that native/families/key_exchange/circuit.h reads.

The form is 32-bit little-endian words: inputs, gates and the output wire, then two words a gate.
The first has the gate's kind above its first input, and the second is its second input. The inputs
are the first wires, and each gate writes the next one.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from struct import Struct

import numpy as np

MAX_GATES = 5_000_000
MAX_ATTRIBUTES = 10_000

_KIND_SHIFT = 29
# A CONSTANT has its value for a first input.
XOR, AND, NOT, COPY, CONSTANT = (kind << _KIND_SHIFT for kind in range(5))

_HEADER = Struct("<3I")


@dataclass(frozen=True)
class Circuit:
    data: bytes

    @staticmethod
    def pack(inputs: int, words: "array[int]", output: int) -> "Circuit":
        return Circuit(b"".join((_HEADER.pack(inputs, len(words) // 2, output), words)))

    @property
    def inputs(self) -> int:
        return int(_HEADER.unpack_from(self.data)[0])

    @property
    def gates(self) -> int:
        return int(_HEADER.unpack_from(self.data)[1])

    @cached_property
    def and_gates(self) -> int:
        firsts = np.frombuffer(self.data, "<u4", offset=_HEADER.size)[::2]
        return int(np.count_nonzero((firsts >= AND) & (firsts < NOT)))

    def accepts(self, bits: Sequence[int]) -> bool:
        wires = bytearray(bits)
        write = wires.append
        words = iter(memoryview(self.data)[_HEADER.size :].cast("I"))
        for first, second in zip(words, words, strict=True):
            if first < AND:
                write(wires[first] ^ wires[second])
            elif first < NOT:
                write(wires[first - AND] & wires[second])
            elif first < COPY:
                write(wires[first - NOT] ^ 1)
            elif first < CONSTANT:
                write(wires[first - COPY])
            else:
                write(first - CONSTANT)
        return bool(wires[_HEADER.unpack_from(self.data)[2]])
