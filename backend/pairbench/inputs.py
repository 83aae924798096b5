"""Reading names, lists and numbers as users type them."""

import codecs
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from pairbench.errors import InputError, shorten

Model = TypeVar("Model", bound=BaseModel)


def _fold(name: str) -> str:
    return re.sub(r"[\s_\-\u2010-\u2015]", "", name).casefold()


def _unknown(name: str, known: Iterable[str], kind: str) -> str:
    folded = {_fold(candidate): candidate for candidate in known}
    nearest = [folded[match] for match in get_close_matches(_fold(name)[:60], folded)]
    if nearest:
        hint = f"Did you mean {' or '.join(nearest)}?"
    else:
        hint = f"Choose from {', '.join(folded.values())}." if folded else "None is taken here."
    return f"unknown {kind} {shorten(name)!r}. {hint}"


def resolve(name: str, known: Iterable[str], kind: str, field: str | None = None) -> str:
    """The known name that `name` spells, in any letter case and with `-`, `_` or a space."""
    if name in (known := list(known)):
        return name
    folded = {_fold(candidate): candidate for candidate in known}
    if _fold(name) not in folded:
        raise InputError(_unknown(name, folded.values(), kind), field)
    return folded[_fold(name)]


def one_of(known: Iterable[str], kind: str) -> BeforeValidator:
    """Lets a field take any spelling of the known names."""
    return BeforeValidator(
        lambda value: resolve(value, known, kind) if isinstance(value, str) else value
    )


def _as_list(value: object) -> list[object]:
    items: list[object] = []
    for item in value if isinstance(value, list | tuple) else [value]:
        if isinstance(item, str):
            items += [part.strip() for part in item.split(",") if part.strip()]
        else:
            items.append(item)
    return items


def _refuse_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise InputError("expected a number, not true or false")
    return value


LIST_OR_ONE = BeforeValidator(_as_list)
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


def first_problem(errors: Sequence[Mapping[str, Any]]) -> InputError:
    """Pydantic's first complaint, with its place written as in `workloads[0].attributes`."""
    error = errors[0]
    cause = error.get("ctx", {}).get("error")
    steps = [step for step in error["loc"] if step not in ("query", "path")]
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    if isinstance(cause, InputError) and not field:
        return cause
    message = str(cause) if isinstance(cause, InputError) else error["msg"]
    return InputError(message, field.removeprefix(".") or None)


def read_json(model: type[Model], body: bytes) -> Model:
    try:
        return model.model_validate_json(body.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        raise first_problem(error.errors(include_input=False)) from None
