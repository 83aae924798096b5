"""The papers' claims and the verdicts on them, for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table

from pairbench.common.numbers import format_figure
from pairbench.families.registry import load_catalog
from pairbench.model import EFFORTS, EffortName
from pairbench.model.statistics import NOISY_WIDTH
from pairbench.planning.estimates import cell_seconds
from pairbench.reproduction.claims import Paper, Verdict
from pairbench.reproduction.documents import credit, explanation, method, origin, says
from pairbench.reproduction.measured import CellFinder
from pairbench.reproduction.verdicts import Finding, JudgedClaim, Reproduction
from pairbench_cli.comparison import WIDTH
from pairbench_cli.terminal import printable

_SIGNS: dict[Verdict, str] = {"holds": "yes", "does not hold": "NO", "too close to call": "?"}


def _console() -> Console:
    return Console(width=WIDTH, markup=False, emoji=False, highlight=False)


def print_claims(papers: Sequence[Paper], effort: EffortName) -> None:
    console, finder = _console(), CellFinder(load_catalog())
    for paper in papers:
        cells = finder.distinct(paper.claim_cells())
        seconds = sum(cell_seconds(cell, EFFORTS[effort]) for cell in cells)
        console.print(f"{paper.id}: {len(cells)} cells, about {seconds:.0f} s", style="bold")
        table = Table.grid(Column(no_wrap=True), Column(), padding=(0, 2))
        for claim in paper.claims:
            table.add_row(claim.id, claim.statement)
        console.print(Padding(table, (0, 0, 1, 2)))


def _finding(finding: Finding) -> str:
    if finding.ratio is None or finding.interval is None:
        return "not measured"
    low, high = finding.interval
    interval = "exact" if low == high else f"{format_figure(low)}-{format_figure(high)}"
    return (
        f"{format_figure(finding.ratio)}{'*' * finding.noisy} {_SIGNS[finding.verdict]}\n{interval}"
    )


def _print_claim(console: Console, claim: JudgedClaim, twice: bool) -> None:
    """`twice` is false where the paper's own arithmetic is tuned."""
    tuned = f"; under tuned, {claim.tuned_verdict}" * twice
    console.print(f"\n{claim.id}: {claim.verdict}{tuned}", style="bold")
    console.print(says(claim))
    table = Table(
        Column("Ratio", ratio=1),
        Column("As\npublished", justify="right", no_wrap=True),
        *(Column(name, no_wrap=True) for name in ["Expected", "Ours", *["Tuned"] * twice]),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        expand=True,
    )
    for check in claim.checks:
        published = format_figure(check.published) if check.published else ""
        findings = map(_finding, [check.ours, *[check.tuned] * twice])
        table.add_row(check.label, published, check.expected, *findings)
    console.print(table)
    for departure in claim.departures:
        console.print(f"Under {explanation(departure, claim)}")


def print_verdicts(report: Reproduction) -> None:
    console = _console()
    console.print(printable(origin(report)))
    console.print("Beside a ratio, yes is as expected, NO is not, and ? is too close to call.")
    if report.noisy:
        console.print(
            f"* Noisy: an interval is over {NOISY_WIDTH:.0%} of its time, or the host was busy."
        )
    for paper in report.papers:
        console.print("\n" + "=" * WIDTH)
        console.print(paper.name, style="bold")
        console.print(credit(paper), method(paper))
        for claim in paper.claims:
            _print_claim(console, claim, twice=paper.arithmetic != "tuned")
    console.print(f"\n{report.summary}", style="bold")
    if report.completing_sweeps:
        console.print("These sweeps measure what is missing:")
    for sweep in report.completing_sweeps:
        print(sweep.model_dump_json(exclude_defaults=True))
