"""Reads the whole of a policy's text, or refuses it with the position and the cause."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from pairbench.errors import InputError, shorten
from pairbench.policy.names import BARE, LETTER, QUOTED, normalise, read_bare, read_quoted
from pairbench.policy.tree import Policy

MAX_LEAVES = 10_000
MAX_NESTING = 1_000
MAX_TEXT_BYTES = 1 << 20

_WORD_END = rf"(?!{LETTER}|:)"
_GRAMMAR = rf"""
    chain: term ((AND | OR) term)*
    ?term: BARE -> bare
         | QUOTED -> quoted
         | "(" chain ")"
         | "[" chain "]"
         | BARE _OF ("(" _chains ")" | "[" _chains "]") -> threshold
    _chains: chain ("," chain)*

    AND.1: /and{_WORD_END}|&&?/i
    OR.1: /or{_WORD_END}|\|\|?/i
    _OF.1: /of{_WORD_END}/i
    BARE: /(?!(?i:not){_WORD_END}){BARE}/
    QUOTED: /{QUOTED}/
    %ignore /\s+/
"""
_NAMES = ("BARE", "QUOTED")
_NESTING = {"(": 1, "[": 1, ")": -1, "]": -1}
_TOO_DEEP = f"brackets nest deeper than the limit of {MAX_NESTING:,}"
_TOO_LONG = f"the policy is longer than the limit of {MAX_TEXT_BYTES:,} bytes"


def _refuse(at: Token | UnexpectedCharacters, cause: str) -> InputError:
    return InputError(f"line {at.line}, column {at.column}: {cause}")


class _Builder(Transformer[Token, Policy]):
    def bare(self, children: list[Token]) -> Policy:
        return Policy((read_bare(children[0]),))

    def quoted(self, children: list[Token]) -> Policy:
        if not (name := read_quoted(children[0])):
            raise _refuse(children[0], "these quotes are empty. Put an attribute in them.")
        return Policy((name,))

    def threshold(self, children: list[Any]) -> Policy:
        count, *terms = children
        if not re.fullmatch("[0-9]{1,9}", count) or not 1 <= int(count) <= len(terms):
            raise _refuse(
                count, f"the threshold must be from 1 to {len(terms)}, not {shorten(count.value)}."
            )
        return Policy.gate(int(count), terms)

    def chain(self, children: list[Any]) -> Policy:
        terms, operators = children[::2], children[1::2]
        kinds = [operator.type for operator in operators]
        first_or = kinds.index("OR") if "OR" in kinds else len(kinds)
        if "AND" in kinds[first_or:]:
            at = kinds.index("AND", first_or)
            a, b, c = (_abridge(term) for term in terms[at - 1 : at + 2])
            raise _refuse(
                operators[at],
                f"an 'and' after an 'or' has two readings: '({a} or {b}) and {c}' in Charm, "
                f"'{a} or ({b} and {c})' elsewhere. Add brackets.",
            )
        conjunction = Policy.gate(first_or + 1, terms[: first_or + 1])
        return Policy.gate(1, [conjunction, *terms[first_or + 1 :]])


def _abridge(term: Policy) -> str:
    return shorten(term.text, 30) if len(term.nodes) == 1 else "(…)"


@cache
def _parser() -> Lark:
    # LALR builds the policy as it reduces, on a stack of its own, so depth costs no recursion.
    return Lark(_GRAMMAR, start="chain", parser="lalr", lexer="basic", transformer=_Builder())


def _explain_character(rest: str) -> str:
    if re.match(rf"[!¬~]|not{_WORD_END}", rest, re.IGNORECASE):
        return "negation cannot be used, because no scheme in the catalog is non-monotone."
    if rest[0] in "<>=≤≥":
        return "numeric comparisons are not supported. If this is part of a name, quote the name."
    if rest[0] in "\"'“”„\u2018\u2019":
        return "this quote is never closed."
    return f"{rest[0]!r} cannot be used here. If it is part of a name, quote the name."


def _explain_token(token: Token, previous: Token | None, expected: set[str]) -> InputError:
    if previous is None and token.type == "$END":
        return InputError("line 1, column 1: the policy is empty. Name at least one attribute.")
    if token.type == "$END":
        lacking = "an attribute" if "BARE" in expected else "a closing bracket"
        if previous is not None and previous.type == "_OF":
            lacking = "a list in brackets"
        return InputError(
            f"line {token.end_line}, column {token.end_column}: the policy ends without {lacking}."
        )
    found = repr(shorten(token.value))
    if previous is not None and previous.type in _NAMES and token.type in _NAMES:
        name = shorten(f"{previous} {token}")
        hint = f', or quote a name that has spaces: "{name}"' if token.type == "BARE" else ""
        return _refuse(token, f"expected 'and' or 'or' before {found}. Add one{hint}.")
    if "BARE" in expected:
        return _refuse(token, f"expected an attribute, not {found}.")
    if token in (")", "]"):
        return _refuse(token, f"{found} matches no opening bracket.")
    return _refuse(
        token, f"{found} is out of place. Write 'a and b', 'a or b' or '2 of (a, b, c)'."
    )


def parse_policy(text: str) -> Policy:
    text = normalise(text)
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise InputError(_TOO_LONG)
    parser: Any = _parser().parse_interactive(text)  # Lark leaves this interface untyped
    nesting, leaves = 0, 1
    previous = None
    try:
        for token in parser.lexer_thread.lex(parser.parser_state):
            nesting += _NESTING.get(token, 0)
            leaves += token.type in ("AND", "OR", "COMMA")
            if nesting > MAX_NESTING:
                raise _refuse(token, _TOO_DEEP)
            if leaves > MAX_LEAVES:
                raise _refuse(token, f"the policy has more leaves than the limit of {MAX_LEAVES:,}")
            parser.feed_token(token)
            previous = token
        policy: Policy = parser.feed_eof(previous)
    except UnexpectedCharacters as error:
        raise _refuse(error, _explain_character(text[error.pos_in_stream :])) from None
    except UnexpectedToken as error:
        raise _explain_token(error.token, previous, error.expected) from None
    # The canonical text is what is stored and read again, so it too must be within the limits.
    if policy.nesting > MAX_NESTING:
        raise InputError(f"written out in full, {_TOO_DEEP}")
    if len(policy.text.encode()) > MAX_TEXT_BYTES:
        raise InputError(f"written out in full, {_TOO_LONG}")
    return policy
