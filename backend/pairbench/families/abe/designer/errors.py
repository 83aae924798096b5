"""The error that says where a description is wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from pairbench.common import InputError

from .models import Fault


class Position(NamedTuple):
    line: int
    column: int
    field: str | None = None


class DescriptionError(InputError):
    def __init__(
        self, message: str, at: Position, leftover: str | None = None, cycle: Sequence[str] = ()
    ) -> None:
        super().__init__(f"line {at.line}, column {at.column}: {message}")
        self.problem = Fault(message=message, **at._asdict(), leftover=leftover, cycle=list(cycle))
