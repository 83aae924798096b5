"""`pairbench bench`: measure here, and print what came of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from pairbench.catalog import load_catalog
from pairbench.results import CellFailure, CellResult, to_document
from pairbench.sweep import EFFORTS, Sweep, expand
from pairbench.workloads import describe_workload
from pairbench_cli.comparison import placement_label, print_comparison
from pairbench_cli.terminal import say
from pairbench_worker.lock import Report
from pairbench_worker.measuring import Measurer, OnRound


def run_bench(sweep: Sweep, as_json: bool) -> bool:
    """Whether every cell succeeded."""
    cells = expand(sweep, load_catalog())
    with _progress(f"Measuring {len(cells)} cell{'s' * (len(cells) > 1)}") as (report, on_round):
        measurer = Measurer.open(report)
        outcomes = measurer.measure(cells, EFFORTS[sweep.effort], on_round)
    results = [outcome for outcome in outcomes if isinstance(outcome, CellResult)]
    document = to_document(results, measurer.testbed, measurer.revision)
    if as_json:
        print(document.model_dump_json())
    elif results:
        print_comparison(document, measurer.catalog)
    failures = [outcome for outcome in outcomes if isinstance(outcome, CellFailure)]
    if failures:
        _report_failures(failures)
        say(f"\n{len(failures)} of {len(cells)} cells failed, and have no time.")
    return not failures


@contextmanager
def _progress(measuring: str) -> Iterator[tuple[Report, OnRound]]:
    """A bar on a terminal. Elsewhere, a line for each new step."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    # Redrawn only between rounds, so that drawing never runs beside a measurement.
    bar = Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        auto_refresh=False,
        transient=True,
        disable=not console.is_interactive,
    )
    task = bar.add_task("Starting", total=None)
    said = set()

    def report(status: str) -> None:
        bar.update(task, description=status, refresh=True)
        if bar.disable and status not in said:
            said.add(status)
            say(status)

    def on_round(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        report(measuring)

    with bar:
        yield report, on_round


def _report_failures(failures: Sequence[CellFailure]) -> None:
    """Cells that failed alike, as after a failed build, share one copy of the log."""
    by_cause: dict[str, list[str]] = {}
    for failure in failures:
        cell = failure.cell
        by_cause.setdefault(f"{failure.message}\n{failure.log}".strip(), []).append(
            f"Failed: {cell.scheme.name} ({placement_label(cell.scheme, cell.placement)}) on "
            f"{cell.curve.name}, {cell.arithmetic}, {cell.sharing}, "
            f"{describe_workload(cell.workload.fields)}"
        )
    for cause, cells in by_cause.items():
        say("\n".join(["", *cells, cause]))
