"""Figures, captions and caveats in words."""

import math
from collections.abc import Sequence

from pairbench.catalog import Catalog, Goal
from pairbench.fairness.conditions import CommonConditions
from pairbench.fairness.entries import Cost, Question


def number(value: float) -> str:
    """At least three significant digits, and never an exponent."""
    decimals = 2 - math.floor(math.log10(abs(float(f"{value:.3g}")))) if value else 0
    return f"{value:.{max(decimals, 0)}f}"


def amount(cost: Cost) -> str:
    return f"{cost.value:,} bytes" if cost.time_ns is None else f"{number(cost.value / 1e6)} ms"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def goal_name(goal: Goal) -> str:
    """To stand inside a sentence."""
    name = goal.name[0].lower() + goal.name[1:]
    return name if goal.size_of or goal.id in goal.weights else f"{name} ({goal.id})"


def caveat(incomplete: Sequence[str], missing: Sequence[str]) -> str:
    """A clause that ends a verdict. The arguments are names of schemes."""
    parts = [
        f"{listed(names)} {'is' if len(names) == 1 else 'are'} {state}"
        for names, state in ((incomplete, "incomplete"), (missing, "not measured"))
        if names
    ]
    return f"; this may change, as {', and '.join(parts)}" if parts else ""


def methods(conditions: CommonConditions) -> str:
    sharing = f" and {conditions.sharing} sharing" if conditions.sharing else ""
    return f"{conditions.arithmetic} arithmetic{sharing}"


def caption(
    catalog: Catalog,
    subject: str,
    conditions: CommonConditions,
    question: Question,
    workload: str,
    method: str | None = None,
) -> str:
    """All that was held equal or filtered out. `method` stands in for arithmetic and sharing."""
    curves = [catalog.curves[curve] for curve in question.curves]
    bands = listed(list(dict.fromkeys(curve.security for curve in curves)))
    sentences = [
        f"{subject[0].upper()}{subject[1:]} on {' or '.join(curve.name for curve in curves)}, "
        f"security band {bands}, with {method or methods(conditions)}; {workload}."
    ]
    if question.schemes:
        names = [catalog.schemes[scheme].name for scheme in question.schemes]
        sentences.append(f"Limited to {listed(names)}.")
    if question.owners:
        sentences.append(f"With the schemes submitted by {listed(question.owners)}.")
    if question.properties:
        wanted = [f"{name}: {str(value).lower()}" for name, value in question.properties.items()]
        sentences.append(f"Limited to schemes with {listed(wanted)}.")
    if conditions.testbed and conditions.revision:
        sentences.append(
            f"{conditions.source.capitalize()} on testbed {conditions.testbed} at revision "
            f"{conditions.revision}. Times are at its nominal speed, with 95 % intervals."
        )
    tables = catalog.families[conditions.family].precomputation
    if question.uses:
        counted = f"spread over {question.uses:,} use{'s' * (question.uses > 1)}"
    elif question.goal.weights.keys() & tables:
        counted = "counted only where it is named"
    else:
        counted = "left out"
    return " ".join([*sentences, f"Precomputation is {counted}."])
