"""What `pairbench plan` prints: a plan, its estimates, or a description's fault."""

import io
import re
import sys

from pairbench.common import group_by, join_words
from pairbench.common.numbers import format_count, format_figure
from pairbench.families.abe.designer import Estimates, Fault, Plan
from pairbench.families.abe.designer.recommendation import BestPlacements
from pairbench.families.abe.family import IBE
from pairbench.model.features import AUTHORITIES, FEATURES, NEGATION_KINDS
from pairbench.planning.cost_tables import TabledCurve, TableReading
from pairbench.reports.table import Column, Line, Table
from pairbench_cli.tables import Printer

_WIDTH = 100
# Of a long line, so much is shown before the fault.
_CONTEXT = 60
_VARIANTS_NOTE = (
    'A variant is named after the goal for which it is best at the costs of "ABE Squared", with '
    "the reference arithmetic. At other prices, another placement may be best for that goal."
)


class PlanDocument(Plan, frozen=True):
    # One of each for each curve that has prices.
    recommendations: list[BestPlacements]
    estimates: list[Estimates]
    curves: list[TabledCurve]
    reading: TableReading | None
    policy: str | None
    # The CPU of the shipped prices, unless a table was given.
    shipped_from: str | None


def quote_fault(text: str, fault: Fault) -> str:
    """Quotes the line, with a mark under the column. A fault of the whole text has none."""
    if (fault.line, fault.column) == (1, 1):
        return ""
    line = "".join(re.split(r"\r\n?|\n", text)[fault.line - 1 : fault.line]).replace("\t", " ")
    start = max(fault.column - _CONTEXT, 0)
    return f"\n  {line[start : start + _WIDTH]}\n  {'^':>{fault.column - start}}"


def _traits(plan: Plan) -> list[str]:
    own = plan.properties
    if plan.family == IBE.id:
        return ["identity-based", f"{'with a' if own.random_oracle else 'no'} hash to a group"]
    traits = [
        plan.family,
        f"{own.universe} universe",
        "multi-use" if own.multi_use else "one-use",
        f"{'with' if own.random_oracle else 'no'} random oracle",
    ]
    traits += [f"NOT {kind.name}"] if (kind := NEGATION_KINDS.get(own.negation)) else []
    return traits + ([AUTHORITIES.name] if own.multi_authority else [])


def print_plan(plan: PlanDocument, formulas: Table) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Equations have Greek letters, which not every terminal's encoding does.
        sys.stdout.reconfigure(errors="replace")
    printer = Printer(_WIDTH)
    printer.text(f"{plan.name} is correct: {', '.join(_traits(plan))}.", bold=True)
    if kind := NEGATION_KINDS.get(plan.properties.negation):
        printer.text(kind.meaning)
    for remark in plan.remarks:
        printer.text(remark)
    for attack, own in group_by(plan.refused_placements, lambda each: each.attack).items():
        printer.text(f"Refused: {join_words([each.spelling for each in own])}. {attack}")
    for recommendation, estimates in zip(plan.recommendations, plan.estimates, strict=True):
        printer.table(_best_table(recommendation, estimates))
    if plan.shipped_from:
        printer.text(
            f"Priced with the shipped building blocks of another machine, {plan.shipped_from}."
        )
    if plan.policy:
        printer.text(f"\nPolicy, as read: {plan.policy}")
    if plan.reading:
        printer.table(_reading_table(plan.reading, plan.curves), headings=False)
    for estimates in plan.estimates:
        printer.table(_estimates_table(estimates))
    symbols = "".join(f"; {x}: {what}" for x, what in plan.symbols.items())
    printer.text(f"\nPublic key: {'; '.join(each.text for each in plan.equations['setup'])}")
    printer.text(f"Classes:    {'  '.join(f'{{{each}}}' for each in plan.classes)}")
    printer.text(f"Pairings:   {plan.pairings}{symbols}")
    for step in plan.placements[0].order:
        printer.text(f"  {step.pairings} for {step.hub}, with {' and '.join(step.partners)}")
    printer.text()
    printer.table(_placements_table(plan))
    printer.table(formulas)


def _workload(estimates: Estimates) -> str:
    if estimates.attributes is None:
        return ""
    counts = {"attributes": estimates.attributes}
    counts |= {n: v for n, each in FEATURES.items() if (v := getattr(estimates, n)) != each.plain}
    parts = (f"{name}: {format_count(count)}; " for name, count in counts.items())
    return f"{''.join(parts)}sharing: {estimates.sharing}; "


def _best_table(recommendation: BestPlacements, estimates: Estimates) -> Table:
    columns = [
        Column("goal", "Goal"),
        Column("placement", "Best placement"),
        Column("cost", "Estimate", "number"),
    ]
    first = estimates.rows[0]
    unit = first.unit
    caption = (
        f"Estimated, not measured: {first.curve}, in {_display_unit(unit)}; "
        f"{_workload(estimates)}cost model: {first.arithmetic}"
    )
    lines = [
        Line(
            {"goal": b.goal_name, "placement": b.in_words, "cost": _format_cost(b.cost or 0, unit)}
        )
        for b in recommendation.placements
    ]
    return Table(caption, columns, lines, [recommendation.caveat] if recommendation.caveat else [])


def _reading_table(reading: TableReading, curves: list[TabledCurve]) -> Table:
    notes = [(each.costs.curve, " ".join(each.notes)) for each in curves if each.notes]
    lines = [Line({"topic": a, "fact": b}) for a, b in [*reading.facts.items(), *notes]]
    return Table("How the table was read", [Column("topic", ""), Column("fact", "")], lines, [])


def _placements_table(plan: Plan) -> Table:
    columns = [
        Column("placement", "Placement"),
        Column("variants", "Variants"),
        Column("groups", "Coefficients go in"),
    ]
    lines = []
    for each in plan.placements:
        copies = f" (copies {', '.join(each.copies)})" if each.copies else ""
        groups = ", ".join(step.scaled_in.upper() for step in each.order if step.scaled_in)
        placement, variants = each.spelling + copies, " ".join(each.variants)
        lines.append(Line({"placement": placement, "variants": variants, "groups": groups}))
    scaled = any(step.scaled_in for step in plan.placements[0].order)
    return Table("", columns if scaled else columns[:-1], lines, [_VARIANTS_NOTE])


def _estimates_table(estimates: Estimates) -> Table:
    first = estimates.rows[0]
    caption = f"Every placement on {first.curve}, in {_display_unit(first.unit)}"
    columns = [
        Column("placement", "Placement"),
        *(Column(name, name, "number") for name in first.operations),
        Column("in_gt", "decrypt, in GT", "number", printed=estimates.attributes is not None),
        Column("goals", "Best for"),
    ]
    lines = [
        Line(
            {
                "placement": row.spelling,
                **{
                    name: _format_cost(each.cost, row.unit) for name, each in row.operations.items()
                },
                "in_gt": _format_cost(row.decrypt_in_gt, row.unit),
                "goals": " ".join(b.goal for b in estimates.best if b.placement == row.placement),
            }
        )
        for row in estimates.rows
    ]
    notes = [
        f"{best.goal}: {_format_cost(best.cost, first.unit)}, with {best.spelling}. {best.why}"
        for best in estimates.best
    ]
    return Table(caption, columns, lines, notes)


def _display_unit(unit: str) -> str:
    return "ms" if unit == "ns" else unit


def _format_cost(cost: float, unit: str) -> str:
    """Prints a cost in its `_display_unit`, with the digits that the dashboard shows."""
    return format_figure(cost / 1e6 if unit == "ns" else cost)
