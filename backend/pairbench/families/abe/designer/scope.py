"""What a name means at one place of an equation, and which indices have a value there."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from .description import Declaration, Description
from .errors import DescriptionError, Position
from .indices import ATTRIBUTE, BOUND_BY, DECLARED_AS, IDENTIFIER, NEGATED, POSITIVE, RHO, ROW
from .polynomials import EPS, Atom, Role
from .syntax import SCALAR, Dimensions, Name

_SHARED_BY_ALL = (Role.MASTER, Role.FIXED, Role.HASHED)
_IN_GT = (Role.MASTER, Role.CT_RANDOM, Role.FIXED)
_MAY_USE = {
    "key": (*_SHARED_BY_ALL, Role.KEY_RANDOM),
    "ct": (*_SHARED_BY_ALL, Role.CT_RANDOM),
    "gt": _IN_GT,
    "mask": _IN_GT,
    "decrypt": (Role.KEY, Role.CT, Role.GT),
}
_WITH_AN_IDENTITY = {"mask": (Role.HASHED,), "decrypt": (Role.KEY_RANDOM,)}
_AS_PAPERS_WRITE = {
    "lambda": "Row j's share of a secret s is written share(s).",
    "omega": "Row j's coefficient in decrypt is written eps[j], and its share of 0 is share(0).",
}

# By a component's name and its index, which for rows is their kind if the scheme has negation.
ComponentDimensions = Mapping[tuple[str, str], Dimensions]


@dataclass(frozen=True)
class Scope:
    description: Description
    field: str
    # The index of the component that is being defined, or j inside sum(j, ...).
    letter: str = ""
    # With negation, an equation with j is read once for each kind of row.
    kind: str = ""
    # Whether this is inside pos or neg, and inside sum(a, ...).
    selected: bool = False
    comparing: bool = False
    i: int | None = None
    components: ComponentDimensions | None = None

    def entries(self, name: Name) -> tuple[Dimensions, list[Atom]]:
        """Resolves a name to its entries."""
        if (name.name, self.field) == ("eps", "decrypt"):
            if name.index != ROW or self.letter != ROW:
                raise DescriptionError("write eps[j], inside sum(j, ...).", name.position)
            return SCALAR, [EPS]
        declared = self._look_up(name)
        allowed = _MAY_USE[self.field]
        if self.description.policy_side is None:
            allowed += _WITH_AN_IDENTITY.get(self.field, ())
        if declared.role not in allowed:
            fields = ", ".join(role.field for role in allowed)
            raise DescriptionError(
                f"{name} is from {declared.role.field}, and {self.field} may use only {fields}.",
                name.position,
            )
        index, dimensions = self._index(name, declared), declared.name.dimensions
        if declared.value:
            index = self.kind if index == ROW and self.kind else index
            dimensions = self._dimensions_of_component(name, index)
        return dimensions, [Atom(declared.role, n, index) for n in dimensions.names(name.name)]

    def _index(self, name: Name, declared: Declaration) -> str:
        index = name.index
        if declared.name.index == "c":
            if index != "1":
                message = f"a column is used as {name.name}[1] or as share({name.name})."
                raise DescriptionError(message, name.position)
        elif declared.name.index == "i":
            index = str(self.i) if index == "i" and self.i is not None else index
            if not index.isdigit() or int(index) > (self.description.degree or 0):
                message = f"{name} takes a number up to the degree, or i inside sum(i, ...)."
                raise DescriptionError(message, name.position)
        elif index:
            self.require_bound(index, name.position)
        return index

    def _dimensions_of_component(self, name: Name, index: str) -> Dimensions:
        if index == RHO and self.kind == NEGATED:
            raise DescriptionError(
                f"the set lacks the attribute of a negated row, so {name} belongs inside pos(...). "
                f"Inside neg(...), write sum(a, ...) with {name.name}[a].",
                name.position,
            )
        declared_as = index if index == self.kind else DECLARED_AS.get(index, index)
        if found := (self.components or {}).get((name.name, declared_as)):
            return found
        kind, function = ("negated", "neg") if self.kind == POSITIVE else ("positive", "pos")
        message = f"{name} exists only on {kind} rows, so it belongs inside {function}(...)."
        raise DescriptionError(message, name.position)

    def _look_up(self, name: Name) -> Declaration:
        declared = self.description.written
        for letter in "ic" if name.index.isdigit() else [DECLARED_AS.get(name.index, name.index)]:
            if found := declared.get((name.name, letter)):
                return found
        known = [each.name for each in declared.values()]
        near = [str(other) for other in known if other.name.lower() == name.name.lower()]
        if not near and name.index == ROW and (meant := _AS_PAPERS_WRITE.get(name.name)):
            raise DescriptionError(f"{name} is not declared. {meant}", name.position)
        near = near or get_close_matches(str(name), map(str, known))
        hint = f"There is {' and '.join(near)}." if near else "Declare it, or correct the name."
        raise DescriptionError(f"{name} is not declared. {hint}", name.position)

    def require_bound(self, index: str, position: Position) -> None:
        description = self.description
        if index == IDENTIFIER:
            if self.field == "key" or (description.policy_side is None and self.field != "decrypt"):
                return
            hint = "It is the key's owner, whom only key may name."
            if description.policy_side is None:
                hint = "Put it in a component."
        else:
            bound = [each for each in BOUND_BY[self.letter] if description.has_index(each)]
            if index in bound or (index == ATTRIBUTE and self.comparing):
                return
            if not description.has_index(index):
                hint = description.why_no_index(index)
            elif self.letter:
                hint = f"Here an index is {' or '.join(bound)}."
            elif self.field == "decrypt":
                hint = "Put the term inside sum(j, ...)."
            else:
                hint = "Only the equation of a component with an index may use one."
        raise DescriptionError(f"the index {index} has no value here. {hint}", position)
