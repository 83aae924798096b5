"""Broadcast workloads: the users, and how many of them a header is for."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP
from typing import Annotated, Any

from pairbench.common import InputError, in_field
from pairbench.common.numbers import read_count, read_percentage
from pairbench.families.broadcast.work import declared_work
from pairbench.model import Arithmetic, Parameters, Scheme, Workload, WorkloadFields
from pairbench.model.parameters import value_at
from pairbench.model.workloads import OPTIONAL, Files, SchemeBuild, Work, WorkloadRequest

MAX_USERS = 1_000_000
DEFAULT_RECIPIENTS = "10%"
# Tracing Zha20 takes about 2 N^(5/3) encryptions of a block.
MOST_TRACED_USERS = 100
# The checks need a user to leave out, and the GW09 schemes a polynomial of degree 2.
_LEAST = 2
_WITHOUT_RECIPIENT_SET = {"gksw09"}

# A count or a percentage, which is read once the users are known.
_Amount = Any


def _share(typed: _Amount, users: int) -> int:
    """Reads a count, or a percentage that is rounded to the nearest user and is at least one."""
    if (percent := read_percentage(typed)) is None:
        return read_count(typed, "100, or 10%")
    if not 0 < percent <= 100:
        raise InputError("a percentage must be above 0 and at most 100.")
    return max(1, int((percent * users / 100).to_integral_value(ROUND_HALF_UP)))


def _within(count: int, least: int, most: int) -> int:
    if not least <= count <= most:
        raise InputError(f"{count:,} is out of range. Choose from {least:,} to {most:,}.")
    return count


@dataclass(frozen=True)
class BroadcastWorkload(Workload):
    users: int
    recipients: int
    max_recipients: int

    @property
    def fields(self) -> WorkloadFields:
        fields: WorkloadFields = {"users": self.users, "recipients": self.recipients}
        if self.max_recipients != max(self.recipients, _LEAST):
            fields["max_recipients"] = self.max_recipients
        return fields

    @property
    def size(self) -> int:
        return self.users

    def block(self, parameters: Parameters) -> int:
        """The users in a block. Without a parameter for it, they are all in one."""
        if "a" in parameters:
            return -(-self.users // value_at(parameters["a"], self.users))
        return value_at(parameters.get("block_size", self.users), self.users)

    def _traces(self, scheme: Scheme) -> bool:
        return "trace" in scheme.extra_operations and self.users <= MOST_TRACED_USERS

    def request_lines(self, build: SchemeBuild) -> list[str]:
        return [
            f"users {self.users}",
            f"recipients {self.recipients}",
            f"bound {self.max_recipients}",
            f"block {self.block(build.parameters)}",
            f"trace {self._traces(build.scheme):d}",
        ]

    def work(self, build: SchemeBuild) -> Work:
        sizes = self.users, self.recipients, self.max_recipients, self.block(build.parameters)
        return declared_work(build, *sizes, traces=self._traces(build.scheme))

    def declined_by(self, scheme: Scheme, parameters: Parameters) -> str | None:
        if scheme.id in _WITHOUT_RECIPIENT_SET and self.recipients < self.users:
            return (
                "It has no recipient set: every user can open every header. So it is ranked only "
                "where the recipients are 100%."
            )
        if (block := self.block(parameters)) > self.users:
            return f"Its blocks of {block:,} are larger than the {self.users:,} users."
        return None

    def omits(self, operation: str, scheme: Scheme, arithmetic: Arithmetic) -> str | None:
        if operation not in scheme.extra_operations:
            return "It has no tracing algorithm."
        if not self._traces(scheme):
            return f"Tracing is measured at up to {MOST_TRACED_USERS} users."
        return None

    def cheon_parameter(self, scheme: Scheme, parameters: Parameters) -> int:
        if scheme.properties.identity_based:
            return self.max_recipients
        return self.block(parameters)


class BroadcastRequest(WorkloadRequest):
    users: _Amount
    recipients: _Amount = DEFAULT_RECIPIENTS
    max_recipients: Annotated[_Amount, OPTIONAL] = None

    def canonical(self, files: Files) -> BroadcastWorkload:
        with in_field("users"):
            users = _within(read_count(self.users, "10000"), _LEAST, MAX_USERS)
        with in_field("recipients"):
            recipients = _within(_share(self.recipients, users), 1, users)
        least = max(recipients, _LEAST)
        with in_field("max_recipients"):
            bound = least if self.max_recipients is None else _share(self.max_recipients, users)
            bound = _within(least if bound == recipients else bound, least, MAX_USERS)
        return BroadcastWorkload(users, recipients, bound)
