"""What NOT, or several authorities, cost: the schemes to draw, and the verdict."""

from collections.abc import Mapping, Sequence

from pairbench.common.numbers import format_percent
from pairbench.comparisons.captions import (
    caveat_sentences,
    describe_increase,
    format_cost,
    goal_name,
    name_schemes,
)
from pairbench.comparisons.pricing import PricedCell, Question, best_for_goal
from pairbench.model import Scheme
from pairbench.model.features import Feature, describe_count

_Priced = list[tuple[Scheme, list[PricedCell]]]
# A scheme's cells on one curve, by the value of the feature's field.
_Line = Mapping[int, PricedCell]


def with_one_rival(priced: _Priced, feature: Feature, question: Question) -> _Priced:
    """Of the schemes without the feature, keeps the best one and any that the question names."""
    costs = {
        scheme.id: best_for_goal(own, question.tolerance).value
        for scheme, own in priced
        if own and not feature.offered_by(scheme.properties)
    }
    kept = [*question.schemes, *sorted(costs, key=costs.__getitem__)[:1]]
    return [(s, own) for s, own in priced if feature.offered_by(s.properties) or s.id in kept]


def _against(cell: PricedCell, other: PricedCell, tolerance: float) -> str:
    """Completes "It is ... the other", as in "40 % slower than"."""
    if other.beats(cell, tolerance):
        if not other.value:
            return "dearer than"
        return f"{describe_increase(cell.goal, cell.value / other.value - 1)} than"
    if cell.beats(other, tolerance):
        return f"{format_percent(1 - cell.value / other.value)} cheaper than"
    return "the same as" if cell.goal.size_of else "within noise of"


def feature_verdict(feature: Feature, question: Question, lines: Sequence[_Line]) -> str:
    """Sets the largest value that the most schemes have against the plain policy."""
    plain, tolerance = feature.plain, question.tolerance
    values = {value for line in lines for value in line if value != plain}
    if not values:
        return f"Nothing has been measured with {feature.name} under these conditions."
    value = max(values, key=lambda v: (len({e[v].scheme.id for e in lines if v in e}), v))
    by_scheme: dict[str, _Line] = {}
    for line in sorted((line for line in lines if value in line), key=lambda e: e[value].value):
        by_scheme.setdefault(line[value].scheme.name, line)

    def against_plain(line: _Line) -> str:
        if plain not in line:
            return f"{format_cost(line[value].cost())}, and is not measured on the plain policy"
        before = format_cost(line[plain].cost())
        change = _against(line[value], line[plain], tolerance)
        return f"{format_cost(line[value].cost())}, {change} its {before} on the plain policy"

    (name, first), *others = by_scheme.items()
    best, count = first[value], describe_count(value, feature.field)
    tied = [other for other, line in others if not best.beats(line[value], tolerance)]
    verb = "takes" if question.goal.size_of is None else "has"
    if tied:
        claim = f"{name_schemes([name, *tied])} tie for the {goal_name(question.goal)}"
        others.insert(0, (name, first))
    else:
        stands = "has the" if others else "stands alone for"
        claim = f"{name} {stands} {goal_name(question.goal)}: {against_plain(first)}"
    sentences = [
        f"With {count}, {claim}",
        *(f"{other} {verb} {against_plain(line)}" for other, line in others),
    ]
    without = (e for line in lines for e in line.values())
    rivals = [e for e in without if not feature.offered_by(e.scheme.properties)]
    if rival := min(rivals, key=lambda e: e.value, default=None):
        sentences.append(
            f"Of the {'' if rival.computed else 'measured '}schemes without {feature.name}, "
            f"{rival.scheme.name} is the best, at {format_cost(rival.cost())}. {name} with {count} "
            f"is {_against(best, rival, tolerance)} that"
        )
    winners = (by_scheme[each][value].cell_name() for each in (name, *tied))
    caveats = caveat_sentences((each.name, each.caveats) for each in winners)
    return " ".join(f"{sentence}." for sentence in sentences) + caveats
