"""The errors that a user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. `str(error)` is fit to show to the user as it stands."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.message = message
        self.field = field


class QueueFullError(Exception):
    """A submitter has as many unfinished jobs as one may have."""


@contextmanager
def in_field(field: str) -> Iterator[None]:
    """Names the field in an `InputError` of the block, unless the error names one itself."""
    try:
        yield
    except InputError as error:
        raise InputError(error.message, error.field or field) from None
