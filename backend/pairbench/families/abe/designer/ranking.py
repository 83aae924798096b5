"""The best placement for a goal, and why it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from .design import Design
from .models import BestPlacement, PlacementEstimate
from .pricing import describe_block

Weights = Mapping[str, float]


def _cost(row: PlacementEstimate, weights: Weights) -> float:
    cost = sum(weight * row.operations[name].cost for name, weight in weights.items())
    # Rounded, so that the same costs tie when they are added in another order.
    return float(f"{cost:.9g}")


def cheapest(rows: Sequence[PlacementEstimate], weights: Weights) -> PlacementEstimate:
    """Finds the cheapest row. A tie goes to the cheaper encryption, and then key generation."""
    orders = (weights, {"encrypt": 1}, {"keygen": 1})
    return min(rows, key=lambda row: [_cost(row, each) for each in orders])


def best_for(
    design: Design, rows: Sequence[PlacementEstimate], goal: str, weights: Weights
) -> BestPlacement:
    best = cheapest(rows, weights)
    alike = [row for row in rows if (row.curve, row.arithmetic) == (best.curve, best.arithmetic)]
    reasons = []
    for left, right in design.classes:
        moved = {*left, *right}
        flipped = next((row for row in alike if _moved(best, row) == moved), None)
        move = f"Moving {left[0]} to {'G2' if best.placement[left[0]] == 'g1' else 'G1'}"
        effect = _difference(best, flipped, weights) if flipped else "permits an attack."
        reasons.append(f"{move} {effect}")
    if elsewhere := [row for row in rows if row.curve != best.curve]:
        rival = cheapest(elsewhere, weights)
        reasons.append(f"The next curve, {rival.curve}, {_difference(best, rival, weights)}")
    return BestPlacement(
        goal=goal,
        weights=dict(weights),
        curve=best.curve,
        placement=best.placement,
        spelling=best.spelling,
        variants=best.variants,
        cost=_cost(best, weights),
        why=" ".join(reasons),
    )


def _moved(best: PlacementEstimate, other: PlacementEstimate) -> set[str]:
    return {name for name, group in other.placement.items() if group != best.placement[name]}


def _difference(best: PlacementEstimate, other: PlacementEstimate, weights: Weights) -> str:
    least, cost = _cost(best, weights), _cost(other, weights)
    if cost == least or least == 0:
        for operation, noun in (("encrypt", "encryption"), ("keygen", "key generation")):
            if _cost(other, {operation: 1}) > _cost(best, {operation: 1}):
                return f"costs the same, with slower {noun}."
        return "costs the same."
    added: defaultdict[str, float] = defaultdict(float)
    for row, sign in ((other, 1), (best, -1)):
        for name, weight in weights.items():
            for call in row.operations[name].calls:
                added[call.block] += sign * weight * call.cost
    percent = 100 * (cost / least - 1)
    amount = f"{percent:.{0 if percent >= 10 else 1}f}" if percent >= 0.1 else "under 0.1"
    return f"adds {amount} %, most of it for {describe_block(max(added, key=added.__getitem__))}."
