"""Why a policy's text is refused, and where."""

import re
import unicodedata
from collections.abc import Sequence

from lark import Token, UnexpectedCharacters

from pairbench.common import InputError, shorten
from pairbench.model.policy.names import LETTER, QUOTES, WORD_END, stray_character
from pairbench.model.policy.ranges import MONTH, RANGE_FORMS

# On one letter, as in Unicode's stream-safe text. Sorting them for NFC takes quadratic time.
MAX_ACCENTS = 30

POSTFIX_GATE = re.compile("([0-9]{1,9})of([0-9]{1,9})")

_NAMES = ("BARE", "QUOTED", "COSMIAN")
# In a threshold's list, `1,000` would otherwise be read as 1 and an attribute called 000.
_GROUPED_DIGITS = re.compile(rf"[0-9]{{1,3}},[0-9]{{3}}{WORD_END}")
_WORD = re.compile(f"{LETTER}+")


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
        raise refuse_at(text, match.start(), f"{match[0]!a} is not text. Remove it.")
    for run in re.finditer(rf"[^\w\x00-\x7f]{{{MAX_ACCENTS + 1},}}", text):
        classes = "".join(unicodedata.category(character)[0] for character in run[0])
        if (at := classes.find("M" * (MAX_ACCENTS + 1))) >= 0:
            cause = f"a letter has more accents than the limit of {MAX_ACCENTS}."
            raise refuse_at(text, run.start() + at, cause)
    return unicodedata.normalize("NFC", text)


def refuse_at(text: str, offset: int, cause: str) -> PolicyError:
    lines = text[: offset + 1].split("\n")
    return PolicyError(cause, len(lines), len(lines[-1]))


def explain_character(rest: str) -> str:
    if rest[0] in "¬~":
        return f"for {rest[0]!r}, write 'not' or '!'. If it is part of a name, quote the name."
    if rest[0] in QUOTES:
        return "this quote is never closed."
    return f"{rest[0]!r} cannot be used here. If it is part of a name, quote the name."


def check_token(text: str, token: Token, before: Sequence[Token]) -> None:
    """Refuses a token that the grammar would take, but perhaps not as its writer meant it."""
    start, kinds = token.start_pos or 0, [each.type for each in before[-2:]]
    if token.type in ("BARE", "COSMIAN") and (at := stray_character(token)) is not None:
        raise refuse_at(text, start + at, explain_character(token[at:]))
    if kinds[-1:] == ["COMPARE"] and _GROUPED_DIGITS.match(text, start):
        raise refuse(token, "write the number without commas, or a space after the comma.")
    if token == "&" and kinds[-1:] == ["BARE"] and "COMPARE" not in kinds:
        if before[-1].end_pos == start and (word := _WORD.match(text, start + 1)):
            left, right = shorten(before[-1].value, 30), shorten(word[0], 30)
            raise refuse(
                token,
                f"'{left}&{right}' has two readings: one attribute in OpenABE and Charm, and an "
                f"AND elsewhere. Write \"{left}&{right}\" in quotes, or '{left} and {right}'.",
            )
    elif token.type == "COSMIAN" and kinds[-1:] == ["_NOT"] and before[-1] != "!":
        raise refuse(
            before[-1],
            f"{shorten(f'{before[-1]} {token}')!r} has two readings: one attribute in Cosmian, "
            f"and a negated one elsewhere. Quote it, or write ! for {before[-1].value!r}.",
        )
    elif len(kinds) == 2 and {kinds[0], token.type} == {"BARE", "COSMIAN"}:
        first, operator = before[-2:]
        if operator.lower() in ("and", "or", "&") and not first.isdigit():
            raise refuse(
                operator,
                f"{shorten(f'{first} {operator} {token}')!r} has two readings: one attribute in "
                f"Cosmian, and two elsewhere. Quote it, or write && or || for {operator.value!r}.",
            )


def _explain_missing_operator(text: str, previous: Token, token: Token) -> str:
    if any(map(POSTFIX_GATE.fullmatch, text.split())):
        return (
            "postfix notation has only unquoted names and gates, and ends in a gate, as in "
            "'a b c 2of3'. Otherwise write '2 of (a, b, c)'."
        )
    if re.fullmatch(MONTH, previous) or re.fullmatch(MONTH, token):
        return "write a date as in 'Sent > June 9, 2021', or quote a name that has spaces."
    if token.lower() == "in":
        return f"{RANGE_FORMS}. If this is no range, quote the name that has spaces."
    name = shorten(f"{previous} {token}")
    hint = f', or quote a name that has spaces: "{name}"' if token.type == "BARE" else ""
    return f"expected 'and' or 'or' before {shorten(token.value)!r}. Add one{hint}."


def explain_token(
    text: str, token: Token, previous: Token | None, expected: set[str]
) -> PolicyError:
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
        return refuse(token, _explain_missing_operator(text, previous, token))
    if token.type == "COMPARE" and "BARE" not in expected:
        return refuse(token, "a comparison has two sides. For a range, write 'x > 1 and x < 5'.")
    if "BARE" in expected:
        return refuse(token, f"expected an attribute, not {found}.")
    if token.type == "_NOT":
        return refuse(
            token,
            f"{found} goes before what it negates, as in 'a and not b' or 'not x in (3-9)'. "
            "If it is part of a name, quote the name.",
        )
    if token in (")", "]"):
        return refuse(token, f"{found} matches no opening bracket.")
    return refuse(token, f"{found} is out of place. Write 'a and b', 'a or b' or '2 of (a, b, c)'.")
