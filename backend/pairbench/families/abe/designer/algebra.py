"""Arithmetic on SymPy's sparse polynomials. Each step is paid for before it is taken."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import Any

from pairbench.families.abe.designer.errors import DescriptionError, Place
from pairbench.families.abe.designer.limits import LIMITS
from pairbench.families.abe.designer.polynomials import (
    Atom,
    Kind,
    Polynomial,
    collect,
    polynomial,
    weight,
)

# An element of the ring. Its exponents may be negative, which sums and products do not mind.
Element = Any


@cache
def _ring() -> Any:
    """Its generators have our names, and each description assigns them to its own atoms."""
    from sympy import QQ, Symbol
    from sympy.polys.rings import PolyRing

    return PolyRing([Symbol(f"v{number}") for number in range(LIMITS.variables)], QQ)


class Algebra:
    """For one description. An error is reported at `place`, which the caller moves along."""

    def __init__(self) -> None:
        self.place = Place(1, 1)
        self._ring = _ring()
        self._positions: dict[Atom, int] = {}
        self.steps = 0

    def _pay(self, steps: int) -> None:
        self.steps += steps
        if self.steps > LIMITS.steps:
            raise DescriptionError(
                f"the equations take over {LIMITS.steps:,} steps to expand and check. "
                "Use smaller powers, or fewer products of sums.",
                self.place,
            )

    def _position(self, atom: Atom) -> int:
        if atom not in self._positions and len(self._positions) == LIMITS.variables:
            raise DescriptionError(
                f"the equations have over {LIMITS.variables} variables, counting each index.",
                self.place,
            )
        return self._positions.setdefault(atom, len(self._positions))

    def element(self, value: Polynomial) -> Element:
        terms = {}
        for monomial, coefficient in value:
            self._pay(weight(monomial))
            exponents = [0] * LIMITS.variables
            for atom, power in monomial:
                exponents[self._position(atom)] = power
            terms[tuple(exponents)] = self._ring.domain(*coefficient.as_integer_ratio())
        return self._ring.from_dict(terms)

    def plain(self, element: Element) -> Polynomial:
        terms = []
        for exponents, c in element.items():
            monomial = tuple(compress(zip(self._positions, exponents, strict=False), exponents))
            self._pay(weight(monomial))
            terms.append((monomial, Fraction(int(c.numerator), int(c.denominator))))
        return polynomial(terms)

    def add(self, elements: Iterable[Element]) -> Element:
        total = self._ring.zero
        for element in elements:
            self._pay(len(element))
            total += element
        return total

    def multiply(self, left: Element, right: Element) -> Element:
        self._pay(1 + len(left) * len(right))
        return left * right

    def product(self, *factors: Polynomial) -> Element:
        total = self._ring.one
        for factor in factors:
            total = self.multiply(total, self.element(factor))
        return total

    def is_zero(self, value: Polynomial) -> bool:
        """As a rational function: the sums that divide it are multiplied out first."""
        cofactors = collect(value, lambda atom: atom.kind == Kind.INVERSE)
        highest: dict[Atom, int] = {}
        for inverses in cofactors:
            for atom, power in inverses:
                highest[atom] = max(power, highest.get(atom, 0))
        cleared = []
        for inverses, cofactor in cofactors.items():
            own = dict(inverses)
            divisors = [a.of for a, power in highest.items() for _ in range(power - own.get(a, 0))]
            cleared.append(self.product(cofactor, *divisors))
        return not self.add(cleared)

    def bounded(self, element: Element) -> Element:
        """The element, if an equation may be as large."""
        self._pay(len(element) // 4)
        if len(element) > LIMITS.terms:
            excess = f"more than {LIMITS.terms} terms"
        elif any(max(max(powers), -min(powers)) > LIMITS.exponent for powers in element):
            excess = f"a power above {LIMITS.exponent}"
        elif any(max(abs(c.numerator), c.denominator) > LIMITS.integer for c in element.values()):
            excess = f"a number above {LIMITS.integer:,}"
        else:
            return element
        raise DescriptionError(f"this expands to {excess}, which is the limit.", self.place)
