"""Workloads: as a user writes them, and in the canonical form that is measured."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from types import MappingProxyType

from pydantic import ValidationError

from pairbench.catalog import Family
from pairbench.catalog.families import FAMILIES, WORKLOAD_FIELDS
from pairbench.catalog.families.model import WorkloadFields
from pairbench.errors import InputError, shorten
from pairbench.inputs import first_problem
from pairbench.metering import spend
from pairbench.policy.parser import parsing_steps
from pairbench.workloads.base import Subject, Workload, WorkloadRequest

__all__ = [
    "Subject",
    "Workload",
    "WorkloadFields",
    "describe_workload",
    "least_steps",
    "read_workload",
    "stored_workload",
    "text_length",
]

_FAMILIES = {family.id: family for family in FAMILIES}
_ORDER = {name: place for place, name in enumerate(WORKLOAD_FIELDS)}
_STEPS_PER_WORKLOAD = 40
# More items of a list than a label has room for.
_MOST_LABELLED = 40


def least_steps(fields: Mapping[str, object]) -> int:
    """What reading a workload as a user wrote it will take at least."""
    policy = fields.get("policy")
    return parsing_steps(policy) if isinstance(policy, str) else 0


def read_workload(
    family: Family,
    fields: Mapping[str, object],
    circuits: Mapping[str, bytes] = MappingProxyType({}),
    place: str = "",
) -> Workload:
    """`place` goes before the field's name in an error, as in `workloads[0]`."""
    request: type[WorkloadRequest] = import_module(f"{__name__}.{family.workload_kind}").Request
    spend(_STEPS_PER_WORKLOAD, "reading the workloads")
    try:
        return request.model_validate(fields).canonical(circuits)
    except (ValidationError, InputError) as cause:
        error = first_problem(cause.errors()) if isinstance(cause, ValidationError) else cause
        field = ".".join(filter(None, [place, error.field]))
        raise InputError(error.message, field or None) from None


def stored_workload(family: str, fields: WorkloadFields) -> Workload:
    """From canonical fields. It cannot write the request for an uploaded circuit."""
    listed = (value for value in fields.values() if isinstance(value, list))
    spend(sum(map(len, listed)) // 20, "reading the workloads")
    return _stored(
        family, *((n, tuple(v) if isinstance(v, list) else v) for n, v in fields.items())
    )


@lru_cache(maxsize=64)
def _stored(family: str, *fields: tuple[str, object]) -> Workload:
    return read_workload(_FAMILIES[family], dict(fields))


def text_length(fields: WorkloadFields) -> int:
    """Of its policy and whatever else may be long."""
    lists = (value if isinstance(value, list) else [str(value)] for value in fields.values())
    return sum(sum(map(len, texts)) + 3 * len(texts) for texts in lists)


def _label(value: object) -> str:
    return shorten(", ".join(value[:_MOST_LABELLED]) if isinstance(value, list) else str(value))


def describe_workload(fields: WorkloadFields) -> str:
    """One short line, such as `attributes: 100`."""
    return "; ".join(
        f"{name}: {_label(value)}"
        for name, value in sorted(fields.items(), key=lambda item: _ORDER.get(item[0], len(_ORDER)))
    )
