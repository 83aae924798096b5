"""What `pairbench reproduce` prints: the papers' claims, and the verdicts on them."""

from collections.abc import Sequence

from pairbench.common.numbers import format_count, format_figure
from pairbench.families.registry import load_catalog
from pairbench.model import EFFORTS, EffortName
from pairbench.planning.estimates import cell_seconds
from pairbench.reports.table import Column, Line, Table, Value
from pairbench.reproduction.claims import Paper, Verdict
from pairbench.reproduction.documents import credit, explanation, method, origin, says
from pairbench.reproduction.measured import CellFinder
from pairbench.reproduction.verdicts import Finding, JudgedClaim, Reproduction
from pairbench_cli.tables import Printer

# The exports give each verdict a column, for which a terminal has no room.
_SIGNS: dict[Verdict, str] = {
    "holds": "yes",
    "does not hold": "NO",
    "too close to call": "?",
    "not comparable": "n/a",
}


def print_claims(papers: Sequence[Paper], effort: EffortName) -> None:
    """Lists each paper's claims, with how long they take to measure."""
    printer, finder = Printer(), CellFinder(load_catalog())
    columns = [Column("claim", "Claim"), Column("says", "Says")]
    for paper in papers:
        cells = finder.distinct(paper.claim_cells())
        seconds = sum(cell_seconds(cell, EFFORTS[effort]) for cell in cells)
        lines = [Line({"claim": claim.id, "says": claim.statement}) for claim in paper.claims]
        printer.text(f"{paper.id}: {len(cells)} cells, about {format_count(seconds)} s", bold=True)
        printer.table(Table("", columns, lines, []))
        printer.text()


def print_verdicts(report: Reproduction) -> None:
    """Prints each claim's verdict and evidence, and the sweeps that measure what is missing."""
    printer, tables = Printer(), []
    printer.text(origin(report))
    printer.text(
        "Beside a ratio, yes is as expected, NO is not, ? is too close to call, and n/a is not "
        "comparable."
    )
    for paper in report.papers:
        printer.rule()
        printer.text(paper.name, bold=True)
        printer.text(f"{credit(paper)} {method(paper)}")
        also_tuned = paper.arithmetic != "tuned"
        for claim in paper.claims:
            tuned = f"; under tuned, {claim.tuned_verdict}" if also_tuned else ""
            printer.text(f"\n{claim.id}: {claim.verdict}{tuned}", bold=True)
            printer.text(says(claim))
            tables.append(_evidence_table(claim, also_tuned))
            printer.table(tables[-1])
    printer.legend(tables)
    printer.text(f"\n{report.summary}", bold=True)
    if report.completing_sweeps:
        printer.text("These sweeps measure what is missing:")
    for sweep in report.completing_sweeps:
        print(sweep.model_dump_json(exclude_defaults=True))


def _evidence_table(claim: JudgedClaim, also_tuned: bool) -> Table:
    columns = [
        Column("check", "Ratio"),
        Column("published", "As\npublished", "number"),
        Column("expected", "Expected"),
        Column("ours", "Ours", "number", interval="printed"),
    ]
    if also_tuned:
        columns.append(Column("tuned", "Tuned", "number", interval="printed"))
    lines = [
        Line(
            {
                "check": check.label,
                "published": check.published,
                "expected": check.expected,
                "ours": _judged_ratio(check.ours),
                "tuned": _judged_ratio(check.tuned),
            }
        )
        for check in claim.checks
    ]
    notes = [f"Under {explanation(departure, claim)}" for departure in claim.departures]
    return Table("", columns, lines, notes)


def _judged_ratio(finding: Finding) -> Value:
    if finding.ratio is None or finding.interval is None:
        return Value("not measured")
    text = f"{format_figure(finding.ratio)} {_SIGNS[finding.verdict]}"
    if finding.interval[0] == finding.interval[1]:
        return Value(f"{text}\nexact", noisy=finding.noisy)
    return Value(text, finding.interval, noisy=finding.noisy)
