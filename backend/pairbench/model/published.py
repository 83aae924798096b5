"""The figures that the papers print, and whose they are. They are never ranked with ours.

A file in `published_figures/` has a figure in each row, uncorrected. A `note` marks a doubtful one.
"""

import csv
import tomllib
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from pydantic import BaseModel, Field

_FOLDER = files(__package__) / "published_figures"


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
        text = _FOLDER.joinpath(self.file).read_text("utf-8")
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


_CREDITS = tomllib.loads(_FOLDER.joinpath("credits.toml").read_text("utf-8"))

ABE_SQUARED_PRIMITIVES = PublishedFigures(
    "abe-squared-primitives.csv", Credit(**_CREDITS["abe-squared"])
)
ABE_SQUARED_SCHEMES = PublishedFigures("abe-squared-schemes.csv", Credit(**_CREDITS["abe-squared"]))
ZAVATTONI = PublishedFigures("abe-software-implementation.csv", Credit(**_CREDITS["zavattoni"]))
BROADCAST_STUDY = PublishedFigures("broadcast.csv", Credit(**_CREDITS["broadcast"]))
KEY_EXCHANGE = PublishedFigures("abke.csv", Credit(**_CREDITS["key-exchange"]))
