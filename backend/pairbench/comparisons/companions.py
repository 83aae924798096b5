"""The operations that come with a goal's own, as loading a ciphertext comes with decrypting it."""

from collections.abc import Sequence
from itertools import takewhile

from pairbench.common import join_words
from pairbench.comparisons.captions import format_cost, name_schemes
from pairbench.comparisons.pricing import (
    Cost,
    PricedCell,
    Question,
    best_for_goal,
    cells_by_scheme,
    companion_weights,
    price_cells,
)
from pairbench.model import Catalog, Family, Goal, Summary


def companion_cost(family: Family, entry: PricedCell) -> Cost | None:
    """What those operations take in this cell."""
    if not (weights := companion_weights(family, entry.goal)):
        return None
    alone = Question(goal=Goal(id="", name="", weights=weights), curves=[])
    priced = price_cells(family, entry.scheme, alone, [entry.operations])
    return priced[0].cost() if priced else None


def _winners_with_companions(
    catalog: Catalog, family: Family, question: Question, measurements: Sequence[Summary]
) -> list[PricedCell]:
    """The first rows of the leaderboard that counts them, each in its best cell for that."""
    weights = question.goal.weights | companion_weights(family, question.goal)
    named = (goal for goal in family.goals if goal.weights == weights)
    goal = next(named, Goal(id="", name="", weights=weights))
    counted = question.model_copy(update={"goal": goal})
    cells = cells_by_scheme(catalog, family.id, counted, measurements)
    best = [best_for_goal(own, question.tolerance) for _, own in cells if own]
    best.sort(key=lambda entry: entry.value)
    return list(takewhile(lambda entry: not best[0].beats(entry, question.tolerance), best))


def companion_sentences(
    catalog: Catalog,
    family: Family,
    question: Question,
    measurements: Sequence[Summary],
    winners: Sequence[PricedCell],
) -> str:
    """What a verdict adds, after a space: their time, and who wins if that is not the same."""
    if not winners or not (cost := companion_cost(family, winners[0])):
        return ""
    weights = companion_weights(family, question.goal)
    names = join_words([each.name.lower() for each in family.operations if each.id in weights])
    text = f" For {winners[0].scheme.name}, {names} adds {format_cost(cost)}."
    counted = _winners_with_companions(catalog, family, question, measurements)
    if not counted or {e.scheme.id for e in counted} == {e.scheme.id for e in winners}:
        return text
    who = name_schemes([entry.scheme.name for entry in counted])
    return f"{text} Counting that, {who} {'tie' if counted[1:] else 'wins'}."
