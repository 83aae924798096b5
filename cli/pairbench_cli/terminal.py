"""Text on its way to a terminal."""

import sys


def printable(text: str) -> str:
    """Spells out control characters, so that a user's text cannot steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    """Prints a message to standard error, so that standard output holds only results."""
    print(printable(message), file=sys.stderr, flush=True)
