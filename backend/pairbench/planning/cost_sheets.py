"""Finds a cost table in what a spreadsheet saved: its separator, its header and its direction."""

import csv
import io
import re
from typing import NamedTuple

from pairbench.common import InputError, shorten
from pairbench.common.numbers import readings_of
from pairbench.planning.blocks import BLOCK_NAMES
from pairbench.planning.cost_model import REQUIRED

MOST_COLUMNS = 500
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}
WORDS = ("curve", "unit", "note")

_NAMES = {name.replace("_", ""): name for name in (*WORDS, *BLOCK_NAMES)}
_LONGEST_TITLE = 80
_TITLE = re.compile(r"([^@(\[]+)(?:@ ?([1-9][0-9]{0,5}) ?)?(?:[(\[]([^)\]]+)[)\]])?")
_UNIT_OF_COST = re.compile(r"\b(?:[mnuμ]?s|\w*sec(?:ond)?s?|\w*(?:cycle|clock|tick)s?|[km]?cc)\b")
# A name with one of these is no curve's, even `BN254 stddev`.
_SPREAD = re.compile(
    r"\b(?:std?\.? ?(?:dev|err)\w*|std|sd|sem|dev|deviation|sigma|var|variance|err|error|ci|cv|iqr"
    r"|mad|iters?|iterations?|runs|reps|repetitions|rounds|samples|count|ratio|speed ?up)\b"
    r"|[±\u03c3]"
)
# Nor is a name of nothing but these. `BN254 median` is a curve's.
_SUMMARY = re.compile(
    r"(?:sub)?totals?|sum|average|avg|(?:geo)?mean|median|min(?:imum)?|max(?:imum)?|range|n|p\d\d"
    r"|q[13]|grand|overall|geometric|time|cost|of|all|curves"
)
QUOTE_NUMBERS = "If numbers have commas, put them in quotes, or separate the cells with semicolons."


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


def _is_comment(text: str) -> bool:
    return text.startswith(("#", "//", "%"))


def is_aside(header: SheetRow, row: SheetRow) -> bool:
    """Tells whether the row is commented out, or is a statistic such as `Total` or `Std dev`."""
    cells = zip(header.cells, row.cells, strict=False)
    name = next((cell for title, cell in cells if cell and _name(title) == "curve"), "")
    if _is_comment(name) or _is_comment(row.cells[0]):
        return True
    name = name[:_LONGEST_TITLE].casefold().replace("_", " ")
    outside, _, _ = name.partition("(")
    words = re.findall(r"\w+", outside)
    if words and all(_SUMMARY.fullmatch(word) or is_unit_of_cost(word) for word in words):
        return True
    # Brackets may hold a remark on a curve, as in `BN254 (100 runs)`.
    return bool(_SPREAD.search(outside if re.search(r"\(.*\d", name) else name))


def read_title(title: str) -> tuple[CostColumn | None, str]:
    """Reads `Pairing @ 2 (ms)` as a column and its unit. An unknown title gives no column."""
    if len(title) <= _LONGEST_TITLE and (parts := _TITLE.fullmatch(title)):
        name = _NAMES.get(re.sub(r"[\W_]", "", parts[1]).casefold(), "")
        batch, unit = parts[2], (parts[3] or "").strip()
        if name in BLOCK_NAMES and not _is_comment(title) and (not unit or is_unit_of_cost(unit)):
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
            _check_alignment(header, [row for row in below if not is_aside(header, row)], separator)
            return Sheet(separator, False, header, below)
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
    read = [row for row in below if any(map(_name, row.cells[: left + 1]))]
    _check_alignment(header, read, separator)
    lines = [row.cells + [""] * len(header.cells) for row in below]
    titles, *curves = (
        SheetRow(f"column {at + 1}", [header.cells[at], *(cells[at] for cells in lines)])
        for at in range(left, len(header.cells))
    )
    return Sheet(separator, True, titles, curves)


def _check_width(columns: int, header: SheetRow) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"a table has at most {MOST_COLUMNS} columns.", header.place)


def _check_length(titles: list[str], row: SheetRow) -> None:
    """Refuses a short row of figures, since any of its cells may be the one that is missing."""
    place, cells = row
    lacking = [title for title in titles[len(cells) :] if title]
    only_the_note = cells[-1] and all(_name(title) == "note" for title in lacking)
    if lacking and not only_the_note and any(map(readings_of, cells)):
        raise InputError(
            f"{len(cells)} cells under a header of {len(titles)}. Either {shorten(lacking[0])} is "
            "left out, or an earlier cell is and the rest have shifted. Write - in each cell "
            "that has no figure.",
            place,
        )


def _check_alignment(header: SheetRow, rows: list[SheetRow], separator: str) -> None:
    """Refuses a row whose cells have shifted, as they do where a number has a bare comma."""
    titles = header.cells
    for place, cells in rows:
        if sum(map(bool, cells)) < 2:
            continue  # A heading or a remark.
        if len(cells) > len(titles) and (separator == "," or any(cells[len(titles) :])):
            advice = QUOTE_NUMBERS if separator == "," else "Give each column a title."
            raise InputError(f"{len(cells)} cells under a header of {len(titles)}. {advice}", place)
        for number, (title, cell) in enumerate(zip(titles, cells, strict=False), start=1):
            if cell and not title:
                message = f"{shorten(cell)!r} is in column {number}, which has no title."
                raise InputError(f"{message} {QUOTE_NUMBERS}", place)
            if separator == "," and cell.isdecimal() and _name(title) in ("unit", "note"):
                message = f"the {_name(title)} is the bare number {shorten(cell)}, as if cells had"
                raise InputError(f"{message} shifted. {QUOTE_NUMBERS} If not, add a word.", place)
        _check_length(titles, SheetRow(place, cells))
