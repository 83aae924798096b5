"""Workloads: as a user writes them, and in the canonical form that is measured."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator, Field

from pairbench.digests import digest
from pairbench.errors import InputError, shorten
from pairbench.inputs import NOT_BOOLEAN, Input
from pairbench.policy import MAX_LEAVES, Gate, Policy, parse_policy
from pairbench.policy.names import read_held, split_held

MAX_HELD = 10_000
MAX_UNIVERSE_SIZE = 100_000

WorkloadFields = dict[str, int | str | list[str]]

_OPTIONAL = Field(exclude_if=lambda value: value is None)
_TEXT_OR_LIST = BeforeValidator(lambda held: split_held(held) if isinstance(held, str) else held)


def _conjunction(size: int) -> Policy:
    names = tuple(f"a{number}" for number in range(1, size + 1))
    return Policy((Gate(size, size), *names) if size > 1 else names)


@dataclass(frozen=True)
class Workload:
    policy: Policy
    holds: tuple[str, ...]
    # Every attribute that the policy or the key names.
    attributes: tuple[str, ...]
    universe_size: int

    @cached_property
    def fields(self) -> WorkloadFields:
        """The public form, such as `{"attributes": 100}`. Reading it gives this workload again."""
        fields: WorkloadFields
        if self.holds == self.policy.leaves and self.policy == _conjunction(len(self.holds)):
            fields = {"attributes": len(self.holds)}
        else:
            fields = {"policy": self.policy.text, "holds": list(self.holds)}
        if self.universe_size != len(self.attributes):
            fields["universe_size"] = self.universe_size
        return fields

    @cached_property
    def id(self) -> str:
        return digest(self.fields)

    @property
    def size(self) -> int:
        """What the cost of the operations grows with."""
        return max(len(self.policy.leaves), len(self.holds))


def describe_workload(fields: WorkloadFields) -> str:
    """One short line, such as `attributes: 100`."""
    return "; ".join(
        f"{name}: {shorten(', '.join(value) if isinstance(value, list) else str(value))}"
        for name, value in sorted(fields.items(), key=lambda item: _ORDER.index(item[0]))
    )


class WorkloadRequest(Input):
    """Either `attributes` or `policy`."""

    attributes: Annotated[
        Annotated[int, Field(ge=1, le=MAX_LEAVES)] | None, NOT_BOOLEAN, _OPTIONAL
    ] = None
    policy: Annotated[str | None, _OPTIONAL] = None
    holds: Annotated[list[str] | None, _TEXT_OR_LIST, _OPTIONAL] = None
    universe_size: Annotated[
        Annotated[int, Field(ge=1, le=MAX_UNIVERSE_SIZE)] | None, NOT_BOOLEAN, _OPTIONAL
    ] = None

    def canonical(self, place: str = "") -> Workload:
        """`place` goes before the field's name in an error, as in `workloads[0].`."""
        field = "policy"
        try:
            policy = self._policy()
            field = "holds"
            held = self._held(policy)
        except InputError as error:
            raise InputError(error.message, place + field) from None
        attributes = (*policy.attributes, *sorted(held.difference(policy.attributes)))
        universe_size = self.universe_size or len(attributes)
        if universe_size < len(attributes):
            raise InputError(
                f"the workload uses {len(attributes)} attributes, so {universe_size} is too small.",
                place + "universe_size",
            )
        holds = tuple(name for name in attributes if name in held)
        return Workload(policy, holds, attributes, universe_size)

    def _policy(self) -> Policy:
        if self.policy is not None and self.attributes is None:
            return parse_policy(self.policy)
        if self.attributes is not None and self.policy is None:
            return _conjunction(self.attributes)
        raise InputError("a workload takes exactly one of `attributes` and `policy`.")

    def _held(self, policy: Policy) -> set[str]:
        if self.holds is None:
            return set(policy.leaves) if self.attributes else policy.smallest_satisfying_set()
        in_policy = set(policy.attributes)
        written = set(self.holds)
        if len(written) > MAX_HELD:
            raise InputError(f"a key holds at most {MAX_HELD:,} attributes.")
        held = {read_held(name, in_policy) for name in written} - {""}
        if policy.satisfied_by(held):
            return held
        lacking = {name.casefold(): name for name in policy.attributes if name not in held}
        hint = "Add attributes, or leave `holds` out to get a smallest set."
        for name in sorted(held):
            if twin := lacking.get(name.casefold()):
                hint = f"{shorten(name)!r} differs only in case from its {shorten(twin)!r}."
                break
        raise InputError(f"these attributes do not satisfy the policy. {hint}")


_ORDER = list(WorkloadRequest.model_fields)
