"""What a paper printed, in our terms: its tables, and its figures as sums over our cells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pairbench.model import Arithmetic
from pairbench.model.published import PublishedFigure
from pairbench.planning.gaps import Fields, NamedCell

OPERATION_NAMES = {"keygen": "Key generation", "encrypt": "Encryption", "decrypt": "Decryption"}


def workload(**fields: int | str) -> Fields:
    return tuple(fields.items())


class FigureTerm(NamedTuple):
    cell: NamedCell
    operation: str
    weight: float = 1


@dataclass(frozen=True)
class FigureSum:
    """A sum of times or, with `size`, of outputs' bytes. `published` is in the paper's unit."""

    terms: tuple[FigureTerm, ...]
    published: float | None
    size: bool = False

    @staticmethod
    def of(
        cell: NamedCell, *operations: str, published: float | None, size: bool = False
    ) -> "FigureSum":
        return FigureSum(tuple(FigureTerm(cell, name) for name in operations), published, size)

    def __add__(self, other: "FigureSum") -> "FigureSum":
        total = self.published and other.published and self.published + other.published
        return replace(self, terms=self.terms + other.terms, published=total)

    def __rmul__(self, factor: float) -> "FigureSum":
        terms = tuple(term._replace(weight=factor * term.weight) for term in self.terms)
        return replace(self, terms=terms, published=self.published and factor * self.published)

    def cells(self, arithmetic: Arithmetic) -> list[NamedCell]:
        return [term.cell.under(arithmetic) for term in self.terms]


class PrintedFigure(NamedTuple):
    """A figure in its table. `ours` is None if nothing here measures the same thing."""

    row: tuple[str, ...]
    column: str
    figure: PublishedFigure
    ours: FigureSum | None


@dataclass(frozen=True)
class PrintedTable:
    title: str
    # Of the labels of a row.
    heads: tuple[str, ...]
    entries: Sequence[PrintedFigure]
    note: str | None = None
