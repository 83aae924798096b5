"""Gaps: cells that an answer wants and lacks, and the sweeps that would measure them."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain, product
from typing import Any, NamedTuple, TypeVar

from pairbench.common import spend
from pairbench.model import EFFORTS, Arithmetic, EffortName, Sharing
from pairbench.model.methods import DEFAULT_ARITHMETIC, DEFAULT_SHARING
from pairbench.model.workloads import text_length
from pairbench.planning.sweeps import MAX_WORKLOADS, Sweep

Fields = tuple[tuple[str, Any], ...]
T = TypeVar("T")

_STEPS_PER_SWEEP = 60


class NamedCell(NamedTuple):
    """A cell as a sweep names it. What is None or empty takes the sweep's default."""

    scheme: str
    variant: str
    curve: str
    workload: Fields
    sharing: Sharing | None = None
    arithmetic: Arithmetic | None = None
    parameters: Fields = ()

    def under(self, arithmetic: Arithmetic) -> "NamedCell":
        """This cell with that arithmetic, unless it has one."""
        return self._replace(arithmetic=self.arithmetic or arithmetic)


def gaps_among(wanted: Collection[T], is_measured: Callable[[T], bool], stale: bool) -> list[T]:
    """What must be measured. Earlier figures cannot be added to, so there a gap needs all anew."""
    missing = [cell for cell in wanted if not is_measured(cell)]
    return list(wanted) if missing and stale else missing


def covering_sweep(cells: Iterable[NamedCell], **options: object) -> Sweep | None:
    """The smallest grid that has all the cells, up to a sweep's limit on workloads.

    It may have other cells too, and by default none of those stops it by being too large.
    """
    if not (cells := list(cells)):
        return None
    schemes, variants, curves, workloads, sharings, arithmetics, parameters = (
        _distinct(axis) for axis in zip(*cells, strict=True)
    )
    written = [dict(fields) for fields in workloads[:MAX_WORKLOADS]]
    steps = _STEPS_PER_SWEEP + len(cells) * len(written) // 20
    spend(steps + sum(map(text_length, written)) // 25, "finding what is not measured")
    values: dict[str, list[object]] = {}
    for name, value in _distinct(chain(*parameters)):
        values.setdefault(name, []).append(value)
    axes = {"schemes": schemes, "variants": variants, "curves": curves, "workloads": written}
    axes["arithmetic"] = _distinct(each or DEFAULT_ARITHMETIC for each in arithmetics)
    axes["sharing"] = _distinct(each or DEFAULT_SHARING for each in sharings)
    return Sweep.model_validate(axes | {"parameters": values, "skip_past_limits": True} | options)


def highest(efforts: Iterable[EffortName | None]) -> EffortName | None:
    return max(filter(None, efforts), key=lambda name: EFFORTS[name].rounds, default=None)


def at_effort(sweep: Sweep | None, effort: EffortName | None) -> Sweep | None:
    """The sweep with that effort, if it is known."""
    return sweep.model_copy(update={"effort": effort}) if sweep and effort else sweep


def exact_sweeps(cells: Iterable[NamedCell], effort: EffortName) -> list[Sweep]:
    """A few grids that hold exactly these cells. One grid round them all may be far larger."""
    groups = [[cell] for cell in dict.fromkeys(cells)]
    for axis in ("arithmetic", "variant", "workload", "curve", "scheme", "sharing"):
        # Grids that differ only along this axis become one.
        alike: dict[object, list[NamedCell]] = {}
        for group in groups:
            axes = zip(NamedCell._fields, zip(*group, strict=True), strict=True)
            others = tuple(frozenset(values) for name, values in axes if name != axis)
            alike.setdefault(others, []).extend(group)
        groups = list(alike.values())
    sweeps = (covering_sweep(group, effort=effort, skip_past_limits=False) for group in groups)
    return list(filter(None, sweeps))


def merge_sweeps(sweeps: Iterable[Sweep | None]) -> list[Sweep]:
    """Covers them with few grids. A need of every placement or parameter does not spread."""
    alike: dict[str, list[NamedCell]] = {}
    for sweep in filter(None, sweeps):
        alike.setdefault(str(["all" in sweep.variants, sweep.parameters]), []).extend(
            cells_of(sweep)
        )
    return list(filter(None, map(covering_sweep, alike.values())))


def cells_of(sweep: Sweep | None) -> list[NamedCell]:
    if sweep is None:
        return []
    workloads = [tuple(fields.items()) for fields in sweep.workloads]
    parameters = product(
        *([(name, v) for v in values] for name, values in sweep.parameters.items())
    )
    axes = sweep.schemes, sweep.variants, sweep.curves, workloads, sweep.sharing, sweep.arithmetic
    return list(map(NamedCell._make, product(*axes, parameters)))


def _distinct(values: Iterable[Any]) -> list[Any]:
    """Drops repeats and keeps the order. It cannot hash, since a workload may hold a list."""
    found: list[Any] = []
    for value in values:
        if value not in found:
            found.append(value)
    return found
