"""The Pareto front of every measured placement and curve over two goals."""

from collections.abc import Sequence

from pydantic import Field

from pairbench.catalog import Catalog, Goal
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.entries import CellName, Cost, Entry, Question, entries_by_scheme
from pairbench.fairness.gaps import Declined, Missing, completing_sweep, merge, why_declined
from pairbench.fairness.staleness import Renewable
from pairbench.fairness.wording import caption, goal_name
from pairbench.metering import spend
from pairbench.results import Summary
from pairbench.sweep import Sweep
from pairbench.workloads import describe_workload

_Pair = tuple[Entry, Entry]


class TradeOff(CellName, frozen=True):
    x: Cost
    y: Cost
    on_front: bool
    incomplete: bool = Field(description="Its scheme has a placement that is not measured")


class TradeOffs(Renewable, frozen=True):
    """`points` come in the order of `x`, which is also the goal of `question`."""

    conditions: Conditions
    question: Question
    x: Goal
    y: Goal
    caption: str
    points: list[TradeOff]
    missing: list[Missing]
    declined: list[Declined]
    completing_sweep: Sweep | None


def _dominates(one: _Pair, other: _Pair, tolerance: float) -> bool:
    """Better beyond noise on one axis, and within the tolerance or better on both."""
    axes = list(zip(one, other, strict=True))
    return any(a.beats(b, tolerance) for a, b in axes) and all(
        a.value <= b.value or a.value < b.value + b.slack(tolerance) for a, b in axes
    )


def trade_off(
    catalog: Catalog,
    conditions: Conditions,
    question: Question,
    y: Goal,
    measurements: Sequence[Summary],
) -> TradeOffs:
    conditions.require(measurements)
    along_x, along_y = (
        entries_by_scheme(catalog, conditions.family, asked, measurements)
        for asked in (question, question.model_copy(update={"goal": y}))
    )
    ys = {entry.cell.cell: entry for _, own in along_y for entry in own}
    # It reads the operations of both axes, and has no variant, so it needs every placement.
    both = y.model_copy(update={"weights": question.goal.weights | y.weights, "variant": None})
    pairs: list[_Pair] = []
    missing, declined, sweeps = [], [], {}
    for scheme, entries in along_x:
        own = [entry for entry in entries if entry.cell.cell in ys]
        pairs += [(entry, ys[entry.cell.cell]) for entry in own]
        asked = conditions, both, question.curves
        sweep = sweeps[scheme.id] = completing_sweep(catalog, scheme, own, *asked)
        if sweep and not own:
            missing.append(Missing.of(scheme, sweep))
        elif not own and (reason := why_declined(catalog, scheme, *asked)):
            declined.append(Declined.of(scheme, reason))
    spend(len(pairs) ** 2 // 4, "finding the Pareto front")
    points = [
        TradeOff(
            **dict(pair[0].cell_name()),
            x=pair[0].cost(),
            y=pair[1].cost(),
            on_front=not any(_dominates(other, pair, question.tolerance) for other in pairs),
            incomplete=sweeps[pair[0].scheme.id] is not None,
        )
        for pair in sorted(pairs, key=lambda pair: (pair[0].value, pair[1].value))
    ]
    subject = f"{goal_name(question.goal)} against {goal_name(y)}"
    return TradeOffs(
        conditions=conditions,
        question=question,
        x=question.goal,
        y=y,
        caption=caption(
            catalog,
            subject,
            conditions,
            question.model_copy(update={"goal": both}),
            describe_workload(conditions.workload),
        ),
        points=points,
        missing=missing,
        declined=declined,
        completing_sweep=merge(sweeps.values()),
    )
