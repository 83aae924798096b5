"""Why a policy's text is refused, and where."""

import re
import unicodedata

from lark import Token, UnexpectedCharacters

from pairbench.common import InputError, shorten
from pairbench.model.policy.names import QUOTES, WORD_END

# On one letter, as in Unicode's stream-safe text. Sorting them for NFC takes quadratic time.
MAX_ACCENTS = 30

_NAMES = ("BARE", "QUOTED")


class PolicyError(InputError):
    """Lines and columns count characters from 1. A policy that is too large as a whole has none."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(f"line {line}, column {column}: {cause}" if line else cause)
        self.cause = cause
        self.line = line
        self.column = column


def refuse(at: Token | UnexpectedCharacters, cause: str) -> PolicyError:
    return PolicyError(cause, at.line, at.column)


def normalise(text: str) -> str:
    """Checks the text and converts it to NFC, so that accents that look alike are equal."""
    if match := re.search(r"[\x00\ud800-\udfff]", text):
        raise _refuse_at(text, match.start(), f"{match[0]!a} is not text. Remove it.")
    for run in re.finditer(rf"[^\w\x00-\x7f]{{{MAX_ACCENTS + 1},}}", text):
        classes = "".join(unicodedata.category(character)[0] for character in run[0])
        if (at := classes.find("M" * (MAX_ACCENTS + 1))) >= 0:
            cause = f"a letter has more accents than the limit of {MAX_ACCENTS}."
            raise _refuse_at(text, run.start() + at, cause)
    return unicodedata.normalize("NFC", text)


def _refuse_at(text: str, offset: int, cause: str) -> PolicyError:
    lines = text[: offset + 1].split("\n")
    return PolicyError(cause, len(lines), len(lines[-1]))


def explain_character(rest: str) -> str:
    if re.match("!=|≠", rest):
        return "'not equal' cannot be used. Write both sides, as in 'level < 5 or level > 5'."
    if re.match(rf"[!¬~]|not{WORD_END}", rest, re.IGNORECASE):
        return "negation cannot be used, because no scheme in the catalog is non-monotone."
    if rest[0] in QUOTES:
        return "this quote is never closed."
    return f"{rest[0]!r} cannot be used here. If it is part of a name, quote the name."


def explain_token(token: Token, previous: Token | None, expected: set[str]) -> PolicyError:
    if previous is None and token.type == "$END":
        return PolicyError("the policy is empty. Name at least one attribute.", 1, 1)
    if token.type == "$END":
        lacking = "an attribute" if "BARE" in expected else "a closing bracket"
        if previous is not None and previous.type == "_OF":
            lacking = "a list in brackets"
        if previous is not None and previous.type == "COMPARE":
            lacking = "the other side of its comparison"
        return PolicyError(f"the policy ends without {lacking}.", token.end_line, token.end_column)
    found = repr(shorten(token.value))
    if previous is not None and previous.type in _NAMES and token.type in _NAMES:
        name = shorten(f"{previous} {token}")
        hint = f', or quote a name that has spaces: "{name}"' if token.type == "BARE" else ""
        return refuse(token, f"expected 'and' or 'or' before {found}. Add one{hint}.")
    if token.type == "COMPARE" and "BARE" not in expected:
        return refuse(token, "a comparison has two sides. For a range, write 'x > 1 and x < 5'.")
    if "BARE" in expected:
        return refuse(token, f"expected an attribute, not {found}.")
    if token in (")", "]"):
        return refuse(token, f"{found} matches no opening bracket.")
    return refuse(token, f"{found} is out of place. Write 'a and b', 'a or b' or '2 of (a, b, c)'.")
