"""Policy circuits, in the form that native/families/key_exchange/circuit.h reads.

The form is 32-bit little-endian words: inputs, gates and the output wire, then two words a gate.
The first has the gate's kind above its first input, and the second is its second input. The inputs
are the first wires, and each gate writes the next one.

A stored circuit with several output bits has one more word for each after its gates: the bit's
wire. The native program gets it with one of them chosen, and without those words.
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

# In place of the wire of an output bit that no gate writes.
UNWRITTEN = -1

_HEADER = Struct("<3I")


@dataclass(frozen=True)
class Circuit:
    data: bytes

    @staticmethod
    def pack(inputs: int, words: "array[int]", *outputs: int) -> "Circuit":
        header = _HEADER.pack(inputs, len(words) // 2, max(outputs))
        return Circuit(b"".join((header, words, array("i", outputs if len(outputs) > 1 else ()))))

    @property
    def inputs(self) -> int:
        return int(_HEADER.unpack_from(self.data)[0])

    @property
    def gates(self) -> int:
        return int(_HEADER.unpack_from(self.data)[1])

    @property
    def _words(self) -> memoryview:
        return memoryview(self.data)[_HEADER.size : _HEADER.size + 8 * self.gates]

    @property
    def outputs(self) -> list[int]:
        """The wire of each output bit."""
        several = array("i", self.data[_HEADER.size + 8 * self.gates :])
        return list(several) or [_HEADER.unpack_from(self.data)[2]]

    def with_output(self, bit: int) -> "Circuit":
        """The same gates, with only this one of the output bits."""
        if len(outputs := self.outputs) == 1:
            return self
        return Circuit(b"".join((_HEADER.pack(self.inputs, self.gates, outputs[bit]), self._words)))

    @cached_property
    def and_gates(self) -> int:
        firsts = np.frombuffer(self._words, "<u4")[::2]
        return int(np.count_nonzero((firsts >= AND) & (firsts < NOT)))

    def accepts(self, bits: Sequence[int]) -> bool:
        wires = bytearray(bits)
        write = wires.append
        words = iter(self._words.cast("I"))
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
