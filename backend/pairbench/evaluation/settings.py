"""The small TOML file that chooses what a report shows."""

import json
import tomllib
from typing import Annotated, get_args

from pydantic import BeforeValidator, Field, StringConstraints, ValidationError

from pairbench.common import InputError, decode_text, one_of
from pairbench.common.inputs import Input, first_problem
from pairbench.reports import ExportUnit
from pairbench.reports.layouts import DocumentClass


def _without_commands(name: object) -> object:
    """TOML reads the start of "\\textsc" as a tab, and that of "\\fame" as a form feed."""
    if isinstance(name, str) and any(character < " " for character in name):
        raise InputError("a name is printed as plain text, so write it without TeX commands.")
    return name


_Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=60),
    BeforeValidator(_without_commands),
]
# Left to the nearest spelling, this would be "s".
_MICRO = BeforeValidator(lambda unit: "us" if unit in ("\u00b5s", "\u03bcs") else unit)


class SecurityClaim(Input):
    """What the authors of a submitted scheme say of its proof."""

    security_model: _Name | None = None
    q_type: Annotated[bool, Field(strict=True)] | None = None


class ReportSettings(Input):
    """docs/guides/reports.md describes each field. Schemes are named by their keys."""

    schemes: list[str] = Field(default=[])
    ours: str | None = None
    goals: list[str] = Field(default=[])
    placed_for: str | None = None
    variant: str | None = None
    curves: list[str] = Field(default=[])
    main_machine: str | None = None
    sizes: list[Annotated[int, Field(strict=True, ge=1)]] = Field(default=[])
    unit: Annotated[ExportUnit, one_of(["auto", "s", "ms", "us"], "unit"), _MICRO] = "auto"
    document_class: Annotated[
        DocumentClass | None, one_of(get_args(DocumentClass), "document class")
    ] = None
    anonymous: Annotated[bool, Field(strict=True)] = False
    names: dict[str, _Name] = Field(default={})
    claims: dict[str, SecurityClaim] = Field(default={})

    def to_toml(self) -> str:
        return to_toml(self.model_dump(exclude_defaults=True))


def to_toml(fields: dict[str, object]) -> str:
    """Writes texts, numbers, lists and tables, whose values JSON spells as TOML does."""

    def spelled(value: object) -> str:
        if isinstance(value, dict):
            return f"{{ {', '.join(f'{spelled(k)} = {spelled(v)}' for k, v in value.items())} }}"
        return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")

    return "".join(f"{name} = {spelled(value)}\n" for name, value in fields.items())


def read_settings(name: str, content: bytes, **flags: object) -> ReportSettings:
    """Reads a settings file, whose name is for messages. `flags` replace its fields."""
    try:
        fields = tomllib.loads(decode_text(content))
        names = fields.get("names")
        if isinstance(names, dict) and (lost := names.keys() & ReportSettings.model_fields):
            raise InputError(f"{min(lost)} is under [names]. Move it above that line.")
        return ReportSettings.model_validate(fields | flags)
    except ValidationError as error:
        raise InputError(str(first_problem(error.errors())), name) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'this is not TOML: {error}. Write lines such as unit = "ms".', name
        ) from None
    except InputError as error:
        raise InputError(str(error), name) from None
