"""Ranks the schemes that fit an application, and says what keeps each other one out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, Field

from pairbench.common import join_words
from pairbench.comparisons.captions import (
    describe_increase,
    format_cost,
    gap_sentence,
    goal_name,
    name_schemes,
    variant_sentence,
)
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import GapFinder
from pairbench.comparisons.leaderboard import Row, rank, winners_caveats
from pairbench.comparisons.pricing import (
    Cost,
    PricedCell,
    Question,
    Result,
    best_for_goal,
    cells_by_scheme,
    placements_tried,
)
from pairbench.comparisons.staleness import Renewable, whose_figures
from pairbench.families.broadcast.advisor.limits import Limit, LimitCheck, check_limits
from pairbench.model import Catalog, Goal, Scheme, Summary
from pairbench.planning.gaps import covering_sweep, merge_sweeps
from pairbench.planning.sweeps import Sweep

Standing = Literal["too close to call", "not measured", "ruled out", "declined"]


class Application(BaseModel, frozen=True):
    limits: list[Limit]
    tracing: bool = False
    adaptive: bool = False

    def lacks(self, scheme: Scheme) -> list[str]:
        """A sentence for each property that the scheme needs and has not."""
        own, model = scheme.properties, scheme.properties.security_model
        stated = f": its model is {model}" if model else ""
        faults = {
            "It has no tracing algorithm.": self.tracing and not own.tracing,
            f"It is not shown to be adaptively secure{stated}.": (
                self.adaptive and model != "adaptive"
            ),
        }
        return [sentence for sentence, found in faults.items() if found]

    def sentence(self) -> str:
        needs = [f"{x.name.lower()} at most {x.text}" for x in self.limits if x.most]
        needs += compress(["tracing", "adaptive security"], [self.tracing, self.adaptive])
        return f"Required: {join_words(needs)}." if needs else "No limit is set."


class Fitting(Row, frozen=True):
    """A scheme's best cell among those that meet every limit beyond noise."""

    figures: dict[str, Cost] = Field(description="By the parameter of each limit, set or not")


class Unranked(BaseModel, frozen=True):
    scheme: str
    name: str
    standing: Standing
    reasons: list[str]
    limits: list[str] = Field([], description="The parameters of those that keep it out")
    nearest: Result | None = Field(None, description="The cell that comes nearest to fitting")
    noisy: bool = Field(False, description="A figure in its reasons is")
    incomplete: bool = Field(False, description="A cell that is not measured might fit")
    completing_sweep: Sweep | None = None


class Advice(Renewable, frozen=True):
    conditions: Conditions
    question: Question
    application: Application
    caption: str
    verdict: str
    rows: list[Fitting]
    others: list[Unranked]
    completing_sweeps: list[Sweep]


class _Judged(NamedTuple):
    entry: PricedCell
    # The limits that it does not meet beyond noise.
    faults: list[LimitCheck]

    @property
    def broken(self) -> list[LimitCheck]:
        return [fault for fault in self.faults if fault.outcome == "broken"]

    @property
    def distance(self) -> tuple[int, float]:
        return len(self.broken), max((fault.ratio for fault in self.broken), default=0)


@dataclass(frozen=True)
class _Candidate:
    """One scheme and its measured cells, cheapest first."""

    finder: GapFinder
    question: Question
    scheme: Scheme
    cells: list[_Judged]

    @property
    def fitting(self) -> list[PricedCell]:
        return [cell.entry for cell in self.cells if not cell.faults]

    @property
    def always_broken(self) -> list[Limit]:
        broken = [[fault.limit for fault in cell.broken] for cell in self.cells]
        return [limit for limit in broken[0] if all(limit in own for own in broken)]

    def completing_sweep(self) -> Sweep | None:
        """The least that must be measured to settle its place."""
        entries = [cell.entry for cell in self.cells]
        if not entries or best_for_goal(entries, self.question.tolerance) in self.fitting:
            # The limits took nothing from it, so it needs what a leaderboard's row needs.
            return covering_sweep(self.finder.gaps(self.scheme, entries))
        # It is out for good once the variant named for a limit that all cells break does so too.
        goals: list[Goal | None] = [limit.goal for limit in self.always_broken]
        finders = (replace(self.finder, goal=goal) for goal in goals or [None])
        gaps = [finder.gaps_in_parameters(self.scheme, entries) for finder in finders]
        return covering_sweep(gaps[0]) if all(gaps) else None

    def unranked(self) -> Unranked:
        scheme, gap = self.scheme, self.completing_sweep()
        if not self.cells:
            reason = None if gap else self.finder.why_declined(scheme)
            return Unranked(
                scheme=scheme.id,
                name=scheme.name,
                standing="declined" if reason else "not measured",
                reasons=[reason or "It has no figures under these conditions."],
                completing_sweep=gap,
            )
        nearest = min(self.cells, key=lambda cell: cell.distance)
        faults = nearest.broken or nearest.faults
        reasons = [
            fault.sentence() + (" That figure is noisy." if fault.figure.noisy else "")
            for fault in faults
        ]
        if nearest.broken and not self.always_broken:
            reasons.append("It meets each limit somewhere, but no one cell meets them all.")
        return Unranked(
            scheme=scheme.id,
            name=scheme.name,
            standing="ruled out" if nearest.broken else "too close to call",
            reasons=reasons,
            limits=[fault.limit.parameter for fault in faults],
            nearest=nearest.entry.result(),
            noisy=any(fault.figure.noisy for fault in faults),
            incomplete=gap is not None,
            completing_sweep=gap,
        )


def advise(
    catalog: Catalog,
    conditions: Conditions,
    question: Question,
    application: Application,
    measurements: Sequence[Summary],
) -> Advice:
    """Ranks the schemes that fit, and explains the others. `measurements` are as `rank` takes."""
    conditions.require(measurements)
    fits: dict[str, _Candidate] = {}
    others = []
    finder = GapFinder(catalog, conditions, question.goal, question.curves, question.variant)
    for scheme, entries in cells_by_scheme(catalog, conditions.family, question, measurements):
        checks = (
            check_limits(e.operations, application.limits, question.tolerance) for e in entries
        )
        cells = [
            _Judged(entry, [each for each in own if each.outcome != "met"])
            for entry, own in zip(entries, checks, strict=True)
        ]
        candidate = _Candidate(finder, question, scheme, cells)
        if lacks := application.lacks(scheme):
            others.append(
                Unranked(scheme=scheme.id, name=scheme.name, standing="ruled out", reasons=lacks)
            )
        elif candidate.fitting:
            fits[scheme.id] = candidate
        else:
            others.append(candidate.unranked())
    others.sort(key=lambda other: get_args(Standing).index(other.standing))
    fitting = [m for fit in fits.values() for e in fit.fitting for m in e.operations.values()]
    board = rank(catalog, conditions, question, fitting)
    rows = [_row(row, fits[row.scheme], application) for row in board.rows]
    return Advice(
        conditions=conditions,
        question=question,
        application=application,
        caption=f"{board.caption} {application.sentence()}",
        verdict=_verdict(question, rows, others)
        + winners_caveats(conditions, rows)
        + variant_sentence(catalog.families[conditions.family], question),
        rows=rows,
        others=others,
        completing_sweeps=merge_sweeps(
            [*(row.completing_sweep for row in rows), *(o.completing_sweep for o in others)]
        ),
    )


def _row(row: Row, candidate: _Candidate, application: Application) -> Fitting:
    """The ranking saw only the cells that fit, so it cannot tell what was tried."""
    entries, gap = [cell.entry for cell in candidate.cells], candidate.completing_sweep()
    cell = next(entry.operations for entry in entries if entry.cell.cell == row.cell)
    tried = placements_tried(entries)
    whole = {"placements_tried": tried, "incomplete": gap is not None, "completing_sweep": gap}
    figures = {limit.parameter: limit.figure(cell) for limit in application.limits}
    return Fitting(**(dict(row) | whole), figures=figures)


def _verdict(question: Question, rows: list[Fitting], others: list[Unranked]) -> str:
    def named(standing: Standing) -> list[str]:
        return [other.name for other in others if other.standing == standing]

    close, missing = named("too close to call"), named("not measured")
    winners, goal = [row.name for row in rows if row.rank == 1], goal_name(question.goal)
    if not rows and missing and not any(other.nearest for other in others):
        return "No scheme that could fit has been measured under these conditions."
    if not rows:
        claim = "No scheme is sure to fit" if close else "No scheme fits"
    elif len(rows) == 1:
        claim = f"Only {winners[0]} fits, at {format_cost(rows[0])} for {goal}"
    else:
        about = "about " if len(winners) > 1 and not question.goal.size_of else ""
        wins = f"{join_words(winners)} {'tie for' if winners[1:] else 'has'} the {goal}"
        claim = f"Of the {len(rows)} that fit, {wins}, at {about}{format_cost(rows[0])}"
    if rows:
        claim += whose_figures(rows[0].source)
    if (following := next((row for row in rows if row.rank > 1), None)) and following.increase:
        gap = describe_increase(question.goal, following.increase)
        claim += f". Next is {following.name}, {gap}"
    incomplete = [row.name for row in rows if row.incomplete]
    incomplete += [other.name for other in others if other.incomplete]
    doubt = (
        f" {name_schemes(close)} {'are' if close[1:] else 'is'} too close to call." if close else ""
    )
    return f"{claim}.{gap_sentence(incomplete, missing)}{doubt}"
