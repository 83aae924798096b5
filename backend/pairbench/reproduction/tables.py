"""The papers' tables, with our figure beside each of theirs. The two are never ranked together."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.model import EFFORTS, Arithmetic, EffortName
from pairbench.model.published import Credit
from pairbench.planning.estimates import cell_seconds
from pairbench.planning.sweeps import Sweep
from pairbench.reproduction.claims import Paper
from pairbench.reproduction.figures import PrintedTable
from pairbench.reproduction.measured import FigureOrigin, MeasuredFigures, OurFigure

# A table's sweeps leave out any cell that is estimated to take longer at the effort `quick`.
MOST_SECONDS = 60


class FigurePair(BaseModel, frozen=True):
    published: float
    unit: str = Field(description="Of the published figure")
    relation: str = Field(description="`<` or `~` if the paper gives a bound or a rough figure")
    note: str
    ours: OurFigure | None


class PublishedRow(BaseModel, frozen=True):
    labels: list[str]
    figures: list[FigurePair | None] = Field(description="One for each column")


class PublishedTable(BaseModel, frozen=True):
    paper: str
    title: str
    source: Literal["published"] = "published"
    credit: Credit
    arithmetic: Arithmetic = Field(description="Of our figures")
    note: str | None
    heads: list[str] = Field(description="Of the labels of a row")
    columns: list[str]
    rows: list[PublishedRow]
    completing_sweeps: list[Sweep] = Field(description="They leave out the slowest cells")


class PublishedTables(FigureOrigin, frozen=True):
    tables: list[PublishedTable]
    renewing_sweeps: list[Sweep] = Field(description="If it is stale: they measure it anew")


def _with_our_figures(
    paper: Paper, table: PrintedTable, measured: MeasuredFigures, effort: EffortName
) -> PublishedTable:
    rows: dict[tuple[str, ...], dict[str, FigurePair]] = {}
    for row, column, figure, ours in table.entries:
        rows.setdefault(row, {})[column] = FigurePair(
            published=figure.value,
            unit=figure.unit,
            relation=figure.labels.get("relation", "="),
            note=figure.note,
            ours=measured.figure(ours, paper.arithmetic) if ours else None,
        )
    columns = list(dict.fromkeys(entry.column for entry in table.entries))
    affordable = [
        named
        for cell, named in measured.finder.distinct(paper.table_cells(table)).items()
        if cell_seconds(cell, EFFORTS["quick"]) <= MOST_SECONDS
    ]
    return PublishedTable(
        paper=paper.id,
        title=table.title,
        credit=paper.credit,
        arithmetic=paper.arithmetic,
        note=table.note,
        heads=list(table.heads),
        columns=columns,
        rows=[
            PublishedRow(labels=list(labels), figures=[pairs.get(column) for column in columns])
            for labels, pairs in rows.items()
        ],
        completing_sweeps=measured.completing_sweeps(affordable, effort),
    )


def compare_with_published(
    papers: Sequence[Paper], measured: MeasuredFigures, effort: EffortName
) -> PublishedTables:
    tables = [_with_our_figures(p, table, measured, effort) for p in papers for table in p.tables]
    cells = (cell for p in papers for table in p.tables for cell in p.table_cells(table))
    renewal = measured.renewing_sweeps(cells, effort)
    return PublishedTables(**dict(measured.origin), tables=tables, renewing_sweeps=renewal)
