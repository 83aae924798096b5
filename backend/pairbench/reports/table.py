"""The table that every export renders."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pairbench.common.numbers import format_count, format_figure, format_percent
from pairbench.model import Testbed
from pairbench.model.statistics import NOISY_WIDTH

Unit = Literal["s", "ms", "us"]
_NANOSECONDS: dict[Unit, int] = {"s": 10**9, "ms": 10**6, "us": 10**3}


class Mark(NamedTuple):
    name: str
    letter: str
    meaning: str

    @property
    def explanation(self) -> str:
        return f"{self.name.capitalize()}: {self.meaning}."


INCOMPLETE = Mark("incomplete", "i", "it is only partly measured, so it may do better")
MISSING = Mark("missing", "m", "not measured under these conditions")
NOISY = Mark(
    "noisy",
    "n",
    f"it is, or rests on, a time whose interval is wider than {100 * NOISY_WIDTH:.0f} % of it, or "
    "that was measured on a busy host",
)
OUTDONE = Mark("outdone", "o", "another placement of the scheme beats this one")
SELF_REPORTED = Mark("self-reported", "s", "uploaded from another machine, and not verified")
SHIPPED = Mark("shipped", "a", "measured on another machine, and shipped with pairbench")
INTERPOLATED = Mark("interpolated", "e", "an estimate between measured sizes, not a measurement")
EXTRAPOLATED = Mark("extrapolated", "x", "an estimate beyond the measured sizes, not a measurement")
BUDGET = Mark("budget", "b", "its precomputed tables were cut down to fit the budget")


def marks_where(conditions: dict[Mark, object], source: str = "measured") -> list[Mark]:
    """The marks whose conditions hold, and that of a self-reported or shipped source."""
    conditions = conditions | {
        SELF_REPORTED: source == "self-reported",
        SHIPPED: source == "shipped",
    }
    return [mark for mark, holds in conditions.items() if holds]


@dataclass(frozen=True)
class Column:
    """A `time` is in nanoseconds. CSV has every column and interval; a page has room for fewer.

    Neighbours with the same `group` share it as a heading. A `key` says what a row is about: it is
    repeated where a table is split, and becomes a note where all rows agree in it. An `appended`
    column stands last in CSV, so that it moves none that a script reads by position.
    """

    id: str
    title: str
    kind: Literal["text", "time", "bytes", "count", "number", "percent"] = "text"
    printed: bool = True
    interval: Literal["none", "csv", "printed"] = "none"
    group: str = ""
    key: bool = False
    appended: bool = False

    def symbol(self, unit: Unit) -> str:
        return {"time": unit.replace("u", "µ"), "bytes": "bytes"}.get(self.kind, "")

    def scaled(self, value: float, unit: Unit) -> float:
        factor = {"time": _NANOSECONDS[unit], "percent": 0.01}
        return value / factor.get(self.kind, 1)

    def printable(self, value: float, unit: Unit) -> str:
        """Prints a number as the dashboard does."""
        if self.kind == "percent":
            return format_percent(value)
        scaled = self.scaled(value, unit)
        whole = self.kind in ("bytes", "count") and scaled == round(scaled)
        return format_count(scaled) if whole else format_figure(scaled)


@dataclass(frozen=True)
class Value:
    """`words` are printed in place of the content, which CSV keeps.

    A paper prints `spelled` in place of a code. `tex` is the content as mathematics, without
    dollar signs. It is not escaped, so it must never hold a user's text.
    """

    content: str | float | None
    interval: tuple[float, float] | None = None
    bold: bool = False
    noisy: bool = False
    words: str | None = None
    spelled: str | None = None
    tex: str | None = None


@dataclass(frozen=True)
class Line:
    """`values` are keyed by column. One that is absent is blank. A rule parts two `group`s."""

    values: dict[str, Value | str | float | None]
    marks: list[Mark] = field(default_factory=list)
    group: str = ""

    def __getitem__(self, column: Column) -> Value:
        value = self.values.get(column.id)
        return value if isinstance(value, Value) else Value(value)


class Printed(NamedTuple):
    text: str
    bold: bool
    letters: str
    interval: str


@dataclass(frozen=True)
class Table:
    """A line's marks are printed beside its value in the column `marked`.

    `bold` says what bold type means. With `subheadings`, each group of lines is headed by its name.
    `provenance` is the part of the caption that has the ids of the testbed and the revision. A
    paper names the `machine` there.
    """

    caption: str
    columns: list[Column]
    lines: list[Line]
    notes: list[str]
    marked: str = "scheme"
    bold: str = ""
    subheadings: bool = False
    label: str = "pairbench"
    testbed: str | None = None
    provenance: str = ""
    machine: str = "one machine"

    def naming_machine(self, testbeds: Mapping[str, Testbed]) -> "Table":
        """Takes the CPU of the table's testbed, if it is among these, for a paper's caption."""
        known = testbeds.get(self.testbed or "")
        return replace(self, machine=known.cpu_model) if known else self

    @property
    def printed_columns(self) -> list[Column]:
        return [column for column in self.columns if column.printed]

    def marks_of(self, line: Line, columns: list[Column]) -> list[Mark]:
        """The line's own marks, and those of its figures in these columns."""
        return line.marks + marks_where({NOISY: any(line[column].noisy for column in columns)})

    @property
    def printed_notes(self) -> list[str]:
        return [*self.notes, f"Bold: {self.bold}."] if self.bold else self.notes

    def footnotes(self) -> list[str]:
        marks = {mark for line in self.lines for mark in self.marks_of(line, self.printed_columns)}
        return [*self.printed_notes, *(f"({m.letter}) {m.explanation}" for m in sorted(marks))]

    def best_unit(self) -> Unit:
        """The largest unit in which the median printed time is at least 1."""
        columns = [column for column in self.printed_columns if column.kind == "time"]
        contents = (line[column].content for line in self.lines for column in columns)
        times = [each for each in contents if isinstance(each, int | float)]
        median = statistics.median(times) if times else _NANOSECONDS["ms"]
        return next((unit for unit, size in _NANOSECONDS.items() if median >= size), "us")

    def printed(self, line: Line, unit: Unit) -> list[Printed]:
        cells = []
        for column in self.printed_columns:
            value = line[column]
            content = next((each for each in (value.words, value.content) if each is not None), "")
            marks = marks_where({NOISY: value.noisy})
            if column.id == self.marked:
                marks += line.marks
            bounds = value.interval if column.interval == "printed" else None
            cells.append(
                Printed(
                    content if isinstance(content, str) else column.printable(content, unit),
                    value.bold,
                    ",".join(dict.fromkeys(mark.letter for mark in marks)),
                    f"[{', '.join(column.printable(b, unit) for b in bounds)}]" if bounds else "",
                )
            )
        return cells
