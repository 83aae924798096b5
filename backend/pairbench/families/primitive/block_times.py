"""Measured building blocks as a table, across batch sizes, curves or arithmetics."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.comparisons.provenance import TestbedNoise
from pairbench.comparisons.staleness import Renewable
from pairbench.families.primitive.family import PRIMITIVE
from pairbench.families.primitive.measured import BlockSetting, MeasuredBlocks
from pairbench.families.primitive.published import PublishedBlocks
from pairbench.model import Arithmetic, Source
from pairbench.model.statistics import Figure
from pairbench.planning.blocks import why_absent
from pairbench.planning.sweeps import Sweep

Axis = Literal["batch", "curve", "arithmetic"]

# A row that follows from a product of pairings, by the block that it follows from.
_ONE_MORE = {
    "pairing": ("one_more_pairing", "One more pairing"),
    "fixed_pairing": ("one_more_fixed_pairing", "One more fixed-argument pairing"),
}


class BlockTime(BaseModel, frozen=True):
    time_ns: float
    interval_ns: tuple[float, float]


class BlockFigure(BaseModel, frozen=True):
    batch: BlockTime = Field(description="Of the whole batch. In a derived row, of one pairing")
    item: BlockTime = Field(description="Of the batch, divided by its size")
    noisy: bool
    measurements: list[str]


class BlockCell(BaseModel, frozen=True):
    figure: BlockFigure | None = None
    absence: str | None = Field(None, description="Why there is no figure")


class BlockColumn(BaseModel, frozen=True):
    curve: str
    arithmetic: Arithmetic
    batch: int


class BlockRow(BaseModel, frozen=True):
    block: str
    name: str
    derived: bool = False
    cells: list[BlockCell] = Field(description="One for each column")


class BlockConditions(BaseModel, frozen=True):
    """`revision` is null where nothing is measured, and `testbed` where there is none at all."""

    testbed: str | None
    revision: str | None
    source: Source


class BuildingBlocks(Renewable, frozen=True):
    """`curves`, `batches` and `testbeds` offer more."""

    conditions: BlockConditions
    across: Axis
    asked: BlockColumn = Field(description="With the defaults filled in")
    columns: list[BlockColumn]
    rows: list[BlockRow]
    published: list[PublishedBlocks]
    completing_sweep: Sweep | None
    curves: list[str]
    batches: list[int]
    testbeds: list[TestbedNoise]


def _divided(time: float, interval: tuple[float, float], by: int) -> BlockTime:
    low, high = interval
    return BlockTime(time_ns=time / by, interval_ns=(low / by, high / by))


def _cell(measured: MeasuredBlocks, setting: BlockSetting, block: str) -> BlockCell:
    if absence := why_absent(block, setting.arithmetic, setting.batch):
        return BlockCell(absence=absence)
    if setting not in measured:
        return BlockCell(absence="not measured")
    if block not in measured[setting]:
        return BlockCell(absence="no table")
    found = measured[setting][block]
    figure = BlockFigure(
        batch=_divided(found.time_ns, found.interval_ns, 1),
        item=_divided(found.time_ns, found.interval_ns, setting.batch),
        noisy=found.noisy,
        measurements=[found.id],
    )
    return BlockCell(figure=figure)


def _one_more(measured: MeasuredBlocks, setting: BlockSetting, block: str) -> BlockCell:
    """(product of n - product of 1) / (n - 1). The interval sets each end of the one against the
    far end of the other, which errs on the wide side."""
    cells = [_cell(measured, each, block) for each in (setting, setting._replace(batch=1))]
    many, one = (cell.figure for cell in cells)
    if not (many and one):
        return next(cell for cell in cells if not cell.figure)
    if setting.batch == 1:
        return BlockCell(absence="needs n > 1")
    (low, high), (one_low, one_high) = many.batch.interval_ns, one.batch.interval_ns
    each = _divided(
        many.batch.time_ns - one.batch.time_ns, (low - one_high, high - one_low), setting.batch - 1
    )
    return BlockCell(
        figure=BlockFigure(
            batch=each,
            item=each,
            noisy=Figure(each.time_ns, *each.interval_ns).noisy or measured[setting][block].busy,
            measurements=many.measurements + one.measurements,
        )
    )


def rows_of(measured: MeasuredBlocks, settings: Sequence[BlockSetting]) -> list[BlockRow]:
    rows = []
    for operation in PRIMITIVE.operations:
        cells = [_cell(measured, setting, operation.id) for setting in settings]
        rows.append(BlockRow(block=operation.id, name=operation.name, cells=cells))
        if operation.id in _ONE_MORE:
            block, name = _ONE_MORE[operation.id]
            cells = [_one_more(measured, setting, operation.id) for setting in settings]
            rows.append(BlockRow(block=block, name=name, derived=True, cells=cells))
    return rows
