"""Workloads from flags such as `--users 100,1000 --recipients 1%,10%`."""

from itertools import product
from typing import Any

from pairbench.common import InputError, in_field
from pairbench.common.number_lists import find_ambiguities, split_numbers
from pairbench.families.registry import WORKLOAD_FIELDS
from pairbench.model import Family
from pairbench_cli.terminal import say


def _values(name: str, flags: list[str]) -> list[str]:
    field, flag = WORKLOAD_FIELDS[name], f"--{name.replace('_', '-')}"
    if field.type == "list":
        return ["\n".join(flags)]
    if field.type == "text" or field.read_file:
        return flags
    if not (values := [value for each in flags for value in split_numbers(each)]):
        raise InputError("give a size, such as 100.", flag)
    for found in (found for each in flags for found in find_ambiguities(each)):
        if "," not in found.word:
            with in_field(flag):
                raise found.refusal()
        # `10,100` is the usual way to write a flag's list, so it cannot be refused.
        say(
            f"{flag} {found.word} is read as the list {found.as_list}. "
            f"For one number, write {found.as_one_number}."
        )
    return values


def apply_flags(
    family: Family, workloads: list[dict[str, Any]], flags: dict[str, list[str]]
) -> list[dict[str, Any]]:
    """Makes a workload for each combination of the flags' values.

    Fields that exclude each other go into separate workloads. A flag for one of the family's
    `leading_fields` replaces the given workloads, and any other flag only changes them.
    """
    axes = {name: _values(name, given) for name, given in flags.items()}
    excludes = {field.id: field.excludes for field in family.workload_fields}
    leading = [name for name in axes if name in family.leading_fields]
    if not leading:
        changed = (workload or family.default_workload for workload in workloads)
        return [workload | more for workload in changed for more in _combinations(axes)]
    groups = [[n for n in axes if n not in excludes[name]] for name in leading]
    # A flag that fits none of them stays, so that it is refused and not passed over.
    ungrouped = [name for name in axes if not any(name in group for group in groups)]
    return [w for group in groups for w in _combinations({n: axes[n] for n in group + ungrouped})]


def _combinations(axes: dict[str, list[str]]) -> list[dict[str, Any]]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
