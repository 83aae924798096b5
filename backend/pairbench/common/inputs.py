"""Reading names, lists and JSON as users type them."""

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from pairbench.common.errors import InputError
from pairbench.common.metering import spend
from pairbench.common.number_lists import split_unambiguous
from pairbench.common.text import decode_text, shorten

Model = TypeVar("Model", bound=BaseModel)

MAX_LIST_ITEMS = 1000
# As many as 4 MiB of held attributes have. Each takes up to 300 bytes once it is parsed.
MAX_JSON_VALUES = 600_000
_STEPS_PER_JSON_VALUE = 6
_MOST_CHOICES_SHOWN = 100
_MOST_HINTS = 3
# One that is never closed runs to the end, so that no quote in it is tried as another's start.
JSON_STRING = rb'"(?:[^"\\]++|\\.?)*+(?:"|\Z)'


def _fold(name: str) -> str:
    return re.sub(r"[\s_\-\u2010-\u2015]", "", name).casefold()


def _short_forms(name: str) -> tuple[str, ...]:
    """`owner/name@version` without its owner, its version, or both."""
    unowned = name.rpartition("/")[2]
    return unowned, unowned.partition("@")[0], name.partition("@")[0]


def _unknown(name: str, known: Iterable[str], kind: str) -> str:
    folded = {_fold(candidate): candidate for candidate in known}
    spend(10 * len(folded), "looking up names")
    typed = _fold(name)
    # The last are the newest versions.
    in_full = [key for key in folded if typed in _short_forms(key)][-_MOST_HINTS:]
    nearest = [folded[key] for key in in_full or get_close_matches(typed[:60], folded, _MOST_HINTS)]
    if nearest:
        hint = f"Did you mean {' or '.join(nearest)}?"
    else:
        choices = list(folded.values())
        if (more := len(choices) - _MOST_CHOICES_SHOWN) > 0:
            choices[_MOST_CHOICES_SHOWN:] = [f"and {more:,} more"]
        hint = f"Choose from {', '.join(choices)}." if folded else "None is taken here."
    return f"unknown {kind} {shorten(name)!r}. {hint}"


def resolve(name: str, known: Iterable[str], kind: str, field: str | None = None) -> str:
    """The known name that `name` spells, in any letter case and with `-`, `_` or a space."""
    if name in (known := list(known)):
        return name
    spend(2 * len(known) + len(name) // 4, "looking up names")
    folded = {_fold(candidate): candidate for candidate in known}
    if _fold(name) not in folded:
        raise InputError(_unknown(name, folded.values(), kind), field)
    return folded[_fold(name)]


def one_of(known: Iterable[str], kind: str) -> BeforeValidator:
    """Lets a field take any spelling of the known names."""
    return BeforeValidator(
        lambda value: resolve(value, known, kind) if isinstance(value, str) else value
    )


def _as_list(
    value: object,
    split: Callable[[str], list[str]] = lambda s: s.split(","),
    separators: Sequence[str] = (",",),
) -> list[object]:
    given = value if isinstance(value, list | tuple) else [value]
    texts = (item.replace(", ", ",") for item in given if isinstance(item, str))
    marks = (text.count(mark) for text in texts for mark in separators)
    if len(given) > MAX_LIST_ITEMS or len(given) + sum(marks) > MAX_LIST_ITEMS:
        raise InputError(
            f"the list has more items than the limit of {MAX_LIST_ITEMS:,}. Give fewer."
        )
    items: list[object] = []
    for item in given:
        if isinstance(item, str):
            items += [part.strip() for part in split(item) if part.strip()]
        else:
            items.append(item)
    return items


def as_number_list(value: object) -> list[object]:
    """Splits a text, or each text of a list, into numbers that are still to be read."""
    return _as_list(value, split_unambiguous, ",; \t\r\n\xa0")


def _refuse_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise InputError("expected a number, not true or false")
    return value


LIST_OR_ONE = BeforeValidator(_as_list)
NUMBER_LIST = BeforeValidator(as_number_list)
NOT_BOOLEAN = BeforeValidator(_refuse_boolean)


class Input(BaseModel):
    """Fields that a user fills in. An unknown one is an error; a null one takes its default."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _check_fields(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            raise InputError(f"expected an object with fields from {', '.join(cls.model_fields)}")
        for name in fields:
            if name not in cls.model_fields:
                raise InputError(_unknown(name, cls.model_fields, "field"))
        return {name: value for name, value in fields.items() if value is not None}


class QueryInput(Input):
    """The parameters of a question. A blank one takes its default, as in a form."""

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields  # `Input` says what is wrong
        return {
            name: value
            for name, value in fields.items()
            if value not in ("", [""]) or name not in cls.model_fields
        }


def first_problem(errors: Sequence[Mapping[str, Any]]) -> InputError:
    """Pydantic's first complaint, with its place written as in `workloads[0].attributes`."""
    error = errors[0]
    cause = error.get("ctx", {}).get("error")
    steps = [step for step in error["loc"] if step not in ("query", "path")]
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    if isinstance(cause, InputError) and not field:
        return cause
    message = str(cause) if isinstance(cause, InputError) else error["msg"]
    match error.get("ctx"):
        case {"le": int(most) | float(most)}:
            message = f"the limit is {most:,.15g}. Give no more than that."
        case {"ge": int(least) | float(least)}:
            message = f"give at least {least:,.15g}."
    return InputError(message, shorten(field.removeprefix("."), 200) or None)


def count_values(body: bytes) -> int:
    """Bounds the number of values in JSON without parsing it, and refuses too many."""

    def separators(text: bytes) -> int:
        return text.count(b",") + text.count(b"[") + text.count(b"{")

    count = separators(body)
    if count > MAX_LIST_ITEMS and body.count(b'"') <= 4 * MAX_JSON_VALUES:
        spend(body.count(b'"') // 2, "reading the body")
        count = separators(re.sub(JSON_STRING, b"", body, flags=re.DOTALL))
    if count > MAX_JSON_VALUES:
        raise InputError(
            f"the JSON has more values than the limit of {MAX_JSON_VALUES:,}. Send it in parts."
        )
    return count


def refuse_repeated_fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """An `object_pairs_hook` for `json.loads`, which by itself keeps only the last."""
    if len(fields := dict(pairs)) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InputError(f"the field {shorten(name)!r} is given twice. Keep one.")
    return fields


def read_json(model: type[Model], body: bytes) -> Model:
    spend(_STEPS_PER_JSON_VALUE * count_values(body), "reading the body")
    try:
        return model.model_validate_json(body.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        decode_text(body)  # another encoding is the cause to name
        raise first_problem(error.errors(include_input=False)) from None
