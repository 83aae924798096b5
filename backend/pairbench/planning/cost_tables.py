"""A user's table of building-block costs: a row for each curve, and a column for each block."""

import re
from contextlib import suppress
from difflib import get_close_matches
from itertools import pairwise

from pydantic import BaseModel, Field

from pairbench.common import InputError, decode_text, in_field, join_words, shorten
from pairbench.common.numbers import decimal_mark, readings_of
from pairbench.model import Arithmetic
from pairbench.planning.blocks import BLOCK_NAMES, GROUPS
from pairbench.planning.cost_model import REQUIRED, STAND_INS, CurveCosts
from pairbench.planning.cost_sheets import (
    QUOTE_NUMBERS,
    SEPARATORS,
    WORDS,
    Sheet,
    SheetRow,
    find_sheet,
    is_aside,
    is_unit_of_cost,
    read_title,
)
from pairbench.planning.cost_sheets import CostColumn as CostColumn

MOST_CURVES = 20
MOST_BYTES = 64 * 1024
# Tables come from libraries such as RELIC, whose routines are those of `reference`.
TABLE_ARITHMETIC: Arithmetic = "reference"


def _in_both_groups(*blocks: str) -> set[str]:
    return {f"{group}_{block}" for group in GROUPS for block in blocks}


_IN_ALL = {*REQUIRED, *_in_both_groups("addition")}
_WITH_TABLES = _IN_ALL | _in_both_groups("fixed_mul", "two_base_mul", "multi_mul", "coefficients")
# The blocks whose prices an estimate can depend on.
PRICED_BLOCKS: dict[Arithmetic, set[str]] = {
    "plain": _IN_ALL,
    "reference": _WITH_TABLES | _in_both_groups("table"),
    "tuned": _WITH_TABLES
    | _in_both_groups("universe_mul", "short_mul")
    | {"gt_fixed_exp", "fixed_pairing"},
}
_MODELS: dict[Arithmetic, str] = {
    "plain": "every multiplication and pairing on its own",
    "reference": "tables for fixed bases, and products of pairings, as in RELIC",
    "tuned": "as reference, with tables in GT, stored lines for pairings, and short scalars",
}

_NO_FIGURE = ("", "-", "\u2013", "\u2014", "n/a", "na")
_RATE = re.compile(
    r"(?:/|\bper\b) ?(?:[mnuμ]?s|\w*sec\w*|min\w*|h|hour|\w*cycles?)\b"
    r"|hz\b|\bs ?\^?[-\u207b]|\b(?:[kmi]?ops|tps|rate|throughput)$"
)
_MOST_HINTS = 20
# In multiplications in G1. Only on a supersingular curve does a pairing cost less than one.
_LEAST_PAIRING = 0.1
# A block, another, and how many of the other it costs at most on any curve, with room to spare.
_CEILINGS = [
    *(
        (block, stand_in, 2)
        for block, (stand_in, _) in STAND_INS.items()
        if re.search("fixed|universe|short", block)
    ),
    *((f"{group}_addition", f"{group}_variable_mul", 1) for group in GROUPS),
    ("pairing", "pairing", 2),
    *(
        ("g1_variable_mul", block, 50)
        for block in ("g2_variable_mul", "g2_hash", "gt_variable_exp")
    ),
]

_Cells = dict[CostColumn, str]
_Blocks = dict[str, dict[int, float]]


class TabledCurve(BaseModel, frozen=True):
    """`notes` has the row's own note, and what stands in for the blocks that it lacks."""

    costs: CurveCosts
    notes: list[str]


class TableReading(BaseModel, frozen=True):
    """How a table of costs was read."""

    used_columns: list[str]
    unused_columns: list[str] = Field(description="No block's name, or none of the cost model's")
    decimal_mark: str | None = Field(description="Null unless the numbers agree on one")
    arithmetic: Arithmetic = Field(description="The cost model")
    facts: dict[str, str] = Field(description="All of it in words, by topic")


class CostTable(BaseModel, frozen=True):
    text: str
    curves: list[TabledCurve]
    reading: TableReading


def read_cost_table(data: bytes, arithmetic: Arithmetic | None = None) -> CostTable:
    """Reads a table for the cost model `arithmetic`. No column of it changes that model."""
    if len(data) > MOST_BYTES:
        raise InputError(f"The table is past the limit of {MOST_BYTES:,} bytes.")
    text = decode_text(data)
    arithmetic = arithmetic or TABLE_ARITHMETIC
    sheet = find_sheet(text)
    columns = _columns(sheet.header)
    rows = {
        row.place: _cells(row, columns) for row in sheet.rows if not is_aside(sheet.header, row)
    }
    rows = {place: cells for place, cells in rows.items() if _figures(cells)}
    if not 0 < len(rows) <= MOST_CURVES:
        message = f"The table has {len(rows)} curves. It may have 1 to {MOST_CURVES}."
        if not rows and (skipped := _passed_over(sheet, rows)):
            message += f" Give figures under a curve's name. Passed over: {skipped}"
        raise InputError(message)
    mark = decimal_mark(cell for cells in rows.values() for cell in _figures(cells).values())
    unit, curves = _unit_of_titles(sheet.header), dict[str, TabledCurve]()
    for place, cells in rows.items():
        _check_required(place, cells, sheet.header)
        curve = _curve(place, cells, mark, unit, arithmetic)
        if curves.setdefault(curve.costs.curve.casefold(), curve) is not curve:
            raise InputError(f"{curve.costs.curve!r} has a row already. Keep one.", place)
    found = list(curves.values())
    return CostTable(
        text=text, curves=found, reading=_reading(sheet, rows, found, mark, arithmetic)
    )


def _columns(header: SheetRow) -> dict[int, CostColumn]:
    columns: dict[int, CostColumn] = {}
    for at, (column, _) in enumerate(map(read_title, header.cells)):
        if column in columns.values():
            raise InputError(f"the column {column} is there twice. Keep one.", header.place)
        if column:
            columns[at] = column
    return columns


def _cells(row: SheetRow, columns: dict[int, CostColumn]) -> _Cells:
    filled = ((at, cell) for at, cell in enumerate(row.cells) if cell.casefold() not in _NO_FIGURE)
    return {columns[at]: cell for at, cell in filled if at in columns}


def _figures(cells: _Cells) -> _Cells:
    return {column: cell for column, cell in cells.items() if column.name in BLOCK_NAMES}


def _passed_over(sheet: Sheet, curves: dict[str, _Cells]) -> str:
    skipped = ", ".join(
        f"{place} ({shorten(next(filter(None, cells)), 20)})"
        for place, cells in sheet.rows
        if place not in curves and any(cells)
    )
    return skipped and f"{skipped[0].upper()}{shorten(skipped[1:], 200)}."


def _unknown_titles(header: SheetRow) -> list[str]:
    return [shorten(title) for title in header.cells if title and not read_title(title)[0]]


def _describe_unknown(header: SheetRow) -> list[str]:
    def hint(title: str) -> str:
        nearest = get_close_matches(title.casefold(), [*WORDS, *BLOCK_NAMES], 1, 0.8)
        return f" (did you mean {nearest[0]}?)" if nearest else ""

    titles = [
        repr(title) + (hint(title) if at < _MOST_HINTS else "")
        for at, title in enumerate(_unknown_titles(header))
    ]
    return [f"No block is named {' or '.join(titles)}."] if titles else []


def _check_required(place: str, cells: _Cells, header: SheetRow) -> None:
    if lacking := [block for block in REQUIRED if CostColumn(block) not in cells]:
        message = f"every estimate needs {', '.join(lacking)}."
        raise InputError(" ".join([message, *_describe_unknown(header)]), place)


def _unit_of_titles(header: SheetRow) -> str:
    """Returns the unit of titles such as `pairing (ms)`, which must all have the same."""
    titles = map(read_title, header.cells)
    units = {unit: column for column, unit in titles if column and column.name in BLOCK_NAMES}
    if len(units) > 1:
        both = [f"{column} is in {unit or 'no unit'}" for unit, column in list(units.items())[:2]]
        raise InputError(f"{' and '.join(both)}. Give all costs in one unit.", header.place)
    return next(iter(units))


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


def _curve(
    place: str, cells: _Cells, mark: str | None, titled_unit: str, arithmetic: Arithmetic
) -> TabledCurve:
    name, unit, note = (cells.get(CostColumn(word), "") for word in WORDS)
    if not name:
        raise InputError("the row has figures but names no curve.", place)
    unit = shorten(unit or titled_unit, 40)
    if titled_unit not in ("", unit):
        raise InputError(f"its unit is {unit}, and the titles' is {titled_unit}. Keep one.", place)
    blocks = _blocks(place, cells, mark)
    with in_field(place):
        _check_costs(blocks, unit)
        _check_proportions(blocks)
    notes = [*filter(None, [shorten(note, 300)]), *_assumptions(blocks, arithmetic)]
    unit = shorten(unit, 20) or "units"
    table = CurveCosts(curve=shorten(name), arithmetic=arithmetic, unit=unit, blocks=blocks)
    return TabledCurve(costs=table, notes=notes)


def _blocks(place: str, cells: _Cells, mark: str | None) -> _Blocks:
    blocks: _Blocks = {}
    for column, cell in sorted(_figures(cells).items()):
        with in_field(f"{place}, {column}"):
            blocks.setdefault(column.name, {})[column.batch] = read_cost(cell, mark)
    for group in GROUPS:
        # A sum of one term is one multiplication.
        with suppress(KeyError):
            blocks[f"{group}_multi_mul"].setdefault(1, blocks[f"{group}_variable_mul"][1])
    for block, costs in blocks.items():
        for batch, cost in costs.items():
            if cost < costs.get(1, 0):
                raise InputError(
                    f"a batch of {batch} costs less than a single item. Give the cost of the "
                    "whole batch, not of one item of it.",
                    f"{place}, {CostColumn(block, batch)}",
                )
    return blocks


def _check_costs(blocks: _Blocks, unit: str) -> None:
    """Refuses rates, with which the slowest placement would win, and what looks like them."""
    if _RATE.search(unit.casefold()):
        raise InputError(
            f"{unit} is a rate, and an estimate adds up costs. Give the time of each call: "
            "1,000,000 divided by the calls per second is in `us`."
        )
    pairing, product = blocks["pairing"][1], blocks["g1_variable_mul"][1]
    if pairing < product * (_LEAST_PAIRING if is_unit_of_cost(unit) else 1):
        raise InputError(
            f"a pairing costs {pairing:g}, and a multiplication in G1 {product:g}. These may be "
            "rates, two units or shifted cells. Give costs in one unit, such as `us` or `cycles`, "
            "and name it in the column `unit`."
        )


def _check_proportions(blocks: _Blocks) -> None:
    """Refuses costs that no curve has. They betray a shifted row of the right length."""
    for block, other, most in _CEILINGS:
        single = blocks[other][1]
        for batch, cost in blocks.get(block, {}).items():
            if cost > most * batch * single:
                raise InputError(
                    f"{CostColumn(block, batch)} costs {cost:g}, far too much beside {other} at "
                    f"{single:g}. Check both: a thousands comma, as in 1,310, may have shifted "
                    f"the cells. {QUOTE_NUMBERS}"
                )


def _assumptions(blocks: _Blocks, arithmetic: Arithmetic) -> list[str]:
    """Says what stands in for the dearest blocks that a row lacks, and where a price falls."""
    priced = PRICED_BLOCKS[arithmetic]
    notes = [
        f"With no {block}, it is priced as {stand_in}."
        for block, (stand_in, _) in STAND_INS.items()
        if block in priced - blocks.keys() and re.search("fixed|multi|universe", block)
    ]
    notes += [
        f"With no {block}@2, each pairing pays for a final exponentiation of its own."
        for block in ("pairing", "fixed_pairing")
        if block in priced and len(blocks.get(block, ())) == 1 and arithmetic != "plain"
    ]
    return notes + [
        f"{CostColumn(block, large)} costs less than {CostColumn(block, small)}. Each is read as "
        "the cost of a whole batch."
        for block, costs in blocks.items()
        for small, large in pairwise(sorted(costs))
        if costs[large] < costs[small]
    ]


def _describe_costs(cells: _Cells, costs: CurveCosts) -> str:
    values = (f"{each} = {costs.blocks[each.name][each.batch]:.12g}" for each in _figures(cells))
    return f"{', '.join(values)}."


def _reading(
    sheet: Sheet,
    rows: dict[str, _Cells],
    curves: list[TabledCurve],
    mark: str | None,
    arithmetic: Arithmetic,
) -> TableReading:
    figures = [each for cells in rows.values() for each in _figures(cells).items()]
    filled = dict(figures)
    used = [str(column) for column in filled if column.name in PRICED_BLOCKS[arithmetic]]
    idle = [str(column) for column in filled if column.name not in PRICED_BLOCKS[arithmetic]]
    unused = _describe_unknown(sheet.header)
    if idle:
        unused.append(f"The cost model {arithmetic} never calls {' or '.join(idle)}.")
    if tuned := [name for name in idle if name.partition("@")[0] in PRICED_BLOCKS["tuned"]]:
        unused.append(f"Choose tuned to use {join_words(tuned)}.")
    marks = {".": "A point.", ",": "A comma."}
    has_marks = any(re.search("[.,]", cell) for _, cell in figures)
    facts = {
        "Layout": f"A {'column' if sheet.transposed else 'row'} for each curve, with "
        f"{SEPARATORS[sheet.separator]} between cells.",
        "Curves": f"{', '.join(f'{each.costs.curve} in {each.costs.unit}' for each in curves)}.",
        **{
            f"Costs of {each.costs.curve}": _describe_costs(cells, each.costs)
            for cells, each in zip(rows.values(), curves, strict=True)
        },
        "Passed over": _passed_over(sheet, rows),
        "Used": f"{', '.join(used)}.",
        "Not used": " ".join(unused),
        "Decimal mark": marks.get(mark or "", "Point and comma." if has_marks else "None."),
        "Cost model": f"{arithmetic}: {_MODELS[arithmetic]}.",
    }
    return TableReading(
        used_columns=used,
        unused_columns=[*_unknown_titles(sheet.header), *idle],
        decimal_mark=mark,
        arithmetic=arithmetic,
        facts={topic: fact for topic, fact in facts.items() if fact},
    )
