"""From the tree of an equation to its polynomial: what each name and index means, and where."""

from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction

from pairbench.families.abe.designer.algebra import Algebra, Element
from pairbench.families.abe.designer.description import Declared, Description
from pairbench.families.abe.designer.errors import DescriptionError, Place
from pairbench.families.abe.designer.limits import LIMITS
from pairbench.families.abe.designer.polynomials import (
    ATTRIBUTE,
    EPS,
    ONE,
    RHO,
    SHARED,
    TAU,
    Atom,
    Kind,
    Polynomial,
    atoms,
    atoms_within,
    scaled,
    single,
    spell_atom,
)
from pairbench.families.abe.designer.syntax import (
    Call,
    Name,
    Node,
    Number,
    Power,
    Product,
    Sum,
    index_of,
)

_SHARED_BY_ALL = (Kind.MASTER, Kind.FIXED, Kind.HASHED)
_MAY_USE = {
    "key": (*_SHARED_BY_ALL, Kind.KEY_RANDOM),
    "ct": (*_SHARED_BY_ALL, Kind.CT_RANDOM),
    "mask": (Kind.MASTER, Kind.CT_RANDOM),
    "decrypt": (Kind.KEY, Kind.CT),
}
# What each letter, once it has a value, lets one write as an index.
_BINDS = {"": (), "a": (ATTRIBUTE,), "l": ("l",), "j": ("j", RHO, TAU)}
_LETTER = {RHO: "a", TAU: "l"}


def expand(
    description: Description, algebra: Algebra, node: Node, field: str, letter: str = ""
) -> Polynomial:
    """`letter` is the index of the component that the equation defines."""
    return _Scope(description, algebra, field, letter).polynomial(node)


@dataclass(frozen=True)
class _Scope:
    description: Description
    algebra: Algebra
    field: str
    letter: str
    i: int | None = None

    def polynomial(self, node: Node) -> Polynomial:
        return self.algebra.plain(self._value(node))

    def _value(self, node: Node) -> Element:
        algebra = self.algebra
        algebra.place = node.place
        match node:
            case Number(value):
                total = algebra.element(scaled(ONE, value))
            case Name():
                total = algebra.element(single(self._variable(node)))
            case Call():
                total = self._call(node)
            case Power(base):
                total = self._product([self._value(base)] * self._exponent(node), node.place)
            case Product(factors):
                values = [self._inverse(f) if divides else self._value(f) for divides, f in factors]
                total = self._product(values, node.place)
            case Sum(terms):
                total = algebra.add(
                    -self._value(t) if minus else self._value(t) for minus, t in terms
                )
        algebra.place = node.place
        return algebra.bounded(total)

    def _product(self, factors: list[Element], place: Place) -> Element:
        self.algebra.place = place
        total = self.algebra.element(ONE)
        for factor in factors:
            total = self.algebra.bounded(self.algebra.multiply(total, factor))
        return total

    def _exponent(self, power: Power) -> int:
        if power.exponent == "i" and self.i is not None:
            return self.i
        if power.exponent.isdigit() and int(power.exponent) <= LIMITS.exponent:
            return int(power.exponent)
        message = f"an exponent is a number up to {LIMITS.exponent}, or i inside sum(i, ...)."
        raise DescriptionError(message, power.place)

    def _inverse(self, node: Node) -> Element:
        divisor = self.polynomial(node)
        if not divisor:
            raise DescriptionError("this divides by zero.", node.place)
        if any(atom.kind == Kind.INVERSE for atom in atoms(divisor)):
            raise DescriptionError("a divisor may not itself divide by a sum.", node.place)
        for atom in atoms(divisor):
            if atom.kind != Kind.MASTER:
                message = f"only master variables may divide, and {spell_atom(atom)} is not one."
                raise DescriptionError(message, node.place)
            if len(divisor) > 1 and atom.index in (ATTRIBUTE, RHO):
                message = f"{spell_atom(atom)} may divide on its own, but not as part of a sum."
                raise DescriptionError(message, node.place)
        if len(divisor) > 1:
            return self.algebra.element(single(Atom(Kind.INVERSE, of=divisor)))
        ((monomial, coefficient),) = divisor
        inverted = tuple((atom, -power) for atom, power in monomial)
        return self.algebra.element(((inverted, Fraction(1) / coefficient),))

    def _variable(self, name: Name) -> Atom:
        if (name.name, self.field) == ("eps", "decrypt"):
            if name.index != "j" or self.letter != "j":
                raise DescriptionError("write eps[j], inside sum(j, ...).", name.place)
            return EPS
        declared = self._declared(name)
        if declared.kind not in _MAY_USE[self.field]:
            allowed = ", ".join(kind.field for kind in _MAY_USE[self.field])
            raise DescriptionError(
                f"{name} is from {declared.kind.field}, and {self.field} may use only {allowed}.",
                name.place,
            )
        index = name.index
        if declared.name.index == "c":
            if index != "1":
                message = f"a column is used as {name.name}[1] or as share({name.name})."
                raise DescriptionError(message, name.place)
        elif declared.name.index == "i":
            index = str(self.i) if index == "i" and self.i is not None else index
            if not index.isdigit() or int(index) > (self.description.degree or 0):
                message = f"{name} takes a number up to the degree, or i inside sum(i, ...)."
                raise DescriptionError(message, name.place)
        elif index:
            self._require(index, name.place)
        return Atom(declared.kind, name.name, index)

    def _declared(self, name: Name) -> Declared:
        declared = self.description.declared
        for letter in "ic" if name.index.isdigit() else [_LETTER.get(name.index, name.index)]:
            if found := declared.get((name.name, letter)):
                return found
        known = [each.name for each in declared.values()]
        near = [str(other) for other in known if other.name.lower() == name.name.lower()]
        near = near or get_close_matches(str(name), map(str, known))
        hint = f"There is {' and '.join(near)}." if near else "Declare it, or correct the name."
        raise DescriptionError(f"{name} is not declared. {hint}", name.place)

    def _require(self, index: str, place: Place) -> None:
        if index not in _BINDS[self.letter]:
            if self.letter:
                hint = f"Here an index is {' or '.join(_BINDS[self.letter])}."
            elif self.field == "decrypt":
                hint = "Put the term inside sum(j, ...)."
            else:
                hint = "Only the equation of a component with an index may use one."
            raise DescriptionError(f"the index {index} has no value here. {hint}", place)

    def _call(self, call: Call) -> Element:
        match call:
            case Call("x", (argument,)) if index_of(argument) in (ATTRIBUTE, RHO):
                self._require(index_of(argument), argument.place)
                return self.algebra.element(single(Atom(Kind.X, "x", index_of(argument))))
            case Call("share", (argument,)):
                return self.algebra.element(single(self._share(argument, call.place)))
            case Call("sum", (Name("i" | "I", ""), body)):
                if self.description.degree is None or self.i is not None:
                    message = "sum(i, ...) needs the field degree, and may not be inside another."
                    raise DescriptionError(message, call.place)
                values = range(self.description.degree + 1)
                return self.algebra.add(replace(self, i=i)._value(body) for i in values)
            case Call("sum", (Name("j" | "J", ""), body)):
                if self.field != "decrypt" or self.letter:
                    message = "sum(j, ...) is only for decrypt, and may not be inside another."
                    raise DescriptionError(message, call.place)
                marker = self.algebra.element(single(Atom(Kind.SUM)))
                return self.algebra.multiply(marker, replace(self, letter="j")._value(body))
        raise DescriptionError(
            "the functions are x(a), x(rho(j)), share(v), sum(i, ...) and sum(j, ...). "
            "For a product, write * before the bracket.",
            call.place,
        )

    def _share(self, argument: Node, place: Place) -> Atom:
        if self.letter != "j" or self.field == "decrypt":
            raise DescriptionError("only a component with the index j may use share.", place)
        if isinstance(argument, Name) and argument.index in ("", "c"):
            declared = self.description.declared
            plain = not argument.index and (argument.name, "") in declared
            if (argument.name, "c") in declared and not plain:
                return Atom(Kind.HASHED, argument.name, SHARED)
        secret = self.polynomial(argument)
        known = (Kind.CT_RANDOM,) if self.field == "ct" else (Kind.KEY_RANDOM, Kind.MASTER)
        for atom in atoms_within(secret):
            if atom.kind not in (*known, Kind.INVERSE) or atom.family[1] not in ("", "i"):
                raise DescriptionError(
                    f"{spell_atom(atom)} cannot be shared. Here share takes one value made of "
                    f"{' and '.join(kind.field for kind in known)} variables, or a hashed g[c].",
                    argument.place,
                )
        return Atom(Kind.SHARE, "", "j", secret)
