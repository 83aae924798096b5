"""Policies that are not infix: rabe's JSON, and the postfix notation of the cpabe toolkit."""

import json
import re

from pairbench.common import shorten, spend
from pairbench.model.policy.errors import POSTFIX_GATE, PolicyError, normalise, refuse_at
from pairbench.model.policy.names import BARE, KEYWORDS, stray_character
from pairbench.model.policy.tree import Policy

_STEPS_PER_NODE = 9
_READING = "reading a policy"
_RABE_NODES = (
    'in rabe\'s JSON an attribute is {"name": "a"}, and a gate is '
    '{"name": "and", "children": [...]} or the same with "or".'
)


def _rabe_node(pairs: list[tuple[str, object]]) -> Policy:
    spend(_STEPS_PER_NODE, _READING)
    match sorted(pairs, key=lambda pair: pair[0]):
        case [("name", str(name))] if name:
            try:
                return Policy((normalise(name),))
            except PolicyError as error:
                raise PolicyError(error.cause) from None
        case [("children", [_, *_] as children), ("name", str(word))]:
            below = [child for child in children if isinstance(child, Policy)]
            if len(below) == len(children) and word.lower() in ("and", "or"):
                return Policy.gate(1 if word.lower() == "or" else len(below), below)
    found = (f"{key}: {value}" if isinstance(value, str) else key for key, value in pairs)
    raise PolicyError(f"{_RABE_NODES} One here has {shorten(', '.join(found))!r}.")


def read_rabe_json(text: str) -> Policy:
    """Reads text that starts with a brace."""
    try:
        # No number belongs here, and `int` would raise on a long one.
        policy: Policy = json.loads(text, object_pairs_hook=_rabe_node, parse_int=float)
    except json.JSONDecodeError as error:
        cause = f"a policy in braces is read as rabe's JSON, and this is not JSON: {error.msg}."
        raise PolicyError(cause, error.lineno, error.colno) from None
    except RecursionError:
        raise PolicyError("this JSON nests too deep. Write it as in 'a and (b or c)'.") from None
    return policy


def is_postfix(text: str) -> bool:
    """Whether it is bare names alone, with a gate at the end. No infix policy is."""
    last_two = text.rsplit(maxsplit=1)
    if len(last_two) < 2 or not POSTFIX_GATE.fullmatch(last_two[1]):
        return False
    spend(len(text), _READING)
    return all(
        re.fullmatch(BARE, word) and stray_character(word) is None and word.lower() not in KEYWORDS
        for word in text.split()
    )


def read_postfix(text: str) -> Policy:
    """Reads a policy such as `a b c 2of3 d 1of2`."""
    stack: list[Policy] = []
    for word in re.finditer(r"\S+", text):
        spend(_STEPS_PER_NODE, _READING)
        if not (gate := POSTFIX_GATE.fullmatch(word[0])):
            stack.append(Policy((word[0],)))
            continue
        threshold, count = int(gate[1]), int(gate[2])
        if not 1 <= threshold <= count <= len(stack):
            cause = (
                f"in postfix notation, {word[0]!r} needs from 1 to all of the {count:,} terms "
                f"before it, and there are {len(stack):,}."
            )
            raise refuse_at(text, word.start(), cause)
        stack[-count:] = [Policy.gate(threshold, stack[-count:])]
    if len(stack) > 1:
        cause = f"in postfix notation this leaves {len(stack):,} terms. Add a gate that joins them."
        raise refuse_at(text, len(text.rstrip()) - 1, cause)
    return stack[0]
