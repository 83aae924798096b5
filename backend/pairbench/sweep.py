"""Sweeps, and the cells that they expand to."""

import codecs
from dataclasses import dataclass
from functools import cached_property
from itertools import product, zip_longest
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, ValidationError

from pairbench.catalog import Arithmetic, Catalog, Curve, Placement, Scheme, Sharing
from pairbench.digests import digest
from pairbench.errors import InputError
from pairbench.inputs import LIST_OR_ONE, Input, first_problem, one_of, resolve
from pairbench.workloads import Workload, WorkloadRequest

MAX_CELLS = 10_000
MAX_WORKLOADS = 200

DEFAULT_CURVE = "bls12-381"
DEFAULT_ARITHMETIC: Arithmetic = "tuned"
DEFAULT_SHARING: Sharing = "lsss"
DEFAULT_WORKLOAD = WorkloadRequest(attributes=100)
_MS_PER_ATTRIBUTE = {"plain": 1.3, "reference": 0.9, "tuned": 0.55}

EffortName = Literal["quick", "standard", "thorough"]
AnyArithmetic = Annotated[Arithmetic, one_of(get_args(Arithmetic), "arithmetic")]
AnySharing = Annotated[Sharing, one_of(get_args(Sharing), "sharing")]


@dataclass(frozen=True)
class Effort:
    """How long to measure. The last four bound the samples of one operation in one round."""

    rounds: int
    min_samples: int
    max_samples: int
    enough_ms: int
    limit_ms: int


EFFORTS: dict[EffortName, Effort] = {
    "quick": Effort(rounds=5, min_samples=3, max_samples=100, enough_ms=6, limit_ms=60),
    "standard": Effort(rounds=9, min_samples=5, max_samples=300, enough_ms=25, limit_ms=200),
    "thorough": Effort(rounds=21, min_samples=9, max_samples=1000, enough_ms=80, limit_ms=600),
}


def _not_empty(axis: list[object]) -> list[object]:
    if not axis:
        raise InputError("the list is empty, so the grid has no cells. Give at least one entry.")
    return axis


_FILLED = AfterValidator(_not_empty)


class Sweep(Input):
    """A grid of cells. Wherever a list is expected, one value will do."""

    schemes: Annotated[list[str], LIST_OR_ONE, _FILLED]
    variants: Annotated[list[str], LIST_OR_ONE, _FILLED] = Field(
        default=["named"],
        description="Names of variants, placements as in `C0:g1 C_j:g2`, `named`, or `all`",
    )
    curves: Annotated[list[str], LIST_OR_ONE, _FILLED] = Field(default=[DEFAULT_CURVE])
    arithmetic: Annotated[list[AnyArithmetic], LIST_OR_ONE, _FILLED] = Field(
        default=[DEFAULT_ARITHMETIC]
    )
    sharing: Annotated[list[AnySharing], LIST_OR_ONE, _FILLED] = Field(default=[DEFAULT_SHARING])
    workloads: Annotated[
        list[WorkloadRequest], Field(max_length=MAX_WORKLOADS), LIST_OR_ONE, _FILLED
    ] = Field(default=[DEFAULT_WORKLOAD])
    effort: Annotated[EffortName, one_of(EFFORTS, "effort")] = "standard"


def read_sweep(source: bytes | dict[str, object]) -> Sweep:
    """A sweep from JSON, or from fields already decoded."""
    try:
        if isinstance(source, dict):
            return Sweep.model_validate(source)
        return Sweep.model_validate_json(source.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        raise first_problem(error.errors()) from None


@dataclass(frozen=True)
class Cell:
    scheme: Scheme
    placement: Placement
    curve: Curve
    arithmetic: Arithmetic
    sharing: Sharing
    workload: Workload

    @cached_property
    def id(self) -> str:
        scheme, curve, workload = self.scheme, self.curve.id, self.workload.id
        return digest(
            [
                scheme.id,
                scheme.digest,
                self.placement,
                curve,
                self.arithmetic,
                self.sharing,
                workload,
            ]
        )

    @property
    def variants(self) -> list[str]:
        return self.scheme.variants_of(self.placement)

    def __hash__(self) -> int:
        return hash(self.id)

    def estimated_seconds(self, effort: Effort) -> float:
        """Fitted to real rounds on one machine, and never shown as a measurement."""
        tuned = self.arithmetic == "tuned"
        bounded = self.workload.universe_size * (self.scheme.properties.universe == "bounded")
        # In milliseconds on BLS12-381: setup, the three that grow with the policy, and the tables.
        times = [1 + bounded * (0.02 if tuned else 0.3)]
        times += [1 + self.workload.size * _MS_PER_ATTRIBUTE[self.arithmetic]] * 3
        times += [20 + 1.5 * min(bounded, 100)] * tuned
        start_up, warm_up, total = 30, 0.4, 0.0
        for once in (time * self.curve.relative_cost for time in times):
            enough = min(effort.enough_ms, effort.max_samples * once)
            least = min(effort.min_samples * once, effort.limit_ms)
            total += warm_up * once + max(once, enough, least)
        return effort.rounds * (start_up + total) / 1000


def _placements(scheme: Scheme, variants: set[str]) -> list[Placement]:
    wanted = [
        placement
        for name, placement in scheme.variants.items()
        if name in variants or variants & {"named", "all"}
    ]
    wanted += [p for p in scheme.placements if variants & {"all", scheme.spelling_of(p)}]
    return list({digest(placement): placement for placement in wanted}.values())


def expand(sweep: Sweep, catalog: Catalog) -> list[Cell]:
    """Each cell once. Rivals are neighbours, so the first results already make a comparison."""
    schemes = {scheme.id: scheme for scheme in map(catalog.scheme, dict.fromkeys(sweep.schemes))}
    curves = {curve.id: curve for curve in map(catalog.curve, dict.fromkeys(sweep.curves))}
    known = [*(name for s in catalog.schemes.values() for name in s.variants), "named", "all"]
    spelt = [s.spelling_of(placement) for s in schemes.values() for placement in s.placements]
    variants = {
        resolve(name, spelt, "placement", "variants")
        if ":" in name
        else resolve(name, known, "variant", "variants")
        for name in dict.fromkeys(sweep.variants)
    }
    by_scheme = [[(s, p) for p in _placements(s, variants)] for s in schemes.values()]
    entries = [entry for turn in zip_longest(*by_scheme) for entry in turn if entry]
    if not entries:
        raise InputError(
            f"the grid has no cells: none of {', '.join(schemes)} has variant "
            f"{' or '.join(sorted(variants))}. Name another, or use 'named'.",
            "variants",
        )
    arithmetics, sharings = dict.fromkeys(sweep.arithmetic), dict.fromkeys(sweep.sharing)
    per_workload = len(entries) * len(curves) * len(arithmetics) * len(sharings)
    workloads: dict[str, Workload] = {}
    for index, request in enumerate(sweep.workloads):
        workload = request.canonical(f"workloads[{index}].")
        workloads.setdefault(workload.id, workload)
        if per_workload * len(workloads) > MAX_CELLS:
            raise InputError(
                f"the grid has {per_workload:,} cells for each of {len(sweep.workloads)} "
                f"workloads, past the limit of {MAX_CELLS:,}. Split it into several sweeps."
            )
    return [
        Cell(scheme, placement, curve, arithmetic, sharing, workload)
        for curve, workload, arithmetic, sharing, (scheme, placement) in product(
            curves.values(), workloads.values(), arithmetics, sharings, entries
        )
    ]
