"""Two results and their ratio, or the field that makes them incomparable."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.common import InputError, join_words
from pairbench.common.numbers import format_figure
from pairbench.comparisons.captions import (
    caption,
    caveat_sentences,
    describe_increase,
    describe_methods,
    describe_variant,
    format_cost,
    goal_name,
    variant_sentence,
)
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import GapFinder
from pairbench.comparisons.meanings import describe_difference
from pairbench.comparisons.pricing import PricedCell, Question, Result, cells_by_scheme, price_cells
from pairbench.comparisons.staleness import Renewable, whose_figures
from pairbench.model import Catalog, Goal, Summary
from pairbench.model.parameters import describe_parameters
from pairbench.model.revisions import family_part
from pairbench.model.statistics import ratio_interval
from pairbench.planning.gaps import NamedCell, covering_sweep
from pairbench.planning.sweeps import Sweep

Varied = Literal["parameters", "placement", "curve", "arithmetic", "sharing"]
# From measurements' ids to the values of the rounds that their figures rest on.
RoundValues = Callable[[list[str]], Mapping[str, Sequence[float]]]

_ALWAYS_EQUAL = ("family", "source", "testbed", "revision", "workload_id")
_VARIED_BY = {"security": "curve", "arithmetic": "arithmetic", "sharing": "sharing"}


class Ratio(BaseModel, frozen=True):
    """`interval` is a 95 % bootstrap over both sides' rounds. Sizes are exact."""

    ratio: float
    interval: tuple[float, float]
    beyond_noise: bool = Field(description="By the rule that a leaderboard ranks by")
    noisy: bool = Field(False, description="It rests on a noisy figure")

    def at_least_one(self) -> "Ratio":
        """The higher cost over the lower, which is how sentences and tables give it."""
        if self.ratio >= 1:
            return self
        low, high = self.interval
        return self.model_copy(update={"ratio": 1 / self.ratio, "interval": (1 / high, 1 / low)})


class Side(Result, frozen=True):
    conditions: Conditions
    outdone: bool = Field(description="Another placement of its scheme beats it on its curve")
    incomplete: bool = Field(description="A placement that the goal needs is not measured")


class HeadToHead(Ratio, Renewable, frozen=True):
    """The ratio is a / b. `winner` is null for a tie, and across security bands."""

    question: Question
    vary: Varied | None
    caption: str
    verdict: str
    a: Side
    b: Side
    winner: Literal["a", "b"] | None
    completing_sweep: Sweep | None


@dataclass(frozen=True)
class Contender:
    """One measurement of a cell, and everything measured under its conditions."""

    named: Summary
    conditions: Conditions
    measurements: Sequence[Summary]


def ratio_of(
    above: PricedCell, below: PricedCell, tolerance: float, rounds_of: RoundValues
) -> Ratio | None:
    """The ratio of two costs on one testbed, or None if either is 0."""
    if not (above.low and below.low):
        return None
    ratio = low = high = above.value / below.value
    if not above.goal.size_of:
        values = rounds_of([m.id for entry in (above, below) for _, m in entry.terms])
        low, high = ratio_interval(
            *([(weight, values[m.id]) for weight, m in entry.terms] for entry in (above, below))
        )
        if any(m.busy for entry in (above, below) for _, m in entry.terms):
            # The rounds do not show how far the correction may be out. The figures' intervals do.
            low, high = above.low / below.high, above.high / below.low
    return Ratio(
        ratio=ratio,
        # Figures are rounded to the nanosecond, and the rounds are not.
        interval=(min(low, ratio), max(high, ratio)),
        beyond_noise=above.beats(below, tolerance) or below.beats(above, tolerance),
        noisy=above.cost().noisy or below.cost().noisy,
    )


def _require_comparable(a: Summary, b: Summary, vary: Varied | None) -> None:
    """Refuses two results that differ in a condition or, with `vary`, in any other field."""
    fields = [*_ALWAYS_EQUAL, *(field for field, by in _VARIED_BY.items() if by != vary)]
    fields += [
        field
        for field in ("scheme", "parameters", "placement", "curve")
        if vary not in (None, field)
    ]
    fields += ["curve_options"] if a.curve == b.curve else []
    if a.arithmetic != b.arithmetic and family_part(a.revision) == family_part(b.revision):
        fields.remove("revision")  # they differ in nothing but the arithmetic's own code
    for field in fields:
        if (ours := getattr(a, field)) == (theirs := getattr(b, field)):
            continue
        if field in _ALWAYS_EQUAL or field == "curve_options":
            advice = "Results that differ in this are never compared."
        elif vary:
            advice = f"With vary={vary}, nothing else may differ."
        else:
            advice = f"To vary it on purpose for one scheme, add vary={_VARIED_BY[field]}."
        raise InputError(f"a has {ours} and b has {theirs}. {advice}", field.removesuffix("_id"))


def _side(
    catalog: Catalog, contender: Contender, question: Question
) -> tuple[PricedCell, Side, list[NamedCell]]:
    named, conditions = contender.named, contender.conditions
    scheme = catalog.schemes.get(named.scheme)
    if (
        not scheme
        or scheme.digest != named.scheme_digest
        or named.placement not in scheme.placements
    ):
        raise InputError(
            f"cell {named.cell} is of another version of {named.scheme}. Measure both with one.",
            "scheme_digest",
        )
    if named.placement not in question.placements(scheme):
        raise InputError(
            f"cell {named.cell} is {scheme.name} in {scheme.name_of(named.placement)}, not in "
            f"{question.variant}. Take the cells from a leaderboard with that variant, or leave "
            "it out.",
            "variant",
        )
    build = (named.curve, named.curve_options)
    same_build = [m for m in contender.measurements if (m.curve, m.curve_options) == build]
    cell = {m.operation: m for m in same_build if m.cell == named.cell}
    priced = price_cells(catalog.families[named.family], scheme, question, [cell])
    if not priced:
        raise InputError(f"cell {named.cell} lacks an operation that this needs.", "goal")
    alone = question.model_copy(update={"schemes": [scheme.id]})
    ((_, own),) = cells_by_scheme(catalog, named.family, alone, same_build)
    gaps = GapFinder(catalog, conditions, question.goal, [named.curve], question.variant).gaps(
        scheme, own
    )
    side = Side(
        **dict(priced[0].result()),
        conditions=conditions,
        outdone=any(entry.beats(priced[0], question.tolerance) for entry in own),
        incomplete=bool(gaps),
    )
    return priced[0], side, gaps


def compare(
    catalog: Catalog,
    first: Contender,
    second: Contender,
    question: Question,
    vary: Varied | None,
    rounds_of: RoundValues,
) -> HeadToHead:
    _require_comparable(first.named, second.named, vary)
    (above, a, gaps_a), (below, b, gaps_b) = (
        _side(catalog, contender, question) for contender in (first, second)
    )
    workload = a.conditions.read_workload(catalog)
    if difference := describe_difference(above.scheme, below.scheme, [workload]):
        advice = "Compare schemes with the same `negation` and `multi_authority`."
        raise InputError(f"these are never compared. {difference} {advice}", "scheme")
    ratio = ratio_of(above, below, question.tolerance, rounds_of)
    if ratio is None:
        raise InputError("one side costs nothing for this goal, so there is no ratio.", "goal")
    decided = ratio.beyond_noise and a.conditions.security == b.conditions.security
    method = " against ".join(dict.fromkeys(describe_methods(side.conditions) for side in (a, b)))
    subject = f"two results for {goal_name(question.goal)}"
    winners = [a if ratio.ratio < 1 else b] if ratio.beyond_noise else [a, b]
    return HeadToHead(
        **dict(ratio),
        question=question,
        vary=vary,
        caption=caption(catalog, subject, a.conditions, question, method=method),
        verdict=_verdict(catalog, question.goal, a, b, ratio)
        + caveat_sentences((side.name, side.caveats) for side in winners)
        + variant_sentence(catalog.families[a.conditions.family], question),
        a=a,
        b=b,
        winner=("a" if ratio.ratio < 1 else "b") if decided else None,
        completing_sweep=covering_sweep(gaps_a + gaps_b),
    )


def name_sides(catalog: Catalog, a: Side, b: Side) -> tuple[str, str]:
    """Names two schemes or, if both sides are of one, adds what sets the sides apart."""
    if a.scheme != b.scheme:
        return a.name, b.name

    def traits(side: Side) -> list[str]:
        return [
            describe_variant(catalog.families[side.conditions.family], side.placement_name),
            f"with {describe_parameters(side.parameters)}",
            f"on {catalog.curves[side.curve].name}",
            f"with {side.conditions.arithmetic} arithmetic",
            f"with {side.conditions.sharing} sharing",
        ]

    differences = [pair for pair in zip(traits(a), traits(b), strict=True) if pair[0] != pair[1]]
    first, second = map(" ".join, zip((a.name, b.name), *differences, strict=True))
    return first, second


def _verdict(catalog: Catalog, goal: Goal, a: Side, b: Side, ratio: Ratio) -> str:
    first, second = name_sides(catalog, a, b)
    superlative, _, quantity = goal_name(goal).partition(" ")
    quantity += " size" if superlative == "smallest" else ""
    shown = ratio.at_least_one()
    if ratio.beyond_noise:
        worse, better = (first, second) if ratio.ratio > 1 else (second, first)
        increase = describe_increase(goal, shown.ratio - 1)
        answer = f"{worse} is {increase} than {better} in {quantity}"
    else:
        answer = f"{first} and {second} tie in {quantity}"
    evidence = (
        f"It is {format_cost(a)} for {first} and {format_cost(b)} for {second}, "
        f"a {'noisy ' if ratio.noisy else ''}ratio of {format_figure(shown.ratio)}"
    )
    if not goal.size_of:
        evidence += f" ({' to '.join(map(format_figure, shown.interval))})"
    sentences = [answer + whose_figures(a.source), evidence]
    if a.conditions.security != b.conditions.security:
        sentences.append("Their security bands differ, so this is no ranking")
    if a.scheme != b.scheme and (weak := [s.name for s in (a, b) if s.outdone or s.incomplete]):
        sentences.append(
            f"This ranks no scheme, as {join_words(weak)} may do better in another placement"
        )
    return " ".join(f"{sentence}." for sentence in sentences)
