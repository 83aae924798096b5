"""The number of users from which a scheme costs less than ElGamal on the same curve."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.common import join_words
from pairbench.comparisons.captions import caption
from pairbench.comparisons.conditions import CommonConditions
from pairbench.comparisons.pricing import PricedCell
from pairbench.comparisons.scaling import Point, Scaling, Series, SeriesName
from pairbench.comparisons.staleness import Renewable, mark_stale
from pairbench.families.broadcast.family import BROADCAST
from pairbench.model import Catalog, Goal
from pairbench.planning.gaps import at_effort, cells_of, covering_sweep, highest, merge_sweeps
from pairbench.planning.sweeps import Sweep

BASELINE = "elgamal"


class BreakEven(BaseModel, frozen=True):
    sizes: list[int] = Field(description="Those measured for both the scheme and the baseline")
    ahead_from: int | None = Field(
        description="The first of them from which on the scheme always wins beyond noise"
    )
    tied_at: list[int] = Field(description="Those of them at which neither wins beyond noise")
    finding: str
    estimate: int | None = Field(
        description="Where the costs cross, between a size that it loses and one that it wins"
    )
    method: Literal["interpolated"] | None
    incomplete: bool
    noisy: bool


class BreakEvenLine(SeriesName, frozen=True):
    by_goal: dict[str, BreakEven] = Field(description="Without those that share no size")
    notes: list[str] = Field(description="Its scheme's caveat")


class BreakEvens(Renewable, frozen=True):
    conditions: CommonConditions
    caption: str
    goals: list[Goal]
    lines: list[BreakEvenLine]
    completing_sweeps: list[Sweep]


def _finding(sizes: list[int], wins: list[int], start: int | None) -> str:
    if start is None:
        if wins:
            return f"only at {join_words([f'{size:,}' for size in wins])}"
        span = f"{sizes[0]:,} to {sizes[-1]:,}"
        return f"not from {span}" if sizes[1:] else f"not at {sizes[0]:,}"
    if start == sizes[0]:
        return f"already at {start:,}"
    return f"between {sizes[sizes.index(start) - 1]:,} and {start:,}"


def _compare(catalog: Catalog, scaling: Scaling, own: Series, base: Series) -> BreakEven | None:
    question = scaling.question

    def entry(point: Point) -> PricedCell:
        bounds = point.interval_ns or (point.value, point.value)
        return PricedCell(
            catalog.schemes[point.scheme], question.goal, {}, [], point.value, *bounds
        )

    def beats(one: Point, other: Point) -> bool:
        return entry(one).beats(entry(other), question.tolerance)

    pairs = {a.size: (a, b) for a in own.points for b in base.points if a.size == b.size}
    if not (sizes := sorted(pairs)):
        return None
    wins = [n for n in sizes if beats(*pairs[n])]
    losses = [n for n in sizes if beats(*reversed(pairs[n]))]
    start = min(takewhile(wins.__contains__, reversed(sizes)), default=None)
    before = max((n for n in sizes if start and n < start), default=None)
    estimate = None
    # After a tie, the costs crossed at no known size, if they crossed at all.
    if start and before and before in losses and start - before > 1:
        behind, ahead = (pairs[n][0].value - pairs[n][1].value for n in (before, start))
        crossing = before + (start - before) * behind / (behind - ahead)
        estimate = min(max(round(float(f"{crossing:.2g}")), before), start)
    points = [point for pair in pairs.values() for point in pair]
    return BreakEven(
        sizes=sizes,
        ahead_from=start,
        tied_at=[n for n in sizes if n not in wins and n not in losses],
        finding=_finding(sizes, wins, start),
        estimate=estimate,
        method="interpolated" if estimate else None,
        incomplete=any(point.incomplete for point in points),
        noisy=any(point.noisy for point in points),
    )


def break_even(catalog: Catalog, scalings: Sequence[Scaling]) -> BreakEvens:
    """Finds each scheme's break-even sizes in scalings that differ only in their goals."""
    lines: dict[SeriesName, dict[str, BreakEven]] = {}
    for scaling in scalings:
        baselines = {each.curve: each for each in scaling.series if each.scheme == BASELINE}
        for own in scaling.series:
            base = baselines.get(own.curve)
            if base and base is not own and (found := _compare(catalog, scaling, own, base)):
                name = SeriesName(scheme=own.scheme, name=own.name, curve=own.curve)
                lines.setdefault(name, {})[scaling.question.goal.id] = found
    first = scalings[0]
    subject = f"users from which a scheme beats {catalog.schemes[BASELINE].name} beyond noise,"
    workload = BROADCAST.describe(first.workload)
    answer = BreakEvens(
        conditions=first.conditions,
        caption=caption(catalog, subject, first.conditions, first.question, workload=workload),
        goals=[scaling.question.goal for scaling in scalings],
        lines=[
            BreakEvenLine(**dict(name), by_goal=found, notes=[caveat] if caveat else [])
            for name, found in lines.items()
            for caveat in [catalog.schemes[name.scheme].caveat]
        ],
        completing_sweeps=merge_sweeps(scaling.completing_sweep for scaling in scalings),
    )
    renewal = next((each.renewal for each in scalings if each.stale), first.renewal)
    sweep = covering_sweep(cell for each in scalings for cell in cells_of(each.renewing_sweep))
    effort = highest(each.renewing_sweep.effort for each in scalings if each.renewing_sweep)
    return mark_stale(
        answer, renewal.model_copy(update={"renewing_sweep": at_effort(sweep, effort)})
    )
