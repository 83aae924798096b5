"""Finds a cost table in what a spreadsheet saved: its separator, its header and its direction."""

import csv
import io
import re
from typing import NamedTuple

from pairbench.common import InputError, shorten
from pairbench.planning.blocks import BLOCK_NAMES
from pairbench.planning.cost_model import REQUIRED

MOST_COLUMNS = 500
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}
WORDS = ("curve", "unit", "note")

_NAMES = {name.replace("_", ""): name for name in (*WORDS, *BLOCK_NAMES)}
_LONGEST_TITLE = 80
_TITLE = re.compile(r"([^@(\[]+)(?:@ ?([1-9][0-9]{0,5}) ?)?(?:[(\[]([^)\]]+)[)\]])?")
_UNIT_OF_COST = re.compile(r"\b(?:[mnuμ]?s|\w*sec(?:ond)?s?|\w*(?:cycle|clock|tick)s?|[km]?cc)\b")
_QUOTE_NUMBERS = (
    "If numbers have commas, put them in quotes, or separate the cells with semicolons."
)


class CostColumn(NamedTuple):
    name: str
    batch: int = 1

    def __str__(self) -> str:
        return self.name if self.batch == 1 else f"{self.name}@{self.batch}"


class SheetRow(NamedTuple):
    # Such as `line 3`, or `column 3` in a transposed table.
    place: str
    cells: list[str]


class Sheet(NamedTuple):
    """The header and what follows it, turned so that each row is a curve."""

    separator: str
    transposed: bool
    header: SheetRow
    rows: list[SheetRow]


def is_unit_of_cost(text: str) -> bool:
    """Tells whether the text names a unit of time or of cycles."""
    return bool(_UNIT_OF_COST.search(text.casefold()))


def read_title(title: str) -> tuple[CostColumn | None, str]:
    """Reads `Pairing @ 2 (ms)` as a column and its unit. An unknown title gives no column."""
    if len(title) <= _LONGEST_TITLE and (parts := _TITLE.fullmatch(title)):
        name = _NAMES.get(re.sub(r"[\W_]", "", parts[1]).casefold(), "")
        batch, unit = parts[2], (parts[3] or "").strip()
        if name in BLOCK_NAMES and (not unit or is_unit_of_cost(unit)):
            return CostColumn(name, int(batch or 1)), unit
        if name in WORDS and not batch and not unit:
            return CostColumn(name), ""
    return None, ""


def _name(title: str) -> str:
    column, _ = read_title(title)
    return column.name if column else ""


def find_sheet(text: str) -> Sheet:
    """Tries each separator, and takes the first that finds a header."""
    for separator in SEPARATORS:
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        lines = (SheetRow(f"line {reader.line_num}", [c.strip() for c in row]) for row in reader)
        rows = [row for row in lines if any(row.cells)]
        if sheet := _upright(rows, separator, with_blocks=True) or _transposed(rows, separator):
            return sheet
        if sheet := _upright(rows, separator, with_blocks=False):
            message = f"no column is a block. It takes at least {', '.join(REQUIRED)}."
            raise InputError(message, sheet.header.place)
    raise InputError(
        "The table has no header. It needs a row with `curve` and the names of blocks, such as "
        f"`curve,{','.join(REQUIRED)}`, and below it a row for each curve."
    )


def _upright(rows: list[SheetRow], separator: str, *, with_blocks: bool) -> Sheet | None:
    for at, header in enumerate(rows):
        names = [_name(cell) for cell in header.cells if cell]
        if "curve" in names and len(names) > 1 and (not with_blocks or BLOCK_NAMES.keys() & names):
            _check_width(len(names), header)
            below = [row for row in rows[at + 1 :] if row.cells != header.cells]
            return Sheet(separator, False, header, _aligned(header, below, separator))
    return None


def _transposed(rows: list[SheetRow], separator: str) -> Sheet | None:
    """Finds blocks down the first column, under a row that names the curves."""
    firsts = [next(i for i, cell in enumerate(row.cells) if cell) for row in rows]
    names = [_name(row.cells[first]) for row, first in zip(rows, firsts, strict=True)]
    named = [at for at, name in enumerate(names) if name and sum(map(bool, rows[at].cells)) > 1]
    if sum(names[at] in BLOCK_NAMES for at in named) < 2:
        return None
    top = next((at for at in named if names[at] == "curve"), named[0] - 1)
    if top < 0:
        return None
    left, header = firsts[named[0]], rows[top]
    below = rows[min(top, named[0]) : top] + rows[top + 1 :]
    _check_width(max(len(header.cells), len(below)), header)
    header = SheetRow(header.place, [*["curve"] * (left + 1), *header.cells[left + 1 :]])
    lines = [row.cells + [""] * len(header.cells) for row in _aligned(header, below, separator)]
    titles, *curves = (
        SheetRow(f"column {at + 1}", [header.cells[at], *(cells[at] for cells in lines)])
        for at in range(left, len(header.cells))
    )
    return Sheet(separator, True, titles, curves)


def _check_width(columns: int, header: SheetRow) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"a table has at most {MOST_COLUMNS} columns.", header.place)


def _aligned(header: SheetRow, rows: list[SheetRow], separator: str) -> list[SheetRow]:
    """Refuses a row whose cells have shifted, as they do where a number has a bare comma."""
    titles = header.cells
    for place, cells in rows:
        if sum(map(bool, cells)) < 2:
            continue  # A heading or a remark.
        if len(cells) > len(titles) and (separator == "," or any(cells[len(titles) :])):
            advice = _QUOTE_NUMBERS if separator == "," else "Give each column a title."
            raise InputError(f"{len(cells)} cells under a header of {len(titles)}. {advice}", place)
        for number, (title, cell) in enumerate(zip(titles, cells, strict=False), start=1):
            if cell and not title:
                message = f"{shorten(cell)!r} is in column {number}, which has no title."
                raise InputError(f"{message} {_QUOTE_NUMBERS}", place)
            if separator == "," and cell.isdecimal() and _name(title) in ("unit", "note"):
                message = f"the {_name(title)} is the bare number {shorten(cell)}, as if cells had"
                raise InputError(f"{message} shifted. {_QUOTE_NUMBERS} If not, add a word.", place)
    return rows
