"""Sparse polynomials modulo a prime, as vectors. Each operation counts towards a limit."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from .errors import DescriptionError, Position
from .limits import LIMITS

PRIME = 2**61 - 1

# Monomials to coefficients modulo the prime. Each variable is an integer and a monomial the sum of
# its variables, so that multiplying monomials is adding them.
Vector = dict[int, int]

# A variable has 60 random bits. Above any sum of those, a monomial has a field for each divisor,
# with the power to which it divides.
_VARIABLE_BITS, _POWER_BITS = 128, 20


class _Pivot(NamedTuple):
    """`scale` times what is left of vector number `source`, without the multiples `taken`."""

    vector: Vector
    source: int
    scale: int
    # By each earlier pivot's leading monomial.
    taken: Vector


def residue_of(number: Fraction) -> int:
    return number.numerator * pow(number.denominator, -1, PRIME) % PRIME


def sum_terms(terms: Iterable[tuple[int, int]]) -> Vector:
    total: Vector = {}
    for monomial, coefficient in terms:
        total[monomial] = (total.get(monomial, 0) + coefficient) % PRIME
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


class SparseAlgebra:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._divisors: dict[frozenset[tuple[int, int]], int] = {}
        self.steps = 0

    @property
    def has_divided(self) -> bool:
        return bool(self._divisors)

    def count_steps(self, steps: int) -> None:
        self.steps += steps
        if self.steps > LIMITS.leak_test_steps:
            raise DescriptionError(
                f"the leak test takes over {LIMITS.leak_test_steps:,} steps. Use fewer terms.",
                self._position,
            )

    def multiply(self, left: Vector, right: Vector) -> Vector:
        self.count_steps(4 + len(left) * len(right))
        return sum_terms((m + n, c * d) for m, c in left.items() for n, d in right.items())

    def inverse(self, divisor: Vector) -> Vector:
        """Returns 1 / divisor as a variable, which cancels only in `without_divisors`."""
        number = self._divisors.setdefault(frozenset(divisor.items()), len(self._divisors))
        return {1 << (_VARIABLE_BITS + _POWER_BITS * number): 1}

    def without_divisors(self, vectors: list[Vector]) -> list[Vector]:
        """Multiplies the vectors by a common denominator, which keeps their linear relations."""
        if not self._divisors:
            return vectors
        # Rounded, since a lone variable divides by a negative exponent.
        half = 1 << (_VARIABLE_BITS - 1)
        fields = {m: (m + half) >> _VARIABLE_BITS for vector in vectors for m in vector}
        cofactors = {field: {-field << _VARIABLE_BITS: 1} for field in fields.values()}
        for number, divisor in enumerate(map(dict, self._divisors)):
            self.count_steps(len(cofactors))
            powers = {f: (f >> _POWER_BITS * number) % 2**_POWER_BITS for f in cofactors}
            highest = max(powers.values(), default=0)
            for field, power in powers.items():
                for _ in range(highest - power):
                    cofactors[field] = self.multiply(cofactors[field], divisor)
        return [
            sum_terms(
                term
                for m, c in vector.items()
                for term in self.multiply({m: c}, cofactors[fields[m]]).items()
            )
            for vector in vectors
        ]

    def rank(self, vectors: Iterable[Vector]) -> int:
        pivots: dict[int, _Pivot] = {}
        for number, vector in enumerate(vectors):
            self._add_pivot(number, vector, pivots)
        return len(pivots)

    def combination(self, vectors: Mapping[int, Vector], target: Vector) -> Vector | None:
        """Finds by Gaussian elimination the multiples of the vectors that add up to the target."""
        # A vector with a monomial that nothing else has cannot be part of the combination.
        while True:
            self.count_steps(sum(map(len, vectors.values())) // 8)
            seen = Counter(chain(target, *vectors.values()))
            kept = {at: each for at, each in vectors.items() if all(seen[m] > 1 for m in each)}
            if len(kept) == len(vectors):
                break
            vectors = kept
        pivots: dict[int, _Pivot] = {}
        taken: Vector = {}
        # The shortest come first, which finds a simple combination, and finds it soon.
        for number in sorted(vectors, key=lambda at: len(vectors[at])):
            self._add_pivot(number, vectors[number], pivots)
            if not (target := self._reduced(target, pivots, taken)):
                return _multiples_of_sources(pivots, taken)
        return None

    def _add_pivot(self, source: int, vector: Vector, pivots: dict[int, _Pivot]) -> None:
        taken: Vector = {}
        if rest := self._reduced(vector, pivots, taken):
            scale = pow(rest[max(rest)], -1, PRIME)
            scaled = {m: c * scale % PRIME for m, c in rest.items()}
            pivots[max(rest)] = _Pivot(scaled, source, scale, taken)

    def _reduced(self, vector: Vector, pivots: dict[int, _Pivot], taken: Vector) -> Vector:
        """Subtracts multiples of the pivots, and notes them in `taken`."""
        while vector and (pivot := pivots.get(leading := max(vector))):
            self.count_steps(len(vector) + len(pivot.vector))
            factor = taken[leading] = vector[leading]
            multiple = ((m, -factor * c) for m, c in pivot.vector.items())
            vector = sum_terms([*vector.items(), *multiple])
        return vector


def _multiples_of_sources(pivots: dict[int, _Pivot], taken: Vector) -> Vector:
    """Substitutes back, from multiples of the pivots to those of the vectors that made them."""
    multiples: Vector = {}
    for leading, pivot in reversed(pivots.items()):
        if factor := taken.get(leading, 0) * pivot.scale % PRIME:
            multiples[pivot.source] = factor
            for earlier, times in pivot.taken.items():
                taken[earlier] = (taken.get(earlier, 0) - factor * times) % PRIME
    return multiples
