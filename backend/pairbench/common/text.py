"""Text from bytes, and pieces of sentences and patterns."""

from collections.abc import Sequence

from pairbench.common.errors import InputError


def decode_text(data: bytes) -> str:
    """Reads UTF-8, with or without a byte order mark, and refuses any other encoding."""
    try:
        # UTF-16 without its mark can be valid UTF-8, but no text has a NUL.
        if (place := data.find(0)) < 0:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        data, place = error.object, error.start
    near = data[max(place - 20, 0) : place + 20].decode(errors="replace").replace("\0", "")
    raise InputError(
        f"the text is not UTF-8 at {near!r}. It may be UTF-16 or Windows-1252. Save it as UTF-8."
    )


def shorten(text: str, length: int = 60) -> str:
    """Cuts a user's text down to what a message or a label has room for."""
    return text if len(text) <= length else text[: length - 1] + "…"


def join_words(words: Sequence[str]) -> str:
    """Joins them as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def repeated(pattern: str) -> str:
    """The regular expression `(?:pattern)*+`. Before 3.11.5, as in Debian 12, Python keeps what a
    failed last repetition had consumed. An alternative that fails at once puts that back."""
    return f"(?:{pattern}|(?!))*+"
