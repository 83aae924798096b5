"""Estimates every shipped description on the curves of a user's cost table."""

from itertools import groupby
from operator import attrgetter
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.common import InputError, join_words
from pairbench.comparisons.goals import read_goal
from pairbench.model import Catalog, Family, Sharing
from pairbench.planning.cost_tables import CostTable, TabledCurve, TableReading

from .design import check
from .estimates import GOALS, OPERATIONS, estimate
from .models import BestPlacement
from .planning import shipped
from .ranking import best_for
from .recommendation import recommend


class SchemeOnCurves(BaseModel, frozen=True):
    scheme: str
    name: str
    family: str
    best: list[BestPlacement] = Field(description="For each curve and each goal")
    caveat: str | None


class CurveEstimates(BaseModel, frozen=True):
    """A cost is in its curve's unit. Curves may differ in that and in security: none is ranked."""

    source: Literal["estimated"] = "estimated"
    attributes: int
    sharing: Sharing
    text: str = Field(description="The table, for the `cost_table` of an estimate")
    reading: TableReading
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
    table: CostTable,
    attributes: int,
    sharing: Sharing,
    weights: str | None,
) -> CurveEstimates:
    schemes, costs = [], [curve.costs for curve in table.curves]
    for scheme, text in shipped().items():
        design = check(text)
        goals = goals_for(catalog.families[design.family], weights)
        # One call for all curves, because most of the work is in counting the operations.
        rows = estimate(text, costs, attributes, sharing, {}).rows
        by_curve = [list(alike) for _, alike in groupby(rows, attrgetter("curve"))]
        best = [
            best_for(design, alike, goal, weighed)
            for alike in by_curve
            for goal, weighed in goals.items()
        ]
        name, caveat = design.description.name, recommend(text, catalog, best).caveat
        schemes.append(
            SchemeOnCurves(scheme=scheme, name=name, family=design.family, best=best, caveat=caveat)
        )
    return CurveEstimates(attributes=attributes, sharing=sharing, schemes=schemes, **dict(table))
