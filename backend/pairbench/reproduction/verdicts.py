"""A verdict on each claim, with its evidence."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from pydantic import BaseModel, Field

from pairbench.common import join_words
from pairbench.comparisons.staleness import whose_figures
from pairbench.model import Arithmetic, Catalog, EffortName
from pairbench.model.published import Credit
from pairbench.planning.sweeps import Sweep
from pairbench.reproduction.claims import Check, Claim, MeasuredRatio, Paper, Verdict, overall
from pairbench.reproduction.measured import FigureOrigin, MeasuredFigures, OurFigure

UNSETTLED = "The interval lies partly inside what is expected. More rounds may settle it."
UNEXPLAINED = "No known difference from the paper explains this. It may be the machine."


class Finding(BaseModel, frozen=True):
    """A check under one arithmetic. `ratio` is `above` over `below`."""

    verdict: Verdict
    ratio: float | None = None
    interval: tuple[float, float] | None = Field(
        default=None, description="From the opposite ends of the two figures' 95 % intervals"
    )
    above: OurFigure | None = None
    below: OurFigure | None = None
    noisy: bool = Field(default=False, description="One of the two figures is")
    explanations: list[str] = []


class JudgedCheck(BaseModel, frozen=True):
    label: str
    published: float | None = Field(description="The ratio of the figures as published")
    expected: str
    ours: Finding = Field(description="Under the paper's `arithmetic`")
    tuned: Finding

    def findings(self, arithmetic: Arithmetic) -> dict[Arithmetic, Finding]:
        return {arithmetic: self.ours, "tuned": self.tuned}


class Departure(BaseModel, frozen=True):
    """Why some checks do not hold, are too close to call, or are not comparable."""

    arithmetic: list[Arithmetic]
    checks: list[str]
    text: str


class JudgedClaim(BaseModel, frozen=True):
    id: str
    statement: str
    source: str
    scope: str | None
    verdict: Verdict
    tuned_verdict: Verdict
    checks: list[JudgedCheck]
    departures: list[Departure]
    completing_sweeps: list[Sweep]
    settling_sweeps: list[Sweep] = Field(description="They add rounds where those may decide it")


class JudgedPaper(BaseModel, frozen=True):
    id: str
    name: str
    credit: Credit
    arithmetic: Arithmetic
    scope: str
    caveats: list[str] = Field(description="Those of the schemes in its claims")
    claims: list[JudgedClaim]
    completing_sweeps: list[Sweep]


class Reproduction(FigureOrigin, frozen=True):
    summary: str
    noisy: bool = Field(description="A figure that a verdict rests on is flagged as noisy")
    papers: list[JudgedPaper]
    completing_sweeps: list[Sweep] = Field(description="They measure just what the claims lack")
    renewing_sweeps: list[Sweep] = Field([], description="If it is stale: they measure it anew")


def _judge_check(check: Check, arithmetic: Arithmetic, measured: MeasuredFigures) -> Finding:
    above, below = (measured.figure(side, arithmetic) for side in (check.above, check.below))
    if not (above and below and below.interval[0]):
        return Finding(verdict="not measured", above=above, below=below)
    ratio = MeasuredRatio(
        above.value / below.value,
        above.interval[0] / below.interval[1],
        above.interval[1] / below.interval[0],
    )
    tolerance = 0 if check.above.size else measured.tolerance
    verdict = check.expected.verdict(ratio, tolerance)
    side = check.expected.departure(ratio.value, tolerance)
    acting = [cause for cause in check.causes if cause.arithmetic in (None, arithmetic)]
    if any(cause.side == "incomparable" for cause in acting):
        verdict = "not comparable"
    sides = {side, "incomparable", "tie" if verdict == "too close to call" else None}
    causes = [cause.text for cause in acting if cause.side in sides]
    fallback = UNEXPLAINED if verdict == "does not hold" else UNSETTLED
    return Finding(
        verdict=verdict,
        ratio=ratio.value,
        interval=(ratio.low, ratio.high),
        above=above,
        below=below,
        noisy=above.noisy or below.noisy,
        explanations=[] if verdict == "holds" else causes or [fallback],
    )


def _departures(checks: Sequence[JudgedCheck], arithmetic: Arithmetic) -> list[Departure]:
    """Lists each explanation once, with all the checks that it explains."""
    explained: dict[tuple[Arithmetic, str], list[str]] = {}
    for check in checks:
        for under, finding in check.findings(arithmetic).items():
            for text in finding.explanations:
                explained.setdefault((under, text), []).append(check.label)
    alike: dict[tuple[str, ...], list[Arithmetic]] = {}
    for (under, text), labels in sorted(explained.items()):
        alike.setdefault((text, *labels), []).append(under)
    return [
        Departure(arithmetic=under, checks=labels, text=text)
        for (text, *labels), under in alike.items()
    ]


def _judge_claim(
    paper: Paper, claim: Claim, measured: MeasuredFigures, effort: EffortName
) -> JudgedClaim:
    checks = [
        JudgedCheck(
            label=check.label,
            published=check.published,
            expected=str(check.expected),
            ours=_judge_check(check, paper.arithmetic, measured),
            tuned=_judge_check(check, "tuned", measured),
        )
        for check in claim.checks
    ]
    unsettled = [
        cell
        for check, judged in zip(claim.checks, checks, strict=True)
        for arithmetic, finding in judged.findings(paper.arithmetic).items()
        if UNSETTLED in finding.explanations
        for cell in check.cells(arithmetic)
    ]
    return JudgedClaim(
        id=claim.id,
        statement=claim.statement,
        source=claim.source,
        scope=claim.scope,
        verdict=overall(check.ours.verdict for check in checks),
        tuned_verdict=overall(check.tuned.verdict for check in checks),
        checks=checks,
        departures=_departures(checks, paper.arithmetic),
        completing_sweeps=measured.completing_sweeps(paper.cells(claim), effort),
        settling_sweeps=measured.sweeps_adding_to(unsettled),
    )


_PLURALS: dict[Verdict, tuple[str, str]] = {
    "holds": ("holds", "hold"),
    "does not hold": ("does not hold", "do not hold"),
    "too close to call": ("is too close to call", "are too close to call"),
    "not comparable": ("is not comparable", "are not comparable"),
    "not measured": ("is not measured", "are not measured"),
}


def _tally(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdicts)
    return join_words(
        [f"{counts[v]} {_PLURALS[v][counts[v] > 1]}" for v in get_args(Verdict) if counts[v]]
    )


def _summary(claims: Sequence[JudgedClaim], source: str) -> str:
    own, tuned = [c.verdict for c in claims], [c.tuned_verdict for c in claims]
    if {*own, *tuned} == {"not measured"}:
        return "No claim has been measured yet."
    count = f"{len(claims)} claim{'s' if len(claims) > 1 else ''}"
    claim = f"Of {count}, {_tally(own)}{whose_figures(source)}"
    return f"{claim}. With our tuned arithmetic, {_tally(tuned)}."


def _caveats(paper: Paper, catalog: Catalog) -> list[str]:
    named = {cell.scheme for cell in paper.claim_cells()}
    return [f"{s.name}: {s.caveat}" for s in catalog.schemes.values() if s.id in named and s.caveat]


def judge(papers: Sequence[Paper], measured: MeasuredFigures, effort: EffortName) -> Reproduction:
    """Judges every claim of the papers. `effort` is that of the sweeps that the answer offers."""
    judged = [
        JudgedPaper(
            id=paper.id,
            name=paper.name,
            credit=paper.credit,
            arithmetic=paper.arithmetic,
            scope=paper.scope,
            caveats=_caveats(paper, measured.finder.catalog),
            claims=[_judge_claim(paper, claim, measured, effort) for claim in paper.claims],
            completing_sweeps=measured.completing_sweeps(paper.claim_cells(), effort),
        )
        for paper in papers
    ]
    claims = [claim for paper in judged for claim in paper.claims]
    findings = [f for claim in claims for c in claim.checks for f in (c.ours, c.tuned)]
    every_cell = [cell for paper in papers for cell in paper.claim_cells()]
    return Reproduction(
        **dict(measured.origin),
        summary=_summary(claims, measured.origin.source),
        noisy=any(finding.noisy for finding in findings),
        papers=judged,
        completing_sweeps=measured.completing_sweeps(every_cell, effort),
        renewing_sweeps=measured.renewing_sweeps(every_cell, effort),
    )
