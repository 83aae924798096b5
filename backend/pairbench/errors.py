"""The errors that a user can mend."""


class InputError(ValueError):
    """Input that cannot be used. `str(error)` is fit to show to the user as it stands."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.message = message
        self.field = field


class QueueFullError(Exception):
    """A submitter has as many unfinished jobs as one may have."""


def shorten(text: str, length: int = 60) -> str:
    """Cut a user's text down to what a message or a label has room for."""
    return text if len(text) <= length else text[: length - 1] + "…"
