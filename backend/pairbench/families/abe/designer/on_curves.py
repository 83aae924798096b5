"""Estimates every shipped description on the curves of a user's cost table."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.common import InputError, join_words
from pairbench.comparisons.goals import read_goal
from pairbench.model import Catalog, Family, Sharing
from pairbench.planning.cost_tables import TabledCurve

from .design import check
from .estimates import GOALS, OPERATIONS, estimate
from .models import BestPlacement
from .planning import shipped
from .ranking import best_for


class SchemeOnCurves(BaseModel, frozen=True):
    scheme: str
    name: str
    family: str
    best: list[BestPlacement] = Field(description="For each curve and each goal")


class CurveEstimates(BaseModel, frozen=True):
    """A cost is in its curve's unit. Curves may differ in that and in security: none is ranked."""

    source: Literal["estimated"] = "estimated"
    attributes: int
    sharing: Sharing
    curves: list[TabledCurve]
    schemes: list[SchemeOnCurves]


def goals_for(family: Family, weights: str | None) -> dict[str, dict[str, float]]:
    """Returns the user's own goal, if there is one, and then the named goals."""
    own = [read_goal(family, weights, "weights")] if weights else []
    if not all(goal.weights and goal.weights.keys() <= set(OPERATIONS) for goal in own):
        raise InputError(
            f"only the times of {join_words(OPERATIONS)} are estimated. Weigh those, as in "
            "keygen=1,decrypt=1000.",
            "weights",
        )
    return {goal.id: goal.weights for goal in own} | GOALS


def on_curves(
    catalog: Catalog,
    curves: Sequence[TabledCurve],
    attributes: int,
    sharing: Sharing,
    weights: str | None,
) -> CurveEstimates:
    schemes = []
    for scheme, text in shipped().items():
        design = check(text)
        goals = goals_for(catalog.families[design.family], weights)
        # One call for all curves, because most of the work is in counting the operations.
        rows = estimate(text, [curve.costs for curve in curves], attributes, sharing, {}).rows
        by_curve = [list(alike) for _, alike in groupby(rows, attrgetter("curve"))]
        best = [
            best_for(design, alike, goal, weighed)
            for alike in by_curve
            for goal, weighed in goals.items()
        ]
        name = design.description.name
        schemes.append(SchemeOnCurves(scheme=scheme, name=name, family=design.family, best=best))
    return CurveEstimates(
        attributes=attributes, sharing=sharing, curves=list(curves), schemes=schemes
    )
