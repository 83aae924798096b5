"""A user's table of building-block costs: a row for each curve, and a column for each block."""

import csv
import io
import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from pydantic import BaseModel

from pairbench.common import InputError, in_field, resolve, shorten
from pairbench.common.numbers import decimal_mark, readings_of
from pairbench.planning.blocks import BLOCK_NAMES, TABLED
from pairbench.planning.cost_model import REQUIRED, STAND_INS, CurveCosts

MOST_CURVES = 20
MOST_COLUMNS = 500
MOST_BYTES = 64 * 1024

_WORDS = ("curve", "unit", "note")
_KNOWN = (*_WORDS, *BLOCK_NAMES)
_SUMMARIES = ("total", "sum", "average", "mean")
_NO_FIGURE = ("", "-", "\u2013", "\u2014", "n/a", "na")
_TUNED_ONLY = {block for block, arithmetics in TABLED.items() if "reference" not in arithmetics}
_WITH_BATCH = re.compile(r"(.*?)(?:@ ?([1-9][0-9]{0,5}))?", re.DOTALL)


class CostColumn(NamedTuple):
    name: str
    batch: int = 1

    def __str__(self) -> str:
        return self.name if self.batch == 1 else f"{self.name}@{self.batch}"


class TabledCurve(BaseModel, frozen=True):
    """`notes` has the row's own note, and what stands in for the blocks that it lacks."""

    costs: CurveCosts
    notes: list[str]


_Row = tuple[int, list[str]]


def _from_header(text: str) -> list[_Row]:
    """The rows with their line numbers, split by the separator that finds a cell `curve`."""
    for separator in ",;\t":
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        for place, (_, cells) in enumerate(rows):
            if "curve" in map(str.casefold, cells) and sum(map(bool, cells)) > 1:
                return rows[place:]
    raise InputError(
        "The table has no header. It needs a row with `curve` and the names of blocks, such as "
        f"`curve,{','.join(REQUIRED)}`, and below it a row for each curve."
    )


def _columns(line: int, titles: list[str]) -> dict[int, CostColumn]:
    if sum(map(bool, titles)) > MOST_COLUMNS:
        raise InputError(f"a table has at most {MOST_COLUMNS} columns.", f"line {line}")
    columns: dict[int, CostColumn] = {}
    for place, title in enumerate(titles):
        if title and (parts := _WITH_BATCH.fullmatch(title)):
            try:
                column = CostColumn(resolve(parts[1], _KNOWN, "column"), int(parts[2] or 1))
            except InputError:
                column = CostColumn(shorten(title))
            if column in columns.values():
                raise InputError(f"the column {column} is there twice. Keep one.", f"line {line}")
            columns[place] = column
    return columns


def _cells(line: int, cells: list[str], columns: dict[int, CostColumn]) -> dict[CostColumn, str]:
    for place, cell in enumerate(cells):
        if cell and place not in columns:
            raise InputError(
                f"{shorten(cell)!r} is in column {place + 1}, which has no title. If numbers have "
                "commas, put them in quotes, or separate the cells with semicolons.",
                f"line {line}",
            )
    filled = (
        (place, cell) for place, cell in enumerate(cells) if cell.casefold() not in _NO_FIGURE
    )
    return {columns[place]: cell for place, cell in filled}


def _unused(cells: dict[CostColumn, str]) -> list[str]:
    titles = [repr(column.name) for column in cells if column.name not in _KNOWN]
    return [f"Not used, since no block has the name: {', '.join(titles)}."] if titles else []


def read_cost(text: str, mark: str | None) -> float:
    """Reads a cell. Spreadsheets have either decimal mark, so only the table's settles 1,245."""
    readings = readings_of(text)
    if not any(readings.values()):
        raise InputError(
            f"{shorten(text)!r} is not a number above zero. Give the figure alone, with its unit "
            "in the column `unit`."
        )
    least, most = min(readings.values()), max(readings.values())
    if mark not in readings and least != most:
        raise InputError(
            f"{text} may be a little over {int(least)} or {int(most)}, and the other "
            f"numbers do not settle which. Write {int(most)}, or {text}0 for the fraction."
        )
    return float(readings.get(mark or "", least))


def _blocks(
    line: int, cells: dict[CostColumn, str], mark: str | None
) -> dict[str, dict[int, float]]:
    blocks: dict[str, dict[int, float]] = {}
    for column, cell in sorted(cells.items()):
        if column.name in BLOCK_NAMES:
            with in_field(f"line {line}, {column}"):
                blocks.setdefault(column.name, {})[column.batch] = read_cost(cell, mark)
    if lacking := [block for block in REQUIRED if 1 not in blocks.get(block, {})]:
        message = " ".join([f"every estimate needs {', '.join(lacking)}.", *_unused(cells)])
        raise InputError(message, f"line {line}")
    for group in ("g1", "g2"):
        # A sum of one term is one multiplication.
        with suppress(KeyError):
            blocks[f"{group}_multi_mul"].setdefault(1, blocks[f"{group}_variable_mul"][1])
    for block, costs in blocks.items():
        for (small, low), (large, high) in pairwise(sorted(costs.items())):
            if high < low:
                raise InputError(
                    f"a batch of {large} costs less than a batch of {small}. Give the cost of "
                    "the whole batch, not of one item.",
                    f"line {line}, {CostColumn(block, large)}",
                )
    return blocks


def _assumptions(blocks: dict[str, dict[int, float]]) -> list[str]:
    """Says what stands in for the blocks that ABE Squared's table has and this one lacks."""
    notes = [
        f"With no {block}, it is priced as {stand_in}."
        for block, (stand_in, _) in STAND_INS.items()
        if block not in blocks and block.endswith(("fixed_mul", "multi_mul"))
    ]
    if len(blocks["pairing"]) == 1:
        notes.append("With no pairing@2, each pairing pays for a final exponentiation of its own.")
    return notes


def _curve(line: int, cells: dict[CostColumn, str], mark: str | None) -> TabledCurve:
    name, unit, note = (cells.get(CostColumn(word), "") for word in _WORDS)
    if not name:
        raise InputError("the row has figures but names no curve.", f"line {line}")
    blocks = _blocks(line, cells, mark)
    costs = CurveCosts(
        curve=shorten(name),
        arithmetic="tuned" if _TUNED_ONLY & blocks.keys() else "reference",
        unit=shorten(unit, 20) or "units",
        blocks=blocks,
    )
    notes = [*filter(None, [shorten(note, 300)]), *_unused(cells), *_assumptions(blocks)]
    return TabledCurve(costs=costs, notes=notes)


def read_cost_table(data: bytes) -> list[TabledCurve]:
    """Rows above the header are passed over, and so are totals and rows with no figure."""
    if len(data) > MOST_BYTES:
        raise InputError(f"The table is past the limit of {MOST_BYTES:,} bytes.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The table is not UTF-8 text. Save it as CSV UTF-8.") from None
    (header_line, titles), *below = _from_header(text)
    columns = _columns(header_line, titles)
    if not any(column.name in BLOCK_NAMES for column in columns.values()):
        raise InputError(
            f"no column is a block. It takes at least {', '.join(REQUIRED)}.", f"line {header_line}"
        )
    rows = {line: _cells(line, cells, columns) for line, cells in below if cells != titles}
    figures = {
        line: [cell for column, cell in cells.items() if column.name in BLOCK_NAMES]
        for line, cells in rows.items()
    }
    lines = [
        line
        for line, cells in rows.items()
        if figures[line] and cells.get(CostColumn("curve"), "").casefold() not in _SUMMARIES
    ]
    if not 0 < len(lines) <= MOST_CURVES:
        raise InputError(f"The table has {len(lines)} curves. It may have 1 to {MOST_CURVES}.")
    mark = decimal_mark(cell for line in lines for cell in figures[line])
    curves: dict[str, TabledCurve] = {}
    for line in lines:
        curve = _curve(line, rows[line], mark)
        if curves.setdefault(curve.costs.curve.casefold(), curve) is not curve:
            raise InputError(f"{curve.costs.curve!r} has a row already. Keep one.", f"line {line}")
    return list(curves.values())
