"""Reads Bristol Fashion files."""

import io
import re
from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from pairbench.common import InputError, shorten
from pairbench.common.text import repeated
from pairbench.families.key_exchange.circuit import (
    AND,
    CONSTANT,
    COPY,
    MAX_ATTRIBUTES,
    MAX_GATES,
    NOT,
    UNWRITTEN,
    XOR,
    Circuit,
)

_BLOCK = 2**18
_LONGEST_LINE = 4_000_000
_MOST_DIGITS = 18
_MOST_OUTPUTS = 10_000
_COMMENT = re.compile("(?:#|//).*")

_BINARY = {"XOR": XOR, "AND": AND}
_UNARY = {"INV": NOT, "NOT": NOT, "EQW": COPY}
_SYNTAX = (
    dict.fromkeys(_BINARY, "2 1 A B OUT")
    | dict.fromkeys(_UNARY, "1 1 A OUT")
    | {"EQ": "1 1 CONSTANT OUT", "MAND": "2k k, then 2k inputs and k outputs, then"}
)
_COMMON_LINES = re.compile(
    repeated(r"""[ \t]*+ (?:
        2 [ \t]++ 1 (?: [ \t]++ [0-9]{1,9}+ ){3} [ \t]++ (?: XOR | AND )
      | 1 [ \t]++ 1 (?: [ \t]++ [0-9]{1,9}+ ){2} [ \t]++ (?: INV | NOT | EQW )
    )? [ \t]*+ \n"""),
    re.VERBOSE,
)


def read_circuit(data: bytes) -> bytes:
    """Converts a file to canonical form, whatever its spacing and its numbering of inner wires."""
    reader = _BristolReader(data)
    try:
        return reader.read().data
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text. Save it as UTF-8.") from None
    except InputError as error:
        raise InputError(f"line {max(reader.line, 1)}: {error}") from None


def _numbers(words: list[str]) -> list[int]:
    for word in words:
        if not word.isdecimal() or len(word) > _MOST_DIGITS:
            raise InputError(f"a count or a wire's number belongs where {shorten(word)!r} is.")
    return list(map(int, words))


class _BristolReader:
    def __init__(self, data: bytes) -> None:
        self.text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig")
        self.line = 0
        self.inputs = self.outputs = 0
        self.gates_left = 0
        # Our number for each of the file's wires.
        self.wires = array("i")
        self.words = array("I")

    def _rest_of_line(self) -> str:
        return self.text.readline(_LONGEST_LINE)

    def _rows(self, lines: Iterable[str]) -> Iterator[list[str]]:
        for line in lines:
            self.line += 1
            if len(line) >= _LONGEST_LINE:
                raise InputError(f"it has over {_LONGEST_LINE:,} characters. Put a gate on a line.")
            if words := _COMMENT.sub("", line).split():
                yield words

    def _next_row(self) -> list[str]:
        return next(self._rows(iter(self._rest_of_line, "")), [])

    def read(self) -> Circuit:
        stated = self.gates_left = self._read_header()
        while block := self.text.read(_BLOCK) + self._rest_of_line():
            if self._read_block(_COMMENT.sub("", block)):
                continue
            for row in self._rows(io.StringIO(block)):
                if not self.gates_left:
                    raise InputError(f"there are more gates than the {stated:,} that it states.")
                self.gates_left -= 1
                self._read_gate(row)
        if len(self.words) > 2 * MAX_GATES:
            raise InputError(f"with each MAND's gates, there are over {MAX_GATES:,} gates.")
        if self.gates_left:
            found = stated - self.gates_left
            raise InputError(f"the file ends after {found:,} gates of the {stated:,} it states.")
        if max(outputs := self.wires[-self.outputs :]) == UNWRITTEN:
            last = len(self.wires) - 1
            where = "the last wire," if self.outputs == 1 else f"the {self.outputs:,} wires up to"
            raise InputError(
                f"no gate writes the output, which is {where} {last}. "
                "Check the number of wires on the first line."
            )
        return Circuit.pack(self.inputs, self.words, *outputs)

    def _read_header(self) -> int:
        sizes = self._next_row()
        if len(sizes) != 2 or not "".join(sizes).isdecimal():
            raise InputError(
                "a Bristol Fashion file is UTF-8 text that starts with its numbers of gates and "
                f"wires, such as `376 504`. This one has {shorten(' '.join(sizes), 30)!r}."
            )
        gates, wires = _numbers(sizes)
        if gates > MAX_GATES:
            raise InputError(f"{gates:,} gates are past the limit of {MAX_GATES:,}.")
        if wires > MAX_GATES + MAX_ATTRIBUTES:
            raise InputError(f"{wires:,} wires are more than {MAX_GATES:,} gates can write.")
        self.inputs = self._read_width("input")
        if not 1 <= self.inputs <= MAX_ATTRIBUTES:
            raise InputError(f"a policy has 1 to {MAX_ATTRIBUTES:,} inputs, not {self.inputs:,}.")
        if self.inputs > wires:
            raise InputError(f"{self.inputs:,} inputs do not fit in the circuit's {wires:,} wires.")
        self.outputs = self._read_width("output")
        if not 1 <= self.outputs <= _MOST_OUTPUTS:
            raise InputError(
                f"a circuit has 1 to {_MOST_OUTPUTS:,} output bits, not {self.outputs:,}."
            )
        if self.outputs > max(1, wires - self.inputs):
            raise InputError(
                f"{self.outputs:,} output bits do not fit in the {wires - self.inputs:,} wires "
                "after the inputs."
            )
        self.wires.extend(range(self.inputs))
        self.wires += array("i", [UNWRITTEN]) * (wires - self.inputs)
        return gates

    def _read_width(self, side: str) -> int:
        row = self._next_row()
        if not row or not "".join(row).isdecimal() or _numbers(row)[0] != len(row) - 1:
            raise InputError(
                f"the number of {side} values belongs here, then each one's width, such as `1 1`. "
                "The older Bristol format, which has both sides on one line, is not read."
            )
        return sum(_numbers(row[1:]))

    def _read_block(self, block: str) -> bool:
        """Reads a block of common gates with NumPy, several times faster than line by line. Returns
        False, and reads nothing, if the block has a rare gate or a fault."""
        if not _COMMON_LINES.fullmatch(block := block.upper()) or not block.strip():
            return False
        numbers = block
        # Every gate becomes six numbers, and ends in its kind.
        for name, kind in (_BINARY | _UNARY).items():
            numbers = numbers.replace(name, f"0 {kind}" if name in _UNARY else str(kind))
        arity, _, a, b, out, kinds = np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 6).T
        b, out = np.where(arity == 2, [b, out], [np.zeros_like(b), b])
        wires = np.frombuffer(self.wires, np.int32)
        if len(out) > self.gates_left or np.max([a, b, out]) >= len(wires):
            return False
        if (wires[out] != UNWRITTEN).any():
            return False
        wires[out] = ours = self.inputs + len(self.words) // 2 + np.arange(len(out))
        read = wires[[a, b]]
        if (wires[out] != ours).any() or (read == UNWRITTEN).any() or (read >= ours).any():
            wires[out] = UNWRITTEN
            return False
        self.words.frombytes(np.array([kinds | read[0], read[1]], np.uint32).T.tobytes())
        self.gates_left -= len(out)
        self.line += block.count("\n")
        return True

    def _read_gate(self, row: list[str]) -> None:
        name = row[-1].upper()
        if name not in _SYNTAX:
            gates = ", ".join(_SYNTAX)
            raise InputError(f"{shorten(row[-1])!r} is not a gate. A line ends in one of {gates}.")
        match _numbers(row[:-1]):
            case [2, 1, a, b, out] if name in _BINARY:
                self._add_gate(out, _BINARY[name] | self._input(a), self._input(b))
            case [1, 1, a, out] if name in _UNARY:
                self._add_gate(out, _UNARY[name] | self._input(a))
            case [1, 1, value, out] if name == "EQ":
                if value > 1:
                    raise InputError(f"the constant of an EQ is 0 or 1, not {value}.")
                self._add_gate(out, CONSTANT | value)
            case [n, k, *wires] if name == "MAND" and n == 2 * k > 0 and len(wires) == n + k:
                read = [self._input(wire) for wire in wires[:n]]
                for first, second, out in zip(read[:k], read[k:], wires[n:], strict=True):
                    self._add_gate(out, AND | first, second)
            case _:
                raise InputError(f"this gate is written `{_SYNTAX[name]} {name}`.")

    def _renumbered(self, wire: int) -> int:
        if wire >= len(self.wires):
            raise InputError(f"there is no wire {wire}: the last is {len(self.wires) - 1}.")
        return self.wires[wire]

    def _input(self, wire: int) -> int:
        if (ours := self._renumbered(wire)) == UNWRITTEN:
            raise InputError(f"wire {wire} is read before a gate writes it.")
        return ours

    def _add_gate(self, wire: int, first: int, second: int = 0) -> None:
        if self._renumbered(wire) != UNWRITTEN:
            fault = "is an input" if wire < self.inputs else "is written twice"
            raise InputError(f"wire {wire} {fault}. Each gate writes a wire of its own.")
        self.wires[wire] = self.inputs + len(self.words) // 2
        self.words.extend((first, second))
