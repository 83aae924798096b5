"""The error that says where a description is wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from pairbench.common import InputError
from pairbench.families.abe.designer.models import Fault


class Place(NamedTuple):
    line: int
    column: int
    field: str | None = None


class DescriptionError(InputError):
    def __init__(
        self, message: str, place: Place, leftover: str | None = None, cycle: Sequence[str] = ()
    ) -> None:
        super().__init__(f"line {place.line}, column {place.column}: {message}")
        self.problem = Fault(
            message=message, **place._asdict(), leftover=leftover, cycle=list(cycle)
        )
