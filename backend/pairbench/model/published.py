"""The figures that the papers print, and whose they are. They are never ranked with ours.

A file in `published_figures/` has a figure in each row, uncorrected. A `note` marks a doubtful one.
"""

import csv
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from pydantic import BaseModel, Field


class Credit(BaseModel, frozen=True):
    title: str
    authors: list[str]
    setting: str = Field(description="The machine, library and statistic behind its figures")


@dataclass(frozen=True)
class PublishedFigure:
    """`labels` are the other columns of its row, in the paper's own words."""

    value: float
    unit: str
    note: str
    labels: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.labels[column]


@dataclass(frozen=True)
class PublishedFigures:
    file: str
    credit: Credit

    @cached_property
    def all(self) -> list[PublishedFigure]:
        text = (
            files(__package__).joinpath("published_figures", self.file).read_text(encoding="utf-8")
        )
        return [
            PublishedFigure(float(row.pop("value")), row.pop("unit"), row.pop("note"), row)
            for row in csv.DictReader(text.splitlines())
        ]

    def where(self, **labels: str | int) -> list[PublishedFigure]:
        """Finds figures by their labels, in any letter case, so our ids find the paper's names."""
        wanted = [(column, str(label).casefold()) for column, label in labels.items()]
        return [
            figure
            for figure in self.all
            if all(figure[column].casefold() == label for column, label in wanted)
        ]

    def value(self, **labels: str | int) -> float:
        """The one value that has these labels. A paper may print it more than once."""
        values = {figure.value for figure in self.where(**labels)}
        if len(values) != 1:
            raise LookupError(f"{self.file} has {len(values)} values for {labels}, and not one.")
        return values.pop()


_ABE_SQUARED = Credit(
    title="ABE Squared: Accurately Benchmarking Efficiency of Attribute-Based Encryption",
    authors=["Antonio de la Piedra", "Marloes Venema", "Greg Alpár"],
    setting="Means of 10,000 runs with RELIC 0.5 and gcc 10.3.0, on one core of an AMD Ryzen 7 PRO "
    "4750 at 4.1 GHz. Every policy is an AND.",
)

ABE_SQUARED_PRIMITIVES = PublishedFigures("abe-squared-primitives.csv", _ABE_SQUARED)
ABE_SQUARED_SCHEMES = PublishedFigures("abe-squared-schemes.csv", _ABE_SQUARED)
ZAVATTONI = PublishedFigures(
    "abe-software-implementation.csv",
    Credit(
        title="Software implementation of an Attribute-Based Encryption scheme",
        authors=[
            "Eric Zavattoni",
            "Luis J. Dominguez Perez",
            "Shigeo Mitsunari",
            "Ana H. Sánchez-Ramírez",
            "Tadanori Teruya",
            "Francisco Rodríguez-Henríquez",
        ],
        setting="The authors' own library on a 254-bit BN curve, built with GCC 4.7.3, on an Intel "
        "Core i7-4770 at 3.4 GHz without Turbo Boost. The paper names no statistic.",
    ),
)
BROADCAST_STUDY = PublishedFigures(
    "broadcast.csv",
    Credit(
        title="A Performance Evaluation of Pairing-Based Broadcast Encryption Systems",
        authors=[
            "Arush Chhatrapati",
            "Susan Hohenberger",
            "James Trombo",
            "Satyanarayana Vusirikala",
        ],
        setting="Java with MCL on BN254, and for ElGamal C++ with OpenSSL, on a 1.4 GHz Intel Core "
        "i5 in a 2014 MacBook Air. The study names no statistic. Its units are converted to "
        "milliseconds and bytes.",
    ),
)
KEY_EXCHANGE = PublishedFigures(
    "abke.csv",
    Credit(
        title="Attribute-based Key Exchange with General Policies",
        authors=[
            "Vladimir Kolesnikov",
            "Hugo Krawczyk",
            "Yehuda Lindell",
            "Alex J. Malozemoff",
            "Tal Rabin",
        ],
        setting="Computation only, with RELIC on BN-P256, on an Intel Core i5-4210H at 2.9 GHz. "
        "Each time is the mean of ten medians of ten runs.",
    ),
)
