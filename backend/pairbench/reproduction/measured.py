"""Our figures from one testbed and one state of the code, looked up by what a paper measured."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, Field

from pairbench.common import InputError
from pairbench.comparisons.staleness import Staleness
from pairbench.model import Arithmetic, Catalog, Cell, EffortName, Source, Summary, Testbed
from pairbench.model.results import DEFAULT_TOLERANCE, weighted_time
from pairbench.planning.gaps import NamedCell, exact_sweeps, gaps_among, highest
from pairbench.planning.sweeps import Sweep, expand
from pairbench.reproduction.figures import FigureSum

DEFAULT_EFFORT: EffortName = "quick"


class OurFigure(BaseModel, frozen=True):
    """A time at the testbed's nominal speed with its 95 % interval, or an exact size."""

    value: float
    interval: tuple[float, float]
    unit: Literal["ns", "bytes"]
    noisy: bool
    measurements: list[str] = Field(description="The ids of those that it is made of")


class FigureOrigin(Staleness, frozen=True):
    """Where all of our figures in an answer come from. Null while there is none."""

    testbed: str | None
    revision: str | None = Field(description="The first of `revisions`. Naming it gives them all")
    revisions: list[str] = Field([], description="Families and arithmetics each have their own")
    source: Source
    cpu_model: str | None


@dataclass
class CellFinder:
    """Looks up the catalog's cell for each name. A name that a sweep would refuse has none."""

    catalog: Catalog
    _found: dict[NamedCell, Cell | None] = field(default_factory=dict)

    def find(self, named: NamedCell) -> Cell | None:
        if named not in self._found:
            try:
                (self._found[named],) = expand(exact_sweeps([named], "quick")[0], self.catalog)
            except InputError:
                self._found[named] = None
        return self._found[named]

    def distinct(self, names: Iterable[NamedCell]) -> dict[Cell, NamedCell]:
        """Maps each cell to its first name. Two variants can be one placement."""
        cells: dict[Cell, NamedCell] = {}
        for named in names:
            if cell := self.find(named):
                cells.setdefault(cell, named)
        return cells


class MeasuredFigures:
    def __init__(
        self,
        finder: CellFinder,
        testbed: Testbed | None,
        measurements: Sequence[Summary],
        staleness: Staleness,
        effort: EffortName | None = None,
    ) -> None:
        """`measurements` are those of one selection, oldest first. `effort` is their highest."""
        self.finder = finder
        self._effort = effort
        self.tolerance = testbed.tolerance if testbed else DEFAULT_TOLERANCE
        self.origin = FigureOrigin(
            **dict(staleness),
            testbed=testbed.id if testbed else None,
            revision=min((m.revision for m in measurements), default=None),
            revisions=sorted({m.revision for m in measurements}),
            source=testbed.source if testbed else "measured",
            cpu_model=testbed.cpu_model if testbed else None,
        )
        self._current = not staleness.stale
        # Builds of one curve with different options are different code: the last one stands.
        options = {m.curve: m.curve_options for m in measurements}
        self._cells: dict[str, dict[str, Summary]] = {}
        for m in measurements:
            if m.curve_options == options[m.curve]:
                self._cells.setdefault(m.cell, {})[m.operation] = m

    def figure(self, figure: FigureSum, arithmetic: Arithmetic) -> OurFigure | None:
        """Adds up our measurements, or returns None if one is missing."""
        terms: list[tuple[float, Summary]] = []
        for named, operation, weight in figure.terms:
            cell = self.finder.find(named.under(arithmetic))
            measurement = self._cells.get(cell.id, {}).get(operation) if cell else None
            if measurement is None:
                return None
            terms.append((weight, measurement))
        (value, low, high), noisy = weighted_time(terms)
        if figure.size:
            value = low = high = sum(weight * m.output.bytes for weight, m in terms)
        return OurFigure(
            value=value,
            interval=(low, high),
            unit="bytes" if figure.size else "ns",
            noisy=noisy and not figure.size,
            measurements=[m.id for _, m in terms],
        )

    def completing_sweeps(self, names: Iterable[NamedCell], effort: EffortName) -> list[Sweep]:
        cells = self.finder.distinct(names)
        gaps = gaps_among(cells, lambda cell: cell.id in self._cells, not self._current)
        return exact_sweeps((cells[cell] for cell in gaps), effort)

    def renewing_sweeps(self, names: Iterable[NamedCell], effort: EffortName) -> list[Sweep]:
        """Returns the sweeps that measure the same cells anew, if the figures are earlier."""
        measured = [n for cell, n in self.finder.distinct(names).items() if cell.id in self._cells]
        return (
            []
            if self._current
            else exact_sweeps(measured, highest([effort, self._effort]) or effort)
        )

    def sweeps_adding_to(self, names: Iterable[NamedCell]) -> list[Sweep]:
        """Returns sweeps that add rounds to these cells. Only current figures can take more."""
        cells = self.finder.distinct(names).values()
        return exact_sweeps(cells, "standard") if self._current else []
