"""Captions and verdicts: a comparison in words."""

from collections.abc import Iterable, Sequence

from pairbench.common import group_by, join_words
from pairbench.common.numbers import format_count, format_figure, format_percent, format_times
from pairbench.comparisons.conditions import CommonConditions, Conditions
from pairbench.comparisons.pricing import Cost, Question, companion_weights
from pairbench.model import Catalog, Family, Goal, Source
from pairbench.model.features import describe_feature

OWN_CODE_SENTENCE = (
    "The implementations are pairbench's own: made for measuring, not constant-time, and no "
    "library to deploy."
)
NOMINAL_SPEED_SENTENCE = "Times are at the machine's nominal speed, with 95 % intervals."
_MOST_NAMES = 3


def format_cost(cost: Cost) -> str:
    return (
        f"{format_count(cost.value)} bytes"
        if cost.time_ns is None
        else f"{format_figure(cost.value / 1e6)} ms"
    )


def goal_name(goal: Goal) -> str:
    """The goal's name as it stands inside a sentence, with its weights if the user gave them."""
    name = goal.name[0].lower() + goal.name[1:]
    return f"{name} ({goal.id})" if "=" in goal.id else name


def describe_increase(goal: Goal, increase: float) -> str:
    """Words an increase over the best cost, where 0.25 is a quarter more: "28 times slower"."""
    amount = format_times(1 + increase) if increase >= 1 else format_percent(increase)
    return f"{amount} {'larger' if goal.size_of else 'slower'}"


def name_schemes(names: Sequence[str]) -> str:
    """Names a few schemes, and counts more."""
    return join_words(names) if len(names) <= _MOST_NAMES else f"{len(names)} schemes"


def gap_sentence(incomplete: Sequence[str], missing: Sequence[str]) -> str:
    """The sentence, after a space, that ends a verdict if these schemes could change it."""
    parts = [
        f"{name_schemes(names)} {'is' if len(names) == 1 else 'are'} {state}"
        for names, state in ((incomplete, "partly measured"), (missing, "not measured"))
        if names
    ]
    return f" This may change: {', and '.join(parts)}." if parts else ""


def caveat_sentences(winners: Iterable[tuple[str, Sequence[str]]]) -> str:
    """What a verdict adds, after a space, from each winner's name and caveats."""
    pairs = dict.fromkeys((name, text) for name, caveats in winners for text in caveats)
    return "".join(
        f" Caveat of {join_words([name for name, _ in own])}: {text}"
        for text, own in group_by(pairs, lambda pair: pair[1]).items()
    )


def how_measured(source: Source) -> str:
    """The words before "on testbed". Shipped figures were measured there, and not shipped there."""
    return "measured elsewhere" if source == "shipped" else source


def describe_methods(conditions: CommonConditions) -> str:
    sharing = f" and {conditions.sharing} sharing" if conditions.sharing else ""
    return f"{conditions.arithmetic} arithmetic{sharing}"


def describe_variant(family: Family, variant: str) -> str:
    """Says what a variant is for, as in "placed for decryption"."""
    if purpose := family.other_variants.get(variant):
        return purpose[0].lower() + purpose[1:].partition(":")[0]
    goals = (goal for goal in (*family.goals, *family.size_goals) if goal.variant == variant)
    if goal := next(goals, None):
        return f"placed for {goal_name(goal).removeprefix('fastest ')}"
    return f"placed as {variant}"


def variant_sentence(family: Family, question: Question) -> str:
    """The sentence, after a space, that says which variant the question holds, if any."""
    if question.variant is None:
        return ""
    return f" Each scheme is {describe_variant(family, question.variant)}."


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
    family = catalog.families[conditions.family]
    sentences = [
        f"{subject[0].upper()}{subject[1:]} on {' or '.join(curve.name for curve in curves)}, "
        f"security band {bands}, with {method or describe_methods(conditions)}; {workload}."
        f"{variant_sentence(family, question)}"
    ]
    if question.schemes:
        names = [catalog.schemes[scheme].name for scheme in question.schemes]
        sentences.append(f"Limited to {join_words(names)}.")
    if question.owners:
        sentences.append(f"With the schemes submitted by {join_words(question.owners)}.")
    if question.properties:
        wanted = [
            describe_feature(name, value) or f"{name}: {str(value).lower()}"
            for name, value in question.properties.items()
        ]
        sentences.append(f"Limited to schemes with {join_words(wanted)}.")
    if conditions.testbed and conditions.revision:
        sentences.append(
            f"{how_measured(conditions.source).capitalize()} on testbed {conditions.testbed} at "
            f"revision {conditions.revision}. {NOMINAL_SPEED_SENTENCE}"
        )
    left_out = companion_weights(family, question.goal)
    sentences += [f"{o.name} is not counted." for o in family.operations if o.id in left_out]
    tables = family.precomputation
    if question.uses:
        counted = f"spread over {question.uses:,} {'use' if question.uses == 1 else 'uses'}"
    elif question.goal.weights.keys() & tables:
        counted = "counted only where it is named"
    else:
        counted = "left out"
    return " ".join([*sentences, f"Precomputation is {counted}.", OWN_CODE_SENTENCE])
