"""Captions and verdicts: a comparison in words."""

from collections.abc import Sequence

from pairbench.common import join_words
from pairbench.common.numbers import format_count, format_figure
from pairbench.comparisons.conditions import CommonConditions, Conditions
from pairbench.comparisons.pricing import Cost, Question
from pairbench.model import Catalog, Goal


def format_cost(cost: Cost) -> str:
    return (
        f"{format_count(cost.value)} bytes"
        if cost.time_ns is None
        else f"{format_figure(cost.value / 1e6)} ms"
    )


def goal_name(goal: Goal) -> str:
    """The goal's name as it stands inside a sentence."""
    name = goal.name[0].lower() + goal.name[1:]
    return name if goal.size_of or goal.id in goal.weights else f"{name} ({goal.id})"


def gap_clause(incomplete: Sequence[str], missing: Sequence[str]) -> str:
    """The clause that ends a verdict if these schemes, given by name, could change it."""
    parts = [
        f"{join_words(names)} {'is' if len(names) == 1 else 'are'} {state}"
        for names, state in ((incomplete, "incomplete"), (missing, "not measured"))
        if names
    ]
    return f"; this may change, as {', and '.join(parts)}" if parts else ""


def describe_methods(conditions: CommonConditions) -> str:
    sharing = f" and {conditions.sharing} sharing" if conditions.sharing else ""
    return f"{conditions.arithmetic} arithmetic{sharing}"


def caption(
    catalog: Catalog,
    subject: str,
    conditions: CommonConditions,
    question: Question,
    *,
    workload: str | None = None,
    method: str | None = None,
) -> str:
    """Says all that was held equal or filtered out. The last two replace those conditions."""
    if isinstance(conditions, Conditions):
        workload = catalog.families[conditions.family].describe(conditions.workload)
    curves = [catalog.curves[curve] for curve in question.curves]
    bands = join_words(list(dict.fromkeys(curve.security for curve in curves)))
    sentences = [
        f"{subject[0].upper()}{subject[1:]} on {' or '.join(curve.name for curve in curves)}, "
        f"security band {bands}, with {method or describe_methods(conditions)}; {workload}."
    ]
    if question.schemes:
        names = [catalog.schemes[scheme].name for scheme in question.schemes]
        sentences.append(f"Limited to {join_words(names)}.")
    if question.owners:
        sentences.append(f"With the schemes submitted by {join_words(question.owners)}.")
    if question.properties:
        wanted = [f"{name}: {str(value).lower()}" for name, value in question.properties.items()]
        sentences.append(f"Limited to schemes with {join_words(wanted)}.")
    if conditions.testbed and conditions.revision:
        sentences.append(
            f"{conditions.source.capitalize()} on testbed {conditions.testbed} at revision "
            f"{conditions.revision}. Times are at its nominal speed, with 95 % intervals."
        )
    tables = catalog.families[conditions.family].precomputation
    if question.uses:
        counted = f"spread over {question.uses:,} {'use' if question.uses == 1 else 'uses'}"
    elif question.goal.weights.keys() & tables:
        counted = "counted only where it is named"
    else:
        counted = "left out"
    return " ".join([*sentences, f"Precomputation is {counted}."])
