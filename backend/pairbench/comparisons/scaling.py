"""Cost against workload size: a series for each scheme on each curve, and where they cross."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from pairbench.common import group_by, spend
from pairbench.comparisons.captions import caption, gap_sentence, goal_name
from pairbench.comparisons.computed import COMPUTED_SENTENCE, ComputedCell
from pairbench.comparisons.conditions import CommonConditions, Conditions
from pairbench.comparisons.coverage import Declined, GapFinder, GapReport, Missing
from pairbench.comparisons.feature_costs import feature_verdict, with_one_rival
from pairbench.comparisons.meanings import explaining_not
from pairbench.comparisons.pricing import (
    PricedCell,
    Question,
    Result,
    best_for_goal,
    cells_by_scheme,
)
from pairbench.comparisons.staleness import Renewable
from pairbench.model import Catalog, Goal, Summary, WorkloadFields
from pairbench.model.features import Feature, bends, what_it_counts
from pairbench.model.workloads import OPTIONAL
from pairbench.planning.sweeps import Sweep

# A cost is taken for linear if a line misses none of its points by more than this share.
LINEAR_RESIDUAL = 0.1

# Measured sizes in rising order, each with the cell that stands for the scheme there.
_Line = dict[int, PricedCell]
# The series and sizes at which the cheapest point of that size does not win beyond noise.
_Leaders = set[tuple["SeriesName", int]]


class Point(Result, frozen=True):
    size: int
    workload_id: str
    best: bool = Field(description="The cheapest point of this size does not beat it")
    incomplete: bool


class EstimatedPoint(BaseModel, frozen=True):
    """A size that was not measured. It has no interval, and is never ranked."""

    size: int
    source: Literal["estimated"] = "estimated"
    method: Literal["interpolated", "extrapolated"]
    time_ns: int | None = None
    size_bytes: int | None = None
    noisy: bool = Field(False, description="It rests on a noisy figure")


class Fit(BaseModel, frozen=True):
    """cost = intercept + slope * size, in nanoseconds or, if the goal is a size, in bytes."""

    slope: float
    slope_interval: tuple[float, float]
    intercept: float
    worst_residual: float = Field(description="0.1 if the line misses a point by 10 % at most")
    linear: bool = Field(description="If not, the slope means little and nothing is extrapolated")
    noisy: bool = Field(False, description="It rests on a noisy figure")


class SeriesName(BaseModel, frozen=True):
    scheme: str
    name: str
    curve: str


class Series(SeriesName, frozen=True):
    points: list[Point]
    estimates: list[EstimatedPoint]
    fit: Fit | None = Field(description="Null with `by`, or fewer than two measured sizes")
    never_best: bool = Field(False, description="Another curve serves its scheme better throughout")


class Crossover(BaseModel, frozen=True):
    """`before` wins beyond noise at the first size of `between`, and `after` at the second."""

    before: SeriesName
    after: SeriesName
    between: tuple[int, int]
    size: float = Field(description="Without a `method`, the second size of `between`")
    source: Annotated[Literal["estimated"] | SkipJsonSchema[None], OPTIONAL] = None
    method: Annotated[Literal["interpolated"] | SkipJsonSchema[None], OPTIONAL] = Field(
        None, description="Absent with `by`, or if no whole size lies between the two"
    )
    noisy: bool = Field(False, description="It rests on a noisy figure")
    behind_the_lead: bool = Field(False, description="The lead does not pass from one to the other")


class Scaling(Renewable, frozen=True):
    conditions: CommonConditions
    size_field: str = Field(description="The workload field that varies")
    workload: WorkloadFields = Field(description="The workload fields that do not")
    question: Question
    caption: str
    verdict: Annotated[str | None, OPTIONAL] = Field(None, description="Only with `by`")
    sizes: list[int]
    series: list[Series]
    crossovers: list[Crossover]
    missing: list[Missing]
    declined: list[Declined] = Field(description="Those that can be ranked at none of the sizes")
    completing_sweep: Sweep | None


def scale(
    catalog: Catalog,
    by_size: Mapping[int, Conditions],
    shown: Sequence[int],
    fixed: WorkloadFields,
    question: Question,
    measurements: Sequence[Summary],
    computed: Sequence[ComputedCell] = (),
    feature: Feature | None = None,
) -> Scaling:
    """Draws the series. `by_size` has every size that is measured or shown, and fits use all.

    With a `feature`, the sizes are values of its field. Nothing is then fitted or estimated: costs
    jump at the first NOT, and where the authorities' tables end.
    """
    common = CommonConditions(**dict(by_size[shown[0]]))
    common.require(measurements)
    size_of = {conditions.workload_id: size for size, conditions in by_size.items()}
    lines: dict[SeriesName, _Line] = {}
    complete: dict[SeriesName, dict[int, bool]] = {}
    finders = {
        (curve, size): GapFinder(catalog, by_size[size], question.goal, [curve], question.variant)
        for size in shown
        for curve in question.curves
    }
    report = GapReport(
        GapFinder(catalog, by_size[shown[0]], question.goal, question.curves, question.variant)
    )
    workloads = [conditions.read_workload(catalog) for conditions in by_size.values()]
    catalog = explaining_not(catalog, common.family, workloads)
    priced = cells_by_scheme(catalog, common.family, question, measurements, computed)
    if feature:
        priced = with_one_rival(priced, feature, question)
    for scheme, every in report.of_one_meaning(priced, workloads):
        # Other values may be measured at some sizes only, and would put kinks in the line.
        own = [entry for entry in every if entry.cell.parameters == scheme.default_parameters]
        found = group_by(own, lambda each: (each.cell.curve, size_of[each.cell.workload_id]))
        gaps = {key: finder.gaps(scheme, found.get(key, [])) for key, finder in finders.items()}
        report.add(scheme, list(chain(*gaps.values())), has_figures=bool(own))
        for curve in question.curves:
            sizes = sorted(size for on, size in found if on == curve)
            if line := {n: best_for_goal(found[curve, n], question.tolerance) for n in sizes}:
                name = SeriesName(scheme=scheme.id, name=scheme.name, curve=curve)
                lines[name] = line
                complete[name] = {size: not gaps[curve, size] for size in shown}
    repeats = _repeats(lines)
    lines = {name: line for name, line in lines.items() if name not in repeats}
    sizes_in_all = sum(len(line) + len(shown) for line in lines.values())
    spend(sizes_in_all * (20 + len(lines) // 2), "drawing the series")
    leaders = _leaders(lines, question.tolerance)
    leading = {name for name, _ in leaders}
    ever_best = leading | {
        name
        for own in group_by(lines, lambda name: name.scheme).values()
        for name, _ in _leaders({name: lines[name] for name in own}, question.tolerance)
    }
    family = catalog.families[common.family]
    field = feature.field if feature else family.size_field
    varied = f"by number of {what_it_counts(field)}"
    workload = "; ".join(filter(None, [varied, family.describe(fixed)]))
    timed, fields = question.weights(family), [each.workload for each in by_size.values()]

    def fit_of(name: SeriesName) -> Fit | None:
        if feature or len(lines[name]) < 2:
            return None
        bent = bends(catalog.schemes[name.scheme].properties, timed, fields)
        return _fit(lines[name], family.linear, bent)

    verdict = None
    if feature:
        drawn = [{n: entry for n, entry in line.items() if n in shown} for line in lines.values()]
        partly = dict.fromkeys(name.name for name in lines if not all(complete[name].values()))
        gaps_said = gap_sentence([*partly], [each.name for each in report.missing]) if lines else ""
        verdict = feature_verdict(feature, question, drawn) + gaps_said
    any_computed = any(entry.computed for line in lines.values() for entry in line.values())
    return Scaling(
        conditions=common,
        size_field=field,
        workload=fixed,
        question=question,
        caption=caption(catalog, goal_name(question.goal), common, question, workload=workload)
        + (COMPUTED_SENTENCE if any_computed else "")
        + (" Curves that give a scheme the same sizes share one line." if repeats else "")
        + (
            f" Of the schemes without {feature.name}, only the best is shown."
            if feature and not question.schemes
            else ""
        ),
        verdict=verdict,
        sizes=list(shown),
        series=[
            _series(
                name, line, leaders, complete[name], question.goal, fit_of(name), name in ever_best
            )
            for name, line in lines.items()
        ],
        crossovers=[
            crossover
            for one, other in combinations(lines, 2)
            if _alike(one, other) or {one, other} <= leading
            for crossover in _crossovers(one, other, lines, leaders, question.tolerance, feature)
            if shown[0] <= crossover.size <= shown[-1] and shown[0] < crossover.between[1]
            if _alike(one, other) or not crossover.behind_the_lead
        ],
        **report.fields(),
    )


def _repeats(lines: Mapping[SeriesName, _Line]) -> set[SeriesName]:
    """The computed lines that their scheme has on another curve too, measured or listed before."""
    computed = {name for name, line in lines.items() if all(e.computed for e in line.values())}
    alike = group_by(
        sorted(lines, key=computed.__contains__),
        lambda name: (name.scheme, *((size, e.value) for size, e in lines[name].items())),
    )
    return {name for names in alike.values() for name in names[1:] if name in computed}


def _alike(one: SeriesName, other: SeriesName) -> bool:
    """Whether they share a scheme or a curve. Other pairs matter only where the lead changes."""
    return one.scheme == other.scheme or one.curve == other.curve


def _leaders(lines: Mapping[SeriesName, _Line], tolerance: float) -> _Leaders:
    leaders = set()
    for size in set(chain(*lines.values())):
        entries = {name: line[size] for name, line in lines.items() if size in line}
        cheapest = min(entries.values(), key=lambda entry: entry.value)
        leaders |= {(name, size) for name, e in entries.items() if not cheapest.beats(e, tolerance)}
    return leaders


def _series(
    name: SeriesName,
    line: _Line,
    leaders: _Leaders,
    complete: Mapping[int, bool],
    goal: Goal,
    fit: Fit | None,
    ever_best: bool,
) -> Series:
    points = [
        Point(
            **dict(entry.result()),
            size=size,
            workload_id=entry.cell.workload_id,
            best=(name, size) in leaders,
            incomplete=not complete[size],
        )
        for size, entry in line.items()
        if size in complete
    ]
    estimates = [_estimate(line, fit, size, goal) for size in complete if fit and size not in line]
    return Series(
        **dict(name),
        points=points,
        estimates=list(filter(None, estimates)),
        fit=fit,
        never_best=not ever_best,
    )


def _fit(line: _Line, known_linear: bool, known_bent: bool) -> Fit:
    """Fits a line by least squares on relative errors, since noise grows with the cost.

    The slope is a weighted sum of the costs, so its interval follows from theirs as a goal's does.
    """
    values, lows, highs = np.array([(e.value, e.low, e.high) for e in line.values()]).T
    scale = np.maximum(values, 1)
    design = np.vander(np.array(list(line), dtype=float), 2)
    solve = np.linalg.pinv(design / scale[:, None]) / scale
    slope, intercept = solution = solve @ values
    low, high = np.sort(solve[0] * np.array([lows, highs]), axis=0).sum(axis=1)
    worst = round(max(abs(design @ solution - values) / scale), 4)
    # Rounded, so that the last bits of a linear algebra library reach no snapshot's id.
    return Fit(
        slope=round(slope, 2) or 0.0,  # and not -0.0
        slope_interval=(round(low, 2), round(high, 2)),
        intercept=round(intercept, 2),
        worst_residual=worst,
        # A line fits any two points.
        linear=worst <= LINEAR_RESIDUAL and (len(line) > 2 or known_linear) and not known_bent,
        noisy=any(entry.cost().noisy for entry in line.values()),
    )


def _estimate(line: _Line, fit: Fit, size: int, goal: Goal) -> EstimatedPoint | None:
    """Interpolates between measured sizes, or extrapolates along the slope from the nearest.

    A cost that is not linear is taken for a power of the size between its neighbours.
    """
    spend(len(line) // 4, "drawing the series")
    beyond = size - min(max(size, min(line)), max(line))
    sizes, values = list(line), [entry.value for entry in line.values()]
    if fit.linear:
        value = np.interp(size, sizes, values) + fit.slope * beyond
    elif beyond or min(values) <= 0:
        return None
    else:
        value = np.exp(np.interp(np.log(size), np.log(sizes), np.log(values)))
    if value <= 0:
        return None
    above = bisect(sizes, size)
    return EstimatedPoint(
        size=size,
        method="extrapolated" if beyond else "interpolated",
        time_ns=None if goal.size_of else round(value),
        size_bytes=round(value) if goal.size_of else None,
        noisy=fit.noisy if beyond else any(line[sizes[i]].cost().noisy for i in (above - 1, above)),
    )


def _crossovers(
    one: SeriesName,
    other: SeriesName,
    lines: Mapping[SeriesName, _Line],
    leaders: _Leaders,
    tolerance: float,
    feature: Feature | None,
) -> Iterator[Crossover]:
    """Finds where the winner changes, among the sizes measured for both.

    A tie decides nothing. Two that share the lead with a third are shown as tied, so they are too.
    """
    sizes = sorted(lines[one].keys() & lines[other].keys())
    winners = [
        (size, winner)
        for size in sizes
        for winner, loser in ((one, other), (other, one))
        if lines[winner][size].beats(lines[loser][size], tolerance) and (loser, size) not in leaders
    ]
    for (start, before), (end, after) in pairwise(winners):
        if before != after:
            lead = {n: lines[after][n].value - lines[before][n].value for n in sizes}
            a, b = next((a, b) for a, b in pairwise(sizes) if a >= start and lead[b] <= 0)
            evidence = (lines[name][n] for name in (one, other) for n in (start, a, b, end))
            estimated = not feature and end - start > 1
            yield Crossover(
                before=before,
                after=after,
                between=(start, end),
                size=round(a + (b - a) * lead[a] / (lead[a] - lead[b]), 1) if estimated else end,
                source="estimated" if estimated else None,
                method="interpolated" if estimated else None,
                noisy=any(entry.cost().noisy for entry in evidence),
                behind_the_lead=not {(before, start), (after, end)} <= leaders,
            )
