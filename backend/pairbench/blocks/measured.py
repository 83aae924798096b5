"""One testbed's measurements of the building blocks, and the table of costs that they make."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pairbench.catalog import Arithmetic
from pairbench.catalog.families.primitive import BATCHES, FAMILY, SCHEME
from pairbench.catalog.revisions import family_part
from pairbench.designer.costs import CurveCosts
from pairbench.errors import InputError
from pairbench.results import Measurement, Summary
from pairbench.sweep import Sweep, read_sweep


class Setting(NamedTuple):
    curve: str
    arithmetic: Arithmetic
    batch: int


Measured = Mapping[Setting, Mapping[str, Summary]]


def by_setting(measurements: Iterable[Measurement]) -> Measured:
    """Other families are passed over. Of two figures for one block, the later one counts."""
    own = [measurement for measurement in measurements if measurement.family == FAMILY.id]
    if len({(each.testbed, family_part(each.revision)) for each in own}) > 1:
        raise InputError("building blocks of several testbeds or revisions make no one table.")
    measured: dict[Setting, dict[str, Summary]] = {}
    for each in own:
        setting = Setting(each.curve, each.arithmetic, int(str(each.workload["batch"])))
        measured.setdefault(setting, {})[each.operation] = each
    return measured


def sweep_for(
    curves: Iterable[str], arithmetics: Iterable[Arithmetic], batches: Iterable[int] = BATCHES
) -> Sweep:
    return read_sweep(
        {
            "schemes": SCHEME,
            "curves": list(dict.fromkeys(curves)),
            "arithmetic": list(dict.fromkeys(arithmetics)),
            "workloads": [{"batch": batch} for batch in sorted(set(batches))],
        }
    )


def completing_sweep(measured: Measured, wanted: Iterable[Setting]) -> Sweep | None:
    missing = [setting for setting in wanted if setting not in measured]
    return sweep_for(*zip(*missing, strict=True)) if missing else None


def to_costs(measurements: Iterable[Measurement]) -> list[CurveCosts]:
    """A table for each curve and arithmetic that is measured at all of `BATCHES`. With fewer, an
    estimate would miss what a batch shares, such as the final exponentiation."""
    measured = by_setting(measurements)
    tables: dict[tuple[str, Arithmetic], dict[str, dict[int, float]]] = {}
    for (curve, arithmetic, batch), blocks in measured.items():
        for block, figure in blocks.items():
            tables.setdefault((curve, arithmetic), {}).setdefault(block, {})[batch] = figure.time_ns
    return [
        CurveCosts(curve=curve, arithmetic=arithmetic, unit="ns", blocks=blocks)
        for (curve, arithmetic), blocks in tables.items()
        if all(Setting(curve, arithmetic, batch) in measured for batch in BATCHES)
    ]
