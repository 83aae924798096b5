"""Schemes, read from the entry beside each one's C file."""

import re
import tomllib
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, NonNegativeInt

from pairbench.digests import digest, digest_files

Group = Literal["g1", "g2"]
Placement = dict[str, Group]
Universe = Literal["bounded", "large"]

_SIDES: tuple[tuple[Group, Group], ...] = (("g1", "g2"), ("g2", "g1"))


class Citation(BaseModel, frozen=True, extra="forbid"):
    title: str
    authors: list[str]
    venue: str
    year: int


class Properties(BaseModel, frozen=True, extra="forbid"):
    universe: Universe
    multi_use: bool
    random_oracle: bool
    security_model: str
    tracing: bool = False


class Scheme(BaseModel, frozen=True, extra="forbid"):
    id: str
    family: str
    name: str
    # Its place in the dashboard's palette. The entry gives it, so a new scheme shifts no other.
    colour: NonNegativeInt
    digest: str
    citation: Citation
    properties: Properties
    # By operation, in the family's notation.
    equations: dict[str, list[str]] = {}
    classes: list[str]
    placements: list[Placement]
    variants: dict[str, Placement]

    def variants_of(self, placement: Placement) -> list[str]:
        return [name for name, named in self.variants.items() if named == placement]

    def spelling_of(self, placement: Placement) -> str:
        """The group of the first component of each class, as in `C0:g1 C_j:g2`."""
        firsts = (re.split("[,|]", each)[0].strip() for each in self.classes)
        return " ".join(f"{component}:{placement[component]}" for component in firsts)

    def name_of(self, placement: Placement, preferred: str | None = None) -> str:
        """One of its variants, or else its spelling. A sweep takes either as a variant."""
        names = self.variants_of(placement) or [self.spelling_of(placement)]
        return next((name for name in names if name == preferred), names[0])


def _placements(classes: list[str]) -> list[Placement]:
    """In a class `X, Y | Z`, X and Y share a group and Z has the other. Each class flips alone."""
    return [
        {
            component.strip(): group
            for placement_class, groups in zip(classes, choice, strict=True)
            for side, group in zip(placement_class.split("|"), groups, strict=True)
            for component in side.split(",")
        }
        for choice in product(_SIDES, repeat=len(classes))
    ]


def read_scheme(path: Path) -> Scheme:
    source = digest_files(path.parent, filter(Path.exists, [path.with_suffix(".c")]))
    return _parse(path, path.read_text(encoding="utf-8"), source)


@lru_cache(maxsize=1024)
def _parse(path: Path, text: str, source: str) -> Scheme:
    """Every request reads the catalog, so a scheme is parsed once for each state of its files."""
    entry = tomllib.loads(text)
    placements = _placements(entry["classes"])
    variants = {}
    for name, value in entry["variants"].items():
        groups = entry["variants"][value] if isinstance(value, str) else value
        matches = [placement for placement in placements if groups.items() <= placement.items()]
        if len(matches) != 1:
            raise ValueError(
                f"{path}: variant {name} fits {len(matches)} placements. "
                "Give the group of one component of each class."
            )
        variants[name] = matches[0]
    derived = {
        "id": path.stem,
        "family": path.parent.name,
        # What only describes it is left out, so that a correction discards no measurement.
        "digest": digest([source, placements]),
        "placements": placements,
        "variants": variants,
    }
    return Scheme.model_validate(entry | derived)
