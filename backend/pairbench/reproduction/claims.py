"""Claims as checks on ratios. A ratio has no unit, so ours can be set against a paper's."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pairbench.common.numbers import format_figure
from pairbench.model import Arithmetic
from pairbench.model.published import Credit
from pairbench.planning.gaps import NamedCell
from pairbench.reproduction.figures import FigureSum, PrintedTable

Verdict = Literal["holds", "does not hold", "too close to call", "not comparable", "not measured"]
Direction = Literal["low", "high"]

# "About" means within this share.
ABOUT = 0.25
# One counterexample decides a claim, whatever else is known.
_PRECEDENCE: tuple[Verdict, ...] = (
    "does not hold",
    "not measured",
    "too close to call",
    "not comparable",
    "holds",
)


class MeasuredRatio(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Between:
    least: float
    most: float = math.inf

    def __str__(self) -> str:
        if self.most == math.inf:
            return f"at least {self.least:g}"
        return f"{format_figure(self.least)} to {format_figure(self.most)}"

    def verdict(self, ratio: MeasuredRatio, tolerance: float) -> Verdict:
        if self.least <= ratio.low and ratio.high <= self.most:
            return "holds"
        outside = ratio.high < self.least or ratio.low > self.most
        return "does not hold" if outside else "too close to call"

    def departure(self, ratio: float, tolerance: float) -> Direction | None:
        return "low" if ratio < self.least else "high" if ratio > self.most else None


@dataclass(frozen=True)
class Costlier:
    """Expects a ratio above 1 beyond noise, as a leaderboard ranks. Sizes have no tolerance."""

    def __str__(self) -> str:
        return "above 1"

    def verdict(self, ratio: MeasuredRatio, tolerance: float) -> Verdict:
        if ratio.low > 1 and ratio.value >= 1 + tolerance:
            return "holds"
        reversed_ = ratio.high < 1 and ratio.value <= 1 / (1 + tolerance)
        equal_sizes = not tolerance and ratio.low == ratio.high
        return "does not hold" if reversed_ or equal_sizes else "too close to call"

    def departure(self, ratio: float, tolerance: float) -> Direction | None:
        return "low" if ratio <= 1 or ratio < 1 + tolerance else None


def about(ratio: float) -> Between:
    return Between(ratio * (1 - ABOUT), ratio * (1 + ABOUT))


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_PRECEDENCE.index)


@dataclass(frozen=True)
class Cause:
    """What pushes a ratio to one side of the paper's, or makes a tie.

    It is shown only when the measured ratio has left its range on that side or, for a `tie`, is
    too close to call. Its text gives the mechanism and no figure of ours, so it is true anywhere.

    With `incomparable`, ours is another experiment than the paper's. Then it is always shown, and
    the ratio neither confirms nor refutes the paper, wherever it lies.
    """

    side: Direction | Literal["tie", "incomparable"]
    text: str
    # Without one, it acts under every arithmetic.
    arithmetic: Arithmetic | None = None


@dataclass(frozen=True)
class Check:
    """Expects a value of the ratio `above` / `below`: by default, about the paper's own."""

    label: str
    above: FigureSum
    below: FigureSum
    stated: Between | Costlier | None = None
    causes: Sequence[Cause] = ()

    @property
    def published(self) -> float | None:
        above, below = self.above.published, self.below.published
        return above / below if above and below else None

    @property
    def expected(self) -> Between | Costlier:
        if self.stated:
            return self.stated
        if self.published is None:
            raise ValueError(f"{self.label}: the paper has no figure, so state what is expected.")
        return about(self.published)

    def cells(self, arithmetic: Arithmetic) -> list[NamedCell]:
        return self.above.cells(arithmetic) + self.below.cells(arithmetic)


@dataclass(frozen=True)
class Claim:
    id: str
    # In our words.
    statement: str
    # The section or the table of the paper.
    source: str
    checks: Sequence[Check]
    # Where it is judged otherwise than the paper's other claims.
    scope: str | None = None


@dataclass(frozen=True)
class Paper:
    id: str
    name: str
    credit: Credit
    # The arithmetic that is nearest to the paper's own.
    arithmetic: Arithmetic
    # All else that its claims are judged under.
    scope: str
    claims: Sequence[Claim]
    tables: Sequence[PrintedTable]

    def cells(self, claim: Claim) -> list[NamedCell]:
        """Lists a claim's cells, under the paper's arithmetic and under tuned."""
        arithmetics: list[Arithmetic] = [self.arithmetic, "tuned"]
        return [cell for a in arithmetics for check in claim.checks for cell in check.cells(a)]

    def claim_cells(self) -> list[NamedCell]:
        return [cell for claim in self.claims for cell in self.cells(claim)]

    def table_cells(self, table: PrintedTable) -> list[NamedCell]:
        return [cell for e in table.entries if e.ours for cell in e.ours.cells(self.arithmetic)]
