"""A plan, its estimates and a description's fault, for a terminal."""

import io
import re
import sys

from rich import box
from rich.console import Console
from rich.table import Column, Table

from pairbench.families.abe.designer import Estimates, Fault, Plan
from pairbench.families.abe.designer.models import PairingStep
from pairbench_cli.terminal import printable

_WIDTH = 100
# Of a long line, so much is shown before the fault.
_CONTEXT = 60
_LETTERS = {"k": "rows used", "n": "distinct attributes used", "m": "uses of the most used one"}


class PlanDocument(Plan, frozen=True):
    # One for each curve of the table of costs.
    estimates: list[Estimates]


def quote_fault(text: str, fault: Fault) -> str:
    """The line, with a mark under the column. Nothing for a fault of the whole text."""
    if (fault.line, fault.column) == (1, 1):
        return ""
    line = "".join(re.split(r"\r\n?|\n", text)[fault.line - 1 : fault.line]).replace("\t", " ")
    start = max(fault.column - _CONTEXT, 0)
    return f"\n  {line[start : start + _WIDTH]}\n  {'^':>{fault.column - start}}"


def print_plan(plan: PlanDocument) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Equations have Greek letters, which not every terminal's encoding does.
        sys.stdout.reconfigure(errors="replace")
    console = Console(width=_WIDTH, markup=False, emoji=False, highlight=False)
    traits = plan.properties
    console.print(
        f"{plan.name} is correct: {plan.family}, {traits.universe} universe, "
        f"{'multi-use' if traits.multi_use else 'one-use'}, "
        f"{'with' if traits.random_oracle else 'no'} random oracle.",
        style="bold",
    )
    for remark in plan.remarks:
        console.print(remark)
    letters = "".join(f"; {x}: {what}" for x, what in _LETTERS.items() if x in plan.pairings)
    console.print(f"\nPublic key: {'; '.join(each.text for each in plan.equations['setup'])}")
    console.print(f"Classes:    {'  '.join(f'{{{each}}}' for each in plan.classes)}")
    console.print(f"Pairings:   {plan.pairings}{letters}")
    for step in plan.placements[0].order:
        console.print(f"  {step.pairings} for {step.hub}, with {' and '.join(step.partners)}")
    table = Table("Placement", "Variants", "Coefficients go in", box=box.SIMPLE_HEAD)
    for each in plan.placements:
        copies = f" (copies {', '.join(each.copies)})" if each.copies else ""
        table.add_row(each.spelling + copies, " ".join(each.variants), _scaling(each.order))
    console.print(table)
    for estimates in plan.estimates:
        _print_estimates(console, estimates)


def _scaling(order: list[PairingStep]) -> str:
    return ", ".join(step.scaled_in.upper() for step in order if step.scaled_in)


def _print_estimates(console: Console, estimates: Estimates) -> None:
    first = estimates.rows[0]
    console.print(
        printable(
            f"Estimated, not measured: {first.curve}, in {first.unit}; "
            f"attributes: {estimates.attributes}; sharing: {estimates.sharing}"
        ),
        style="bold",
    )
    figures = [Column(name, justify="right") for name in [*first.operations, "decrypt, in GT"]]
    table = Table("Placement", *figures, "Best for", box=box.SIMPLE_HEAD)
    for row in estimates.rows:
        costs = [*(operation.cost for operation in row.operations.values()), row.decrypt_in_gt]
        goals = [best.goal for best in estimates.best if best.placement == row.placement]
        table.add_row(row.spelling, *map(_amount, costs), " ".join(goals))
    console.print(table)
    for best in estimates.best:
        console.print(f"{best.goal}: {_amount(best.cost)}, with {best.spelling}. {best.why}")
    console.print()


def _amount(cost: float) -> str:
    return f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}"
