"""A table as a paper prints it: words in place of codes, and the points of a column in line."""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from pairbench.common import shorten
from pairbench.reports.table import Column, Mark, Printed, Table, Unit, Value

# In characters. Some classes set a caption in capitals, and TeX cannot measure a very long one.
_LONGEST_CAPTION = 300
# A large figure takes on at most so many decimals for the sake of a small one in its column.
_MOST_ADDED_DECIMALS = 2
# A symbol of a formula as its legend names it, once escaped: (r), (r_n) or (r\_n).
LEGEND_SYMBOL = re.compile(r"\(([a-z])(?:\\?_([a-z]))?\)")


class PaperCell(NamedTuple):
    """`padding` is what a figure lacks of its column's decimals, to be left as blank space."""

    text: str
    bold: bool = False
    letters: str = ""
    interval: str = ""
    padding: str = ""
    tex: str | None = None


class PaperRow(NamedTuple):
    group: str
    marks: list[Mark]


@dataclass(frozen=True)
class PaperColumn:
    """A column with its cells. The `marked` one names the rows."""

    title: str
    symbol: str
    group: str
    numeric: bool
    key: bool
    marked: bool
    cells: list[PaperCell]


@dataclass(frozen=True)
class PaperTable:
    """`codes` says which code each wording stands for. `dropped` has titles of columns."""

    caption: str
    columns: list[PaperColumn]
    rows: list[PaperRow]
    subheadings: bool
    notes: list[str]
    codes: list[str]
    dropped: tuple[str, ...] = ()

    @property
    def marks(self) -> list[Mark]:
        return sorted({mark for row in self.rows for mark in row.marks})

    @property
    def has_formulas(self) -> bool:
        return any(cell.tex for column in self.columns for cell in column.cells)

    def condensed(self, notes_shown: bool) -> "PaperTable":
        """Drops empty columns and, if notes are shown, makes one of a key that all rows share."""
        kept, dropped, notes = [], [], []
        for column in self.columns:
            cells = {cell for cell in column.cells if cell.text or cell.letters}
            plain = [cell.text for cell in cells if cell == PaperCell(cell.text)]
            shared = column.key and not column.numeric and len(cells) == len(plain) == 1
            if column.marked or (cells and not (shared and notes_shown)):
                kept.append(column)
            else:
                dropped.append(column.title)
                notes += [f"{column.title}: {text}." for text in plain]
        return replace(self, columns=kept, dropped=tuple(dropped), notes=[*self.notes, *notes])


def _decimals(figure: str) -> int:
    return len(figure.partition(".")[2])


def _most_decimals(column: Column, value: Value, usual: int, unit: Unit) -> int:
    """Adds to the usual decimals, down to the first digit of the interval's width at most."""
    if value.noisy:
        return usual
    most = usual + _MOST_ADDED_DECIMALS
    low, high = value.interval or (0, 0)
    if high > low:
        most = min(most, -math.floor(math.log10(column.scaled(high - low, unit))))
    return max(most, usual)


def _cells(column: Column, cells: list[tuple[Value, Printed]], unit: Unit) -> list[PaperCell]:
    def figure(value: Value) -> float | None:
        aligned = column.kind in ("time", "number") and value.words is None
        return value.content if aligned and isinstance(value.content, int | float) else None

    most = max((_decimals(cell.text) for value, cell in cells if figure(value)), default=0)

    def cell_of(value: Value, cell: Printed) -> PaperCell:
        if (number := figure(value)) is None:
            text = value.spelled or cell.text
            return PaperCell(text, cell.bold, cell.letters, cell.interval, tex=value.tex)
        decimals = min(most, _most_decimals(column, value, _decimals(cell.text), unit))
        bounds = value.interval if cell.interval and value.interval else ()
        text, *ends = (f"{column.scaled(each, unit):.{decimals}f}" for each in (number, *bounds))
        interval = f"[{', '.join(ends)}]" if ends else ""
        padding = ("." if most and not decimals else "") + "0" * (most - decimals)
        return PaperCell(text, cell.bold, cell.letters, interval, padding)

    return [cell_of(value, cell) for value, cell in cells]


def _caption(table: Table) -> tuple[str, list[str]]:
    """Ends the caption with the machine's name. What followed the ids becomes a note."""
    caption, rest = table.caption, ""
    if table.provenance and f"{table.provenance}." in caption:
        start, _, rest = caption.rpartition(f"{table.provenance}.")
        caption = f"{start}{table.machine}."
    notes = [rest.strip()] if rest.strip() else []
    # A character that is not ASCII may be printed as its code point.
    longest = _LONGEST_CAPTION if sum(c > "~" for c in caption) < 10 else _LONGEST_CAPTION // 5
    if len(caption) <= longest:
        return caption, notes
    first, stop, others = caption.partition(". ")
    if stop and len(first) < longest:
        return f"{first}.", [others, *notes]
    return shorten(caption, longest), [caption, *notes]


def for_paper(table: Table, unit: Unit) -> PaperTable:
    printed = table.printed_columns
    rows = [table.printed(line, unit) for line in table.lines]
    columns = []
    codes: dict[str, None] = {}
    for place, column in enumerate(printed):
        cells = [(line[column], row[place]) for line, row in zip(table.lines, rows, strict=True)]
        codes |= {
            f"{value.spelled} = {value.content}": None
            for value, _ in cells
            if value.spelled not in (None, value.content)
        }
        columns.append(
            PaperColumn(
                title=column.title,
                symbol=column.symbol(unit),
                group=column.group,
                numeric=column.kind != "text",
                key=column.key,
                marked=column.id == table.marked,
                cells=_cells(column, cells, unit),
            )
        )
    caption, notes = _caption(table)
    return PaperTable(
        caption,
        columns,
        [PaperRow(line.group, table.marks_of(line, printed)) for line in table.lines],
        table.subheadings,
        [*notes, *table.printed_notes],
        list(codes),
    )
