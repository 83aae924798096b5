"""Ranks the schemes that fit an application, and says what keeps each other one out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, Field

from pairbench.advisor.gaps import combine, goal_for, with_every_parameter
from pairbench.advisor.limits import Check, Limit, check
from pairbench.catalog import Catalog, Scheme
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.entries import (
    Cost,
    Entry,
    Question,
    Result,
    best_for_goal,
    entries_by_scheme,
)
from pairbench.fairness.gaps import completing_sweep, why_declined
from pairbench.fairness.leaderboard import Row, rank
from pairbench.fairness.staleness import Renewable
from pairbench.fairness.wording import amount, caveat, goal_name, listed
from pairbench.results import Summary
from pairbench.sweep import Sweep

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
        needs += ["tracing"] * self.tracing + ["adaptive security"] * self.adaptive
        return f"Required: {listed(needs)}." if needs else "No limit is set."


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
    entry: Entry
    # The limits that it does not meet beyond noise.
    faults: list[Check]

    @property
    def broken(self) -> list[Check]:
        return [fault for fault in self.faults if fault.outcome == "broken"]

    @property
    def distance(self) -> tuple[int, float]:
        return len(self.broken), max((fault.ratio for fault in self.broken), default=0)


@dataclass(frozen=True)
class _Candidate:
    """One scheme and its measured cells, cheapest first."""

    catalog: Catalog
    conditions: Conditions
    question: Question
    scheme: Scheme
    cells: list[_Judged]

    @property
    def fitting(self) -> list[Entry]:
        return [cell.entry for cell in self.cells if not cell.faults]

    @property
    def always_broken(self) -> list[Limit]:
        broken = [[fault.limit for fault in cell.broken] for cell in self.cells]
        return [limit for limit in broken[0] if all(limit in own for own in broken)]

    def gap(self) -> Sweep | None:
        """The least that settles its place."""
        goal, curves = self.question.goal, self.question.curves
        entries = [cell.entry for cell in self.cells]
        here = self.catalog, self.scheme, entries, self.conditions
        if not entries or best_for_goal(entries, self.question.tolerance) in self.fitting:
            # The limits took nothing from it, so it needs what a leaderboard's row needs.
            return completing_sweep(*here, goal, curves)
        if limits := self.always_broken:
            # It is out for good once the variant named for one such limit breaks it too.
            family = self.catalog.families[self.scheme.family]
            gaps = [with_every_parameter(*here, goal_for(family, x), curves) for x in limits]
            return gaps[0] if all(gaps) else None
        return with_every_parameter(*here, None, curves)

    def unranked(self) -> Unranked:
        scheme, gap = self.scheme, self.gap()
        if not self.cells:
            asked = self.conditions, self.question.goal, self.question.curves
            reason = None if gap else why_declined(self.catalog, scheme, *asked)
            return Unranked(
                scheme=scheme.id,
                name=scheme.name,
                standing="declined" if reason else "not measured",
                reasons=[reason or "It has no figures under these conditions."],
                completing_sweep=gap,
            )
        nearest = min(self.cells, key=lambda cell: cell.distance)
        faults = nearest.broken or nearest.faults
        reasons = [fault.sentence() for fault in faults]
        if nearest.broken and not self.always_broken:
            reasons.append("It meets each limit somewhere, but no one cell meets them all.")
        return Unranked(
            scheme=scheme.id,
            name=scheme.name,
            standing="ruled out" if nearest.broken else "too close to call",
            reasons=reasons,
            limits=[fault.limit.parameter for fault in faults],
            nearest=nearest.entry.result(),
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
    """`measurements` come oldest first, and must all have been made under `conditions`."""
    conditions.require(measurements)
    fits: dict[str, _Candidate] = {}
    others = []
    for scheme, entries in entries_by_scheme(catalog, conditions.family, question, measurements):
        checks = (check(e.operations, application.limits, question.tolerance) for e in entries)
        cells = [
            _Judged(entry, [each for each in own if each.outcome != "met"])
            for entry, own in zip(entries, checks, strict=True)
        ]
        candidate = _Candidate(catalog, conditions, question, scheme, cells)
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
        verdict=_verdict(question, rows, others),
        rows=rows,
        others=others,
        completing_sweeps=combine(
            [*(row.completing_sweep for row in rows), *(o.completing_sweep for o in others)]
        ),
    )


def _row(row: Row, candidate: _Candidate, application: Application) -> Fitting:
    """The ranking saw only the cells that fit, so it cannot tell what was tried."""
    entries, gap = [cell.entry for cell in candidate.cells], candidate.gap()
    cell = next(entry.operations for entry in entries if entry.cell.cell == row.cell)
    tried = len({frozenset(entry.cell.placement.items()) for entry in entries})
    whole = {"placements_tried": tried, "incomplete": gap is not None, "completing_sweep": gap}
    figures = {limit.parameter: limit.figure(cell) for limit in application.limits}
    return Fitting(**(dict(row) | whole), figures=figures)


def _some(names: list[str]) -> list[str]:
    """A verdict is a headline, so it counts a long list."""
    return names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"]


def _verdict(question: Question, rows: list[Fitting], others: list[Unranked]) -> str:
    def named(standing: Standing) -> list[str]:
        return _some([other.name for other in others if other.standing == standing])

    close, missing = named("too close to call"), named("not measured")
    winners, goal = [row.name for row in rows if row.rank == 1], goal_name(question.goal)
    if not rows and missing and not any(other.nearest for other in others):
        return "No scheme that could fit has been measured under these conditions."
    if not rows:
        claim = "No scheme is sure to fit" if close else "No scheme fits"
    elif len(rows) == 1:
        claim = f"Only {winners[0]} fits, at {amount(rows[0])} for {goal}"
    else:
        about = "about " * (len(winners) > 1 and not question.goal.size_of)
        wins = f"{listed(winners)} {'tie for' if winners[1:] else 'has'} the {goal}"
        claim = f"Of the {len(rows)} that fit, {wins}, at {about}{amount(rows[0])}"
    incomplete = [row.name for row in rows if row.incomplete]
    incomplete += [other.name for other in others if other.incomplete]
    doubt = f" {listed(close)} {'are' if close[1:] else 'is'} too close to call." if close else ""
    return f"{claim}{caveat(_some(incomplete), missing)}.{doubt}"
