"""Reads a scheme's description: its TOML, its declarations and the trees of its equations."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any, NamedTuple

from pairbench.common import InputError, resolve
from pairbench.model.source_digests import as_toml

from .errors import DescriptionError, Position
from .limits import LIMITS
from .polynomials import Role
from .syntax import Excerpt, Name, Node, parse_declarations, parse_equation, parse_expression

MAX_TITLE_CHARACTERS = 60

_DECLARING = (Role.MASTER, Role.FIXED, Role.HASHED, Role.KEY_RANDOM, Role.CT_RANDOM)
_REQUIRED = ("name", "policy", "master", "key", "ct", "mask", "decrypt")
_FIELDS = (*_REQUIRED, "fixed", "hashed", "key_random", "ct_random", "degree", "uses", "both")
_POLICIES = {
    **dict.fromkeys(("ciphertext", "ct", "cp", "cp-abe", "ciphertext-policy"), Role.CT),
    **dict.fromkeys(("key", "kp", "kp-abe", "key-policy"), Role.KEY),
}
_USES = {"one": False, "many": True}
_TOML_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)")
_START = Position(1, 1)


class Declaration(NamedTuple):
    """A variable, with or without an index, or a component with its equation."""

    role: Role
    name: Name
    value: Node | None = None

    @property
    def label(self) -> str:
        """The name in placements and in the catalog: `C_j` for C[j]."""
        return "_".join(filter(None, (self.name.name, self.name.index)))


@dataclass(frozen=True)
class Description:
    name: str
    # Role.KEY or Role.CT.
    policy_side: Role
    multi_use: bool
    degree: int | None
    # By name and index letter, in the order written.
    declared: dict[tuple[str, str], Declaration]
    both: list[Name]
    mask: Node
    decrypt: Node

    def with_role(self, *roles: Role) -> list[Declaration]:
        return [each for each in self.declared.values() if each.role in roles]

    def indices(self, role: Role) -> tuple[str, ...]:
        """The index letters that a declaration with this role may have."""
        if role in (Role.MASTER, Role.FIXED, Role.HASHED):
            return ("a", "c" if role == Role.HASHED else "i")
        side = Role.KEY if role in (Role.KEY, Role.KEY_RANDOM) else Role.CT
        return ("j", "l") if side == self.policy_side else ("a",)


def read_description(text: str) -> Description:
    fields = _TomlFields(text)
    description = Description(
        name=fields.title(),
        policy_side=_POLICIES[fields.choice("policy", _POLICIES)],
        multi_use="uses" not in fields.values or _USES[fields.choice("uses", _USES)],
        degree=fields.degree(),
        declared={},
        both=parse_declarations(fields.source("both")),
        mask=parse_expression(fields.source("mask")),
        decrypt=parse_expression(fields.source("decrypt")),
    )
    for role in _DECLARING:
        for name in parse_declarations(fields.source(role.field)):
            _declare(description, Declaration(role, name))
            if len(description.declared) > LIMITS.declarations:
                message = f"a description declares at most {LIMITS.declarations} variables."
                raise DescriptionError(message, name.position)
    for role in (Role.KEY, Role.CT):
        for equation in _equations(fields.source(role.field)):
            _declare(description, Declaration(role, *parse_equation(equation)))
    for name in description.both:
        _check_both(description, name)
    if description.degree and not any(letter == "i" for _, letter in description.declared):
        message = "degree is the range of i, and no variable is declared with [i]. Remove it."
        raise DescriptionError(message, fields.position("degree"))
    return description


def _equations(source: Excerpt) -> list[Excerpt]:
    """Splits a field into equations. A line with no `=` continues the one above it."""
    found = list(re.finditer(r"[^;\s][^;\n\v]*(?:[\n\v][^;=\n\v]*+(?!=))*", source.text))
    if not 0 < len(found) <= LIMITS.components:
        field = source.position.field
        message = f"{field} takes 1 to {LIMITS.components} equations, such as L = r."
        raise DescriptionError(message, source.position)
    return [source.part(*each.span()) for each in found]


def _declare(description: Description, new: Declaration) -> None:
    name, allowed = new.name, description.indices(new.role)
    if name.name == "eps":
        message = "eps is the coefficient of a row. Choose another name."
        raise DescriptionError(message, name.position)
    if name.index and name.index not in allowed:
        raise DescriptionError(
            f"{name} cannot be in {new.role.field}: with the policy in the "
            f"{description.policy_side.noun}, the index there is {' or '.join(allowed)}.",
            name.position,
        )
    if name.index == "i" and description.degree is None:
        raise DescriptionError(f"{name} needs the field degree, as in degree = 3.", name.position)
    for old in description.declared.values():
        if str(old.name) == str(name):
            message = f"{name} is already in {old.role.field}. Rename one of them."
            raise DescriptionError(message, name.position)
        # A sweep may spell a placement in any letter case, with or without underscores.
        if old.value and new.value and _normalised(old.label) == _normalised(new.label):
            message = f"{name} and {old.name} would be confused in a placement. Rename one of them."
            raise DescriptionError(message, name.position)
    description.declared[name.symbol] = new


def _normalised(label: str) -> str:
    return label.replace("_", "").lower()


def _check_both(description: Description, name: Name) -> None:
    listed = description.declared.get(name.symbol)
    if listed and listed.role == Role.HASHED:
        message = f"{name} is hashed, and hashes to two groups cannot share an unknown logarithm."
        raise DescriptionError(message, name.position)
    if not listed or listed.role not in (Role.MASTER, Role.FIXED):
        message = f"both takes variables as master or fixed declare them, and {name} is not one."
        raise DescriptionError(message, name.position)


class _TomlFields:
    """The TOML's values with their positions, which tomllib does not keep."""

    def __init__(self, text: str) -> None:
        if len(text) > LIMITS.characters:
            message = f"a description has at most {LIMITS.characters:,} characters."
            raise DescriptionError(message, _START)
        text = as_toml(text)
        self._whole = Excerpt(text, _START)
        self.values: dict[str, Any] = {}
        self._starts: dict[str, int] = {}
        for written, value in _read_toml(text).items():
            start = rf"""^[ \t\[]*["']?({re.escape(written)})["']?[ \t]*(=[ \t]*|\])"""
            found = re.search(start + r"""(\"{3}\n?|'{3}\n?|["']|)""", text, re.MULTILINE)
            try:
                field = resolve(written, _FIELDS, "field")
            except InputError as error:
                position = self._position_at(found and found.start(1))
                raise DescriptionError(error.message, position) from None
            self._starts[field] = found.end() if found else 0
            if field in self.values:
                raise DescriptionError(f"{field} is given twice. Keep one.", self.position(field))
            self.values[field] = value
        if missing := [field for field in _REQUIRED if field not in self.values]:
            raise DescriptionError(f"the description lacks {', '.join(missing)}.", _START)

    def _position_at(self, offset: int | None) -> Position:
        return self._whole.part(offset or 0, 0).position

    def _text(self, field: str) -> str:
        value = self.values.get(field, "")
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return ";".join(value)
        if not isinstance(value, str):
            raise DescriptionError(f"{field} takes text in quotes.", self.position(field))
        return value

    def position(self, field: str) -> Position:
        return self._position_at(self._starts.get(field))._replace(field=field)

    def source(self, field: str) -> Excerpt:
        """Returns a field's text as the file lays it out, so errors have the file's positions."""
        text, value = self._text(field), self.values.get(field)
        written = self._whole.text[self._starts.get(field, 0) :]
        if isinstance(value, list):
            text = _laid_out(value, written)
        elif "\\n" in written.partition("\n")[0] and not written.startswith(text):
            # An escaped line end is two characters wide, and starts no line of the file.
            text = text.replace("\n", " \v")
        blanked = re.sub(r"#[^\n\v]*", lambda comment: " " * len(comment[0]), text)
        return Excerpt(blanked, self.position(field))

    def title(self) -> str:
        title = " ".join(self._text("name").split())
        if not 0 < len(title) <= MAX_TITLE_CHARACTERS or not title.isprintable():
            message = f"name takes 1 to {MAX_TITLE_CHARACTERS} printable characters."
            raise DescriptionError(message, self.position("name"))
        return title

    def choice(self, field: str, choices: dict[str, Any]) -> str:
        try:
            return resolve(self._text(field), choices, field)
        except InputError as error:
            raise DescriptionError(error.message, self.position(field)) from None

    def degree(self) -> int | None:
        if (degree := self.values.get("degree")) is None:
            return None
        if type(degree) is not int or not 1 <= degree <= LIMITS.exponent:
            message = f"degree takes a whole number from 1 to {LIMITS.exponent}, with no quotes."
            raise DescriptionError(message, self.position("degree"))
        return degree


def _laid_out(items: list[str], written: str) -> str:
    """Joins a list's items at their offsets in the file, with `;` for each closing quote."""
    text = ""
    for item in items:
        found = re.compile(f"(?<=[\"']){re.escape(item)}[\"']").search(written, len(text))
        text += re.sub(".", " ", written[len(text) : found.start() if found else 0]) + item + ";"
    return text[:-1]


def _read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = _TOML_ERROR.fullmatch(str(error))
        cause = found[1] if found else "a value is too large"
        position = Position(int(found[2]), int(found[3])) if found and found[2] else _START
        raise DescriptionError(
            f'this is not TOML: {cause}. Write each field as in mask = "alpha*s", with straight '
            'quotes, and with """ around several lines.',
            position,
        ) from None
