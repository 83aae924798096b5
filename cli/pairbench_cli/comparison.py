"""A results document as tables for a terminal. A table never mixes conditions."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from pairbench.common import shorten
from pairbench.common.numbers import format_figure
from pairbench.comparisons.conditions import Conditions, group_by_conditions
from pairbench.comparisons.leaderboard import Leaderboard, Row, rank
from pairbench.comparisons.pricing import Question
from pairbench.model import Catalog, Measurement
from pairbench.model.results import ResultsDocument
from pairbench.model.statistics import NOISY_WIDTH
from pairbench.model.tokens import LOCAL_OWNER
from pairbench_cli.terminal import printable

WIDTH = 80


def print_comparison(document: ResultsDocument, catalog: Catalog) -> None:
    console = Console(width=WIDTH, markup=False, emoji=False, highlight=False)
    testbed = document.testbed
    console.print(f"Measured by pairbench {document.release} on testbed {testbed.id}")
    console.print(f"{testbed.cpu_model}; {testbed.compiler}")
    console.print(f"RELIC {testbed.relic_version}, digest {testbed.relic_digest[:12]}")
    rounds = max(measurement.round_count for measurement in document.measurements)
    console.print(
        f"Times are medians of {rounds} rounds, in milliseconds at the testbed's "
        "nominal speed. Raw is the median before that correction. Bytes is the size of what the "
        "operation makes."
    )
    if any(measurement.noisy for measurement in document.measurements):
        console.print(
            f"* Noisy: the interval is over {NOISY_WIDTH:.0%} of the time, or the host was busy."
        )
    for conditions, measurements in group_by_conditions(document.measurements):
        _print_conditions(console, conditions)
        for operation in catalog.families[conditions.family].operations:
            if own := [m for m in measurements if m.operation == operation.id]:
                _print_operation(console, catalog, f"{operation.name} ({operation.id})", own)
        if len({measurement.scheme for measurement in measurements}) > 1:
            curves = list(dict.fromkeys(measurement.curve for measurement in measurements))
            questions = (
                Question(
                    goal=goal, curves=curves, owners=[LOCAL_OWNER], tolerance=testbed.tolerance
                )
                for goal in catalog.families[conditions.family].goals
            )
            boards = [rank(catalog, conditions, question, measurements) for question in questions]
            _print_ranks(console, catalog, boards)


def _print_conditions(console: Console, conditions: Conditions) -> None:
    console.print("\n" + "=" * WIDTH)
    sharing = f"sharing: {conditions.sharing}; " if conditions.sharing else ""
    console.print(
        f"arithmetic: {conditions.arithmetic}; {sharing}security band: {conditions.security}",
        style="bold",
    )
    console.print(f"revision: {conditions.revision}", style="bold")
    for name, value in conditions.workload.items():
        text = ", ".join(value) if isinstance(value, list) else str(value)
        console.print(f"{name}: {printable(shorten(text, 1000))}", style="bold")


def _print_operation(
    console: Console, catalog: Catalog, title: str, measurements: Sequence[Measurement]
) -> None:
    table = _table("Raw", "Bytes")
    notes = []
    for m in sorted(measurements, key=lambda m: m.time_ns):
        cells = _cells(catalog, m)
        table.add_row(*cells, _milliseconds(m.raw_median_ns), f"{m.output.bytes:,}")
        if m.budget not in (None, "ample"):
            notes.append(f"Table budget {m.budget}: {cells[0]} ({cells[1]}) on {cells[2]}.")
        notes += [f"{cells[0]} on {cells[2]}: {note}" for note in m.notes]
    console.print(f"\n{title}", style="bold")
    console.print(table, *dict.fromkeys(notes), sep="\n")


def _print_ranks(console: Console, catalog: Catalog, boards: Sequence[Leaderboard]) -> None:
    for board in (board for board in boards if board.rows):
        goal = board.question.goal
        table = _table("Over best", ranked=True)
        for row in board.rows:
            place = f"{row.rank}{'?' * row.incomplete}"
            table.add_row(place, *_cells(catalog, row), f"+{row.increase:.0%}")
        console.print(f"\nGoal {goal.id}: {goal.name.lower()}", style="bold")
        console.print(table)
    console.print("\nRanks leave out precomputation. Rows within noise of each other share a rank.")
    if any(row.incomplete for board in boards for row in board.rows):
        console.print(
            "? Incomplete: a variant that the goal needs was not measured on every curve."
        )
    for scheme in dict.fromkeys(row.scheme for board in boards for row in board.rows):
        if caveat := catalog.schemes[scheme].caveat:
            console.print(printable(f"{catalog.schemes[scheme].name}: {caveat}"))
    if missing := boards[0].missing:
        console.print(f"Not measured: {', '.join(scheme.name for scheme in missing)}.")


def _table(*more: str, ranked: bool = False) -> Table:
    """Only the variants may wrap, so that no figure is ever cut."""
    return Table(
        *[Column("Rank", no_wrap=True)] * ranked,
        Column("Scheme", no_wrap=True),
        Column("Variants", overflow="fold"),
        Column("Curve", no_wrap=True),
        *(Column(name, justify="right", no_wrap=True) for name in ("ms ", "95% interval", *more)),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )


def _cells(catalog: Catalog, entry: Measurement | Row) -> list[str]:
    scheme = catalog.schemes[entry.scheme]
    return [
        printable(scheme.name),
        scheme.label_of(entry.placement, entry.parameters),
        catalog.curves[entry.curve].name,
        _milliseconds(entry.time_ns or 0) + ("*" if entry.noisy else " "),
        "-".join(map(_milliseconds, entry.interval_ns or ())),
    ]


def _milliseconds(nanoseconds: int) -> str:
    return format_figure(nanoseconds / 1e6)
