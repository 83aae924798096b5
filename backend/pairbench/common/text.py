"""Pieces of sentences."""

from collections.abc import Sequence


def shorten(text: str, length: int = 60) -> str:
    """Cuts a user's text down to what a message or a label has room for."""
    return text if len(text) <= length else text[: length - 1] + "…"


def join_words(words: Sequence[str]) -> str:
    """Joins them as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
