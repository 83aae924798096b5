"""Renders the backend's `Table`, and the text around it, for a terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import rich.table
from rich import box
from rich.console import Console, RenderableType
from rich.text import Text

from pairbench.reports.table import Column, Line, Printed, Table, Unit
from pairbench_cli.terminal import printable

_UNIT: Unit = "ms"
_UNLIMITED_WIDTH = 100_000
_SHORT_INTERVAL = 18


class Printer:
    """Prints to standard output at a fixed width. No text is read as markup or as an escape."""

    def __init__(self, width: int = 80) -> None:
        # Without a height, Rich ignores the width on a dumb terminal.
        self._console = Console(width=width, height=25)

    def text(self, text: str = "", *, bold: bool = False) -> None:
        self._print(_inert(text, bold))

    def rule(self) -> None:
        self.text("\n" + "=" * self._console.width)

    def table(self, table: Table, *, headings: bool = True) -> None:
        """Prints the caption, the lines and the notes. `legend` explains the marks."""
        if table.caption:
            self.text(f"\n{table.caption}", bold=True)
        self._print(_grid(table, headings))
        for note in table.notes:
            self.text(note)

    def legend(self, tables: Iterable[Table]) -> None:
        """Explains each mark that these tables use, once."""
        footnotes = {each for table in tables for each in replace(table, notes=[]).footnotes()}
        if footnotes:
            self.text("\n".join(["", *sorted(footnotes)]))

    def _print(self, content: RenderableType) -> None:
        with self._console.capture() as captured:
            self._console.print(content)
        for line in captured.get().splitlines():
            print(line.rstrip())


def print_listing(titles: Sequence[str], records: Iterable[Sequence[str]]) -> None:
    """Prints one unwrapped line for each record. A pipe gets no headings, so scripts can count."""
    lines = [Line(dict(zip(titles, record, strict=True))) for record in records]
    table = Table("", [Column(title, title) for title in titles], lines, [])
    if lines:
        Printer(_UNLIMITED_WIDTH).table(table, headings=Console().is_terminal)


def _inert(text: str, bold: bool = False) -> Text:
    return Text(printable(text), style="bold" if bold else "")


def _grid(table: Table, headings: bool) -> rich.table.Table:
    """Lays out the lines. Only columns of text wrap, so that no figure is ever cut."""
    grid = rich.table.Table(
        box=box.SIMPLE_HEAD if headings else None,
        padding=(0, 1 if headings else 2, 0, 0),
        show_header=headings,
        show_edge=False,
        pad_edge=False,
    )
    columns = table.printed_columns
    rows = [table.printed(line, _UNIT) for line in table.lines]
    # There is room for one short interval beside its figure. Others go under theirs.
    several = sum(column.interval == "printed" for column in columns) > 1
    stacked = several or any(len(cell.interval) > _SHORT_INTERVAL for row in rows for cell in row)
    for column in columns:
        symbol = column.symbol(_UNIT)
        title = _inert(f"{column.title}\n({symbol})" if symbol else column.title)
        if column.kind == "text":
            grid.add_column(title, overflow="fold")
        else:
            grid.add_column(title, justify="right", no_wrap=True)
        if column.interval == "printed" and not stacked:
            grid.add_column("95 %\ninterval", no_wrap=True)
    for row in rows:
        cells = zip(columns, row, strict=True)
        grid.add_row(*(text for column, cell in cells for text in _texts(column, cell, stacked)))
    return grid


def _texts(column: Column, cell: Printed, stacked: bool) -> list[Text]:
    """Returns what a cell puts in the grid: two texts if its interval has a column, else one."""
    marks = f" ({cell.letters})" if cell.letters else ""
    if column.interval == "printed" and not stacked:
        return [_inert(cell.text, cell.bold), _inert(cell.interval + marks)]
    return [_inert(f"{cell.text}{marks}\n{cell.interval}".rstrip(), cell.bold)]
