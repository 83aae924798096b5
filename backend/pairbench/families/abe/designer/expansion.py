"""Expands an equation's tree to polynomials, one for each of its entries."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from . import matrices
from .algebra import Algebra, Element
from .errors import DescriptionError, Position
from .indices import ATTRIBUTE, IDENTIFIER, KINDS, NEGATED, POSITIVE, RHO, ROW, SHARED, finest
from .limits import LIMITS
from .matrices import Matrix, scalar
from .polynomials import (
    DIFFERENCE,
    ONE,
    X_MINUS_X_RHO,
    Atom,
    Polynomial,
    Role,
    atoms,
    from_atom,
    scaled,
)
from .scope import Scope
from .shares import share_of, share_of_columns, share_with, split_of
from .syntax import (
    SCALAR,
    Dimensions,
    FunctionCall,
    Name,
    Node,
    Number,
    Power,
    Product,
    Sum,
    index_of,
)

_FUNCTIONS = (
    "the functions are x(a), x(rho(j)), x(id), share(v), share(v, g), split(v), pos(v), neg(v), "
    "vec(v, w, ...), tr(v), sum(i, ...), sum(j, ...) and sum(a, ...). For a product, write * "
    "before the bracket."
)


class Expansion(NamedTuple):
    dimensions: Dimensions
    # Empty where it is all inside the pos or neg of the other kind of row.
    entries: list[Polynomial]


def expand(scope: Scope, algebra: Algebra, node: Node) -> Expansion:
    value = _Expander(scope, algebra).value(node)
    if value is None:
        return Expansion(SCALAR, [])
    return Expansion(value.dimensions, list(map(algebra.to_polynomial, value.entries)))


def expand_scalar(scope: Scope, algebra: Algebra, node: Node, what: str) -> Polynomial:
    dimensions, entries = expand(scope, algebra, node)
    if dimensions != SCALAR:
        message = f"{what} is one number, and this is {dimensions}."
        raise DescriptionError(message, node.position)
    return entries[0] if entries else ()


@dataclass(frozen=True)
class _Expander:
    """A value of None is absent: it is inside the pos or neg of the other kind of row."""

    scope: Scope
    algebra: Algebra

    def value(self, node: Node) -> Matrix | None:
        algebra = self.algebra
        algebra.position = node.position
        total: Matrix | None
        match node:
            case Number(value):
                total = self._scalar(scaled(ONE, value))
            case Name():
                dimensions, entries = self.scope.entries(node)
                total = Matrix(dimensions, [algebra.element(from_atom(e)) for e in entries])
            case FunctionCall():
                total = self._call(node)
            case Power(base):
                total = self._product([self._base(base)] * self._exponent(node), node.position)
            case Product(factors):
                values = [self._inverse(f) if divides else self.value(f) for divides, f in factors]
                total = self._product(values, node.position)
            case Sum(terms):
                signed = ((minus, self.value(term)) for minus, term in terms)
                total = self._sum((-v if v and minus else v for minus, v in signed), node.position)
        algebra.position = node.position
        return total and self._within_limits(total)

    def _within(self, **changes: Any) -> "_Expander":
        return _Expander(replace(self.scope, **changes), self.algebra)

    def _scalar(self, value: Polynomial) -> Matrix:
        return scalar(self.algebra.element(value))

    def _within_limits(self, value: Matrix) -> Matrix:
        if len(value.entries) > LIMITS.declarations:
            message = f"this has more than {LIMITS.declarations} entries, which is the limit."
            raise DescriptionError(message, self.algebra.position)
        return Matrix(value.dimensions, list(map(self.algebra.check_size, value.entries)))

    def _sum(self, terms: Iterable[Matrix | None], position: Position) -> Matrix | None:
        present = list(filter(None, terms))
        self.algebra.position = position
        return matrices.add(self.algebra, present) if present else None

    def _product(self, factors: list[Matrix | None], position: Position) -> Matrix | None:
        self.algebra.position = position
        total = self._scalar(ONE)
        for factor in factors:
            if factor is None:
                return None
            total = self._within_limits(matrices.multiply(self.algebra, total, factor))
        return total

    def _base(self, node: Node) -> Matrix | None:
        if (value := self.value(node)) and not value.is_scalar:
            message = f"only a number has powers, and this is {value.dimensions}."
            raise DescriptionError(message, node.position)
        return value

    def _exponent(self, power: Power) -> int:
        if power.exponent == "i" and self.scope.i is not None:
            return self.scope.i
        if power.exponent.isdigit() and int(power.exponent) <= LIMITS.exponent:
            return int(power.exponent)
        message = f"an exponent is a number up to {LIMITS.exponent}, or i inside sum(i, ...)."
        raise DescriptionError(message, power.position)

    def _inverse(self, node: Node) -> Matrix:
        divisor = expand_scalar(self.scope, self.algebra, node, "a divisor")
        if not divisor:
            raise DescriptionError("this divides by zero.", node.position)
        if self.scope.comparing and any(atoms(divisor)):
            divisor = _as_difference(divisor, node.position)
        else:
            self._check_divisor(divisor, node.position)
        if len(divisor) > 1:
            index = finest(atom.index for atom in atoms(divisor))
            return self._scalar(from_atom(Atom(Role.INVERSE, "", index, divisor)))
        ((monomial, coefficient),) = divisor
        inverted = tuple((atom, -power) for atom, power in monomial)
        return self._scalar(((inverted, Fraction(1) / coefficient),))

    def _check_divisor(self, divisor: Polynomial, position: Position) -> None:
        if any(atom.role == Role.INVERSE for atom in atoms(divisor)):
            raise DescriptionError("a divisor may not itself divide by a sum.", position)
        for atom in atoms(divisor):
            if atom.role == Role.X and self.scope.field != "key":
                raise DescriptionError(
                    f"{atom} may divide only in key. A public key cannot hold a quotient for every "
                    "attribute: divide in the key, and multiply here.",
                    position,
                )
            if atom.role not in (Role.MASTER, Role.X):
                message = f"only master variables may divide, or in a key x, and {atom} is neither."
                raise DescriptionError(message, position)
            if atom.index == IDENTIFIER and self.scope.description.policy_side:
                raise DescriptionError('x(id) may divide only with policy = "identity".', position)

    def _call(self, call: FunctionCall) -> Matrix | None:
        scope, algebra = self.scope, self.algebra
        match call:
            case FunctionCall("x", (at,)) if index_of(at) in (ATTRIBUTE, RHO, IDENTIFIER):
                scope.require_bound(index_of(at), at.position)
                return self._scalar(from_atom(Atom(Role.X, "x", index_of(at))))
            case FunctionCall("share") if scope.letter != ROW or scope.field == "decrypt":
                message = "only a component with the index j may use share."
                raise DescriptionError(message, call.position)
            case FunctionCall("share", (argument,)):
                if columns := share_of_columns(scope, argument, SHARED):
                    return self._scalar(from_atom(columns))
                return self._each_entry(argument, share_of)
            case FunctionCall("share", (first, rest)):
                return self._share_with(first, rest)
            case FunctionCall("split", (argument,)):
                return self._each_entry(argument, split_of)
            case FunctionCall("pos" | "neg", (_,)):
                return self._on_rows_of_one_kind(call)
            case FunctionCall("tr", (argument,)):
                return (value := self.value(argument)) and value.transposed()
            case FunctionCall("vec", arguments):
                parts = [self.value(each) or self._scalar(()) for each in arguments]
                algebra.position = call.position
                return matrices.stack(algebra, parts)
            case FunctionCall("sum", (Name(letter, ""), body)) if letter.lower() in ("i", "j", "a"):
                return self._sum_over(letter.lower(), body, call.position)
            case FunctionCall("e" | "ê" | "pair" | "pairing", (first, second)):
                named = isinstance(first, Name) and isinstance(second, Name)
                product = f"{first}*{second}" if named else "C*D"
                message = (
                    f"equations are in the exponent, so a pairing is a product: write {product}. "
                    "A product of pairings is a sum, and a quotient is a difference."
                )
                raise DescriptionError(message, call.position)
        raise DescriptionError(_FUNCTIONS, call.position)

    def _each_entry(
        self, argument: Node, function: Callable[[Scope, Algebra, Polynomial, str], Element]
    ) -> Matrix | None:
        """Equal entries of one vector have different tags, and so different random values."""
        dimensions, entries = expand(self.scope, self.algebra, argument)
        self.algebra.position = argument.position
        tagged = zip(entries, dimensions.names(""), strict=False)
        values = [function(self.scope, self.algebra, entry, tag) for entry, tag in tagged]
        return Matrix(dimensions, values) if values else None

    def _share_with(self, first: Node, rest: Node) -> Matrix:
        if share_of_columns(self.scope, first, SHARED):
            message = "a hashed g[c] is shared as share(g), or without g[1] as share(0, g)."
            raise DescriptionError(message, first.position)
        secret = expand_scalar(self.scope, self.algebra, first, "the first argument of share(v, g)")
        self.algebra.position = first.position
        return scalar(share_with(self.scope, self.algebra, secret, rest))

    def _on_rows_of_one_kind(self, call: FunctionCall) -> Matrix | None:
        if self.scope.description.reading.negation == "none":
            cause = 'needs the field negation, as in negation = "ot"'
        elif not self.scope.kind:
            cause = "is only for a component with the index j, or inside sum(j, ...)"
        elif self.scope.selected:
            cause = "may not be inside pos or neg"
        elif self.scope.kind == (POSITIVE if call.function == "pos" else NEGATED):
            return self._within(selected=True).value(call.arguments[0])
        else:
            return None
        raise DescriptionError(f"{call.function} {cause}.", call.position)

    def _sum_over(self, letter: str, body: Node, position: Position) -> Matrix | None:
        scope, description = self.scope, self.scope.description
        if letter == "i":
            if description.degree is None or scope.i is not None:
                message = "sum(i, ...) needs the field degree, and may not be inside another."
                raise DescriptionError(message, position)
            values = range(description.degree + 1)
            return self._sum((self._within(i=i).value(body) for i in values), position)
        if not description.has_index(letter):
            raise DescriptionError(description.why_no_index(letter), position)
        if letter == ATTRIBUTE:
            if scope.field != "decrypt" or scope.kind != NEGATED or scope.comparing:
                message = (
                    "sum(a, ...) is only for decrypt, inside neg(...) and no other sum(a, ...)."
                )
                raise DescriptionError(message, position)
            return self._marked(ATTRIBUTE, self._within(comparing=True).value(body))
        if scope.field != "decrypt" or scope.letter:
            message = "sum(j, ...) is only for decrypt, and may not be inside another."
            raise DescriptionError(message, position)
        if description.reading.negation == "none":
            return self._marked(ROW, self._within(letter=ROW).value(body))
        by_kind = (self._marked(k, self._within(letter=ROW, kind=k).value(body)) for k in KINDS)
        return self._sum(by_kind, position)

    def _marked(self, over: str, terms: Matrix | None) -> Matrix | None:
        """Marks the terms of a sum with what it runs over."""
        marker = self._scalar(from_atom(Atom(Role.SUM, "", over)))
        return terms and matrices.multiply(self.algebra, marker, terms)


def _as_difference(divisor: Polynomial, position: Position) -> Polynomial:
    factor = divisor[0][1] / X_MINUS_X_RHO[0][1]
    if divisor != scaled(X_MINUS_X_RHO, factor):
        message = "inside sum(a, ...), a divisor is a number or the difference x(a) - x(rho(j))."
        raise DescriptionError(message, position)
    return scaled(from_atom(DIFFERENCE), factor)
