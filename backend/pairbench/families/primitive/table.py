"""Our building blocks as a table to print. The published figures are left to their papers."""

from pairbench.comparisons.captions import NOMINAL_SPEED_SENTENCE, OWN_CODE_SENTENCE, how_measured
from pairbench.families.primitive.block_times import BlockCell, BlockColumn, BuildingBlocks
from pairbench.model import Catalog
from pairbench.reports.table import Column, Line, Table, Value, marks_where

_DERIVED = (
    "One more pairing is what a product of n costs beyond a single pairing, divided by n - 1."
)


def _titles(catalog: Catalog, column: BlockColumn) -> dict[str, str]:
    return {
        "curve": catalog.curves[column.curve].name,
        "arithmetic": f"{column.arithmetic} arithmetic",
        "batch": f"n = {column.batch}",
    }


def _value(cell: BlockCell, per: str) -> Value | None:
    if not cell.figure:
        return None
    time = cell.figure.item if per == "item" else cell.figure.batch
    return Value(time.time_ns, time.interval_ns, noisy=cell.figure.noisy)


def blocks_table(catalog: Catalog, table: BuildingBlocks, per: str) -> Table:
    """Rows and columns with no figure are left out."""
    across, conditions = table.across, table.conditions
    columns = {
        place: Column(
            f"{across}_{getattr(column, across)}",
            _titles(catalog, column)[across],
            "time",
            interval="printed",
        )
        for place, column in enumerate(table.columns)
        if any(row.cells[place].figure for row in table.rows)
    }
    lines = [
        Line(
            {"block": row.block, "name": row.name}
            | {column.id: _value(row.cells[place], per) for place, column in columns.items()},
            marks_where({}, conditions.source),
        )
        for row in table.rows
        if any(cell.figure for cell in row.cells)
    ]
    held = [title for axis, title in _titles(catalog, table.asked).items() if axis != across]
    what = "one item of a batch of n" if per == "item" else "a whole batch of n"
    provenance = f"testbed {conditions.testbed} at revision {conditions.revision}"
    origin = (
        f"{how_measured(conditions.source).capitalize()} on {provenance}. "
        + NOMINAL_SPEED_SENTENCE
        + (f" {table.stale_reason}" if table.stale else "")
    )
    return Table(
        f"Building blocks: the time of {what}; {', '.join(held)}. "
        + (origin if lines else "Nothing is measured."),
        [
            Column("block", "Id", printed=False),
            Column("name", "Block", key=True),
            *columns.values(),
        ],
        lines,
        [_DERIVED, OWN_CODE_SENTENCE],
        marked="name",
        label=f"building-blocks {per} {' '.join(held)}",
        testbed=conditions.testbed,
        provenance=provenance,
    )
