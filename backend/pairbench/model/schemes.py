"""Schemes, read from the entry beside each one's C file."""

import re
import tomllib
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, NonNegativeInt
from pydantic.json_schema import SkipJsonSchema

from pairbench.common import InputError, digest
from pairbench.model.curves import Curve
from pairbench.model.parameters import Parameter, Parameters, describe_parameters
from pairbench.model.policy.labels import Negation, Reading, Reuse
from pairbench.model.source_digests import c_digest, description_tokens
from pairbench.model.withdrawals import Withdrawal

Group = Literal["g1", "g2"]
Placement = dict[str, Group]
Universe = Literal["bounded", "large"]

# It rises whenever a description would give other C, since that is then another program.
GENERATOR_VERSION = 2
# It rises whenever the checks find more, so that stored descriptions get the new caveats.
CHECKS_VERSION = 2

_MOST_NAMES = 6
_SIDES: tuple[tuple[Group, Group], ...] = (("g1", "g2"), ("g2", "g1"))


class Citation(BaseModel, frozen=True, extra="forbid"):
    title: str
    authors: list[str]
    venue: str
    year: int


class Properties(BaseModel, frozen=True, extra="forbid"):
    """A family's description says which of them apply to it."""

    universe: Universe | None = None
    multi_use: bool | None = None
    random_oracle: bool | None = None
    security_model: str | None = None
    identity_based: bool = False
    tracing: bool = False
    negation: Negation = "none"
    multi_authority: bool = False
    reuse: Reuse = "attribute"
    # A user's own, from a description.
    submitted: bool = False

    @property
    def reading(self) -> Reading:
        return Reading(self.negation, self.multi_authority, self.reuse)


class Scheme(BaseModel, frozen=True, extra="forbid"):
    id: str
    family: str
    name: str
    # Its place in the dashboard's palette. The entry gives it, so a new scheme shifts no other.
    colour: NonNegativeInt
    digest: str
    citation: Citation | None = None
    # Of a submitted scheme.
    owner: str | None = None
    version: int | None = None
    # An admin has let it take part in everyone's comparisons.
    listed: bool = False
    withdrawal: Withdrawal | None = None
    properties: Properties
    # What a reader of its figures should know, a sentence or two each.
    remarks: list[str] = []
    # What must go with every figure of it that is ranked, in one sentence.
    caveat: str | None = None
    # The one variant that its authors' proof covers, where that is known.
    proved_variant: str | None = None
    parameters: dict[str, Parameter] = {}
    # The family's optional operations that it has.
    extra_operations: list[str] = []
    needs_pairing: bool = True
    # Whether Cheon's attack grows with the workload. Of a submitted scheme, nobody has said.
    q_type: bool | None = True
    # In the scheme language. A generated scheme has no C but what this gives.
    description: str | None = None
    generated: bool = False
    # By operation, in the family's notation.
    equations: dict[str, list[str]] = {}
    # By operation, the building blocks that it calls, for a family that estimates from this.
    work: SkipJsonSchema[dict[str, list[str]]] = Field(default={}, exclude=True)
    # By operation, formulas for the elements that it makes, for a family that has them declared.
    outputs: SkipJsonSchema[dict[str, dict[str, str]]] = Field(default={}, exclude=True)
    # Likewise for its exponentiations, hashes and pairings.
    counts: SkipJsonSchema[dict[str, dict[str, str]]] = Field(default={}, exclude=True)
    classes: list[str]
    placements: list[Placement]
    variants: dict[str, Placement]

    @property
    def default_parameters(self) -> Parameters:
        return {name: parameter.default for name, parameter in self.parameters.items()}

    def runs_on(self, curve: Curve) -> bool:
        return curve.pairing or not self.needs_pairing

    def variants_of(self, placement: Placement) -> list[str]:
        return [name for name, named in self.variants.items() if named == placement]

    def placement_named(self, name: str) -> Placement | None:
        """The placement that a variant or a spelling names, if the scheme has it."""
        if ":" not in name:
            return self.variants.get(name)
        return next((each for each in self.placements if self.spelling_of(each) == name), None)

    @property
    def proof_sentence(self) -> str | None:
        return self.proved_variant and "Its authors' proof is for the placement in their paper."

    def caveats_of(self, placement: Placement) -> list[str]:
        """What must go with a figure: the caveat, and that a placement is outside the proof."""
        caveats = [self.caveat] if self.caveat else []
        if self.proved_variant and self.variants[self.proved_variant] != placement:
            caveats.append("Its authors' proof is for the placement in their paper, not this one.")
        return caveats

    def spelling_of(self, placement: Placement) -> str:
        """The group of the first component of each class, as in `C0:g1 C_j:g2`."""
        firsts = (re.split("[,|]", each)[0].strip() for each in self.classes)
        return " ".join(f"{component}:{placement[component]}" for component in firsts)

    def name_of(self, placement: Placement, preferred: str | None = None) -> str:
        """Names a placement by a variant, or else by its spelling. A sweep takes either."""
        names = self.variants_of(placement) or [self.spelling_of(placement)]
        return next((name for name in names if name == preferred), names[0])

    def label_of(self, placement: Placement, parameters: Parameters) -> str:
        """Labels a cell: its first variants, or else its spelling, and then its parameters."""
        variants = self.variants_of(placement)
        shown = variants if len(variants) <= _MOST_NAMES else [*variants[: _MOST_NAMES - 2], "etc."]
        names = " ".join(shown) or self.spelling_of(placement)
        return ", ".join(filter(None, [names, describe_parameters(parameters)]))


def described_digest(description: str, placements: list[Placement]) -> str:
    """The digest of a generated scheme."""
    return digest([description_tokens(description), placements, GENERATOR_VERSION])


def placements_of(classes: list[str]) -> list[Placement]:
    """Lists the placements. In a class `X, Y | Z`, X and Y share a group and Z has the other."""
    return [
        {
            component.strip(): group
            for placement_class, groups in zip(classes, choice, strict=True)
            for side, group in zip(placement_class.split("|"), groups, strict=True)
            for component in side.split(",")
        }
        for choice in product(_SIDES, repeat=len(classes))
    ]


def read_schemes(folder: Path) -> list[Scheme]:
    """Reads each `ID.toml` with its `ID.c`, `ID.scheme.toml` or both, in the order of the ids."""
    entries = (path for path in folder.glob("*/[!.]*.toml") if "." not in path.stem)
    return sorted(map(_read_scheme, entries), key=lambda scheme: scheme.id)


def refuse_withdrawn(schemes: Iterable[Scheme], field: str) -> None:
    if gone := next((scheme.id for scheme in schemes if scheme.withdrawal), None):
        advice = f"`pairbench restore scheme {gone}` brings it back."
        raise InputError(f"{gone} is withdrawn. {advice}", field)


def _read_scheme(path: Path) -> Scheme:
    text, source, description = (
        file.read_bytes().decode(errors="backslashreplace") if file.exists() else None
        for file in (path, path.with_suffix(".c"), path.with_suffix(".scheme.toml"))
    )
    entry = tomllib.loads(text or "")
    refused = entry.pop("refused", [])
    placements = [
        placement
        for placement in placements_of(entry["classes"])
        if not any(groups.items() <= placement.items() for groups in refused)
    ]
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
    if (proved := entry.get("proved_variant")) and proved not in variants:
        raise ValueError(f"{path}: proved_variant is {proved}, which is not among its variants.")
    derived = {
        "id": path.stem,
        "family": path.parent.name,
        "description": description,
        "generated": source is None and description is not None,
        # What only describes it is left out, so that a correction discards no measurement.
        "digest": described_digest(description, placements)
        if source is None and description
        else digest([source and c_digest(source), placements]),
        "placements": placements,
        "variants": variants,
    }
    return Scheme.model_validate(entry | derived)
