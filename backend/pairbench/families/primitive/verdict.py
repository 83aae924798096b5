"""The main building blocks in words."""

from pairbench.common import join_words
from pairbench.common.numbers import format_count, format_figure
from pairbench.comparisons.staleness import whose_figures
from pairbench.families.primitive.block_times import BuildingBlocks
from pairbench.model import Catalog

_MAIN_BLOCKS = {
    "pairing": "a pairing",
    "g1_variable_mul": "a G1 multiplication",
    "g2_variable_mul": "a G2 multiplication",
}


def blocks_verdict(catalog: Catalog, table: BuildingBlocks) -> str:
    """Gives one item's time in the column asked for, or else the first that is measured.

    It names no fastest column, since curves of two security bands are never ranked together.
    """
    cells = {row.block: row.cells for row in table.rows}
    times = {
        column: [
            (name, f"{format_figure(figure.item.time_ns / 1e3)} \u00b5s")
            for block, name in _MAIN_BLOCKS.items()
            if (figure := cells[block][place].figure)
        ]
        for place, column in enumerate(table.columns)
    }
    measured = [column for column in table.columns if times[column]]
    if not measured:
        return "Nothing has been measured under these conditions."
    column = table.asked if table.asked in measured else measured[0]
    (first, time), *others = times[column]
    batch = f" in a batch of {format_count(column.batch)}" if column.batch > 1 else ""
    verdict = (
        f"On {catalog.curves[column.curve].name}{batch}, "
        f"{join_words([f'{first} takes {time}', *map(' '.join, others)])}"
        f"{whose_figures(table.conditions.source)}. "
        f"That is with {column.arithmetic} arithmetic."
    )
    if table.across == "batch" and (largest := measured[-1]) != column:
        each = join_words([time for _, time in times[largest]])
        verdict += f" In a batch of {format_count(largest.batch)}, they take {each} each."
    return verdict
