"""The leak test: on small policies, can keys that are not authorised combine their pairings into
the mask? It is linear algebra on polynomials. It catches slips, and passing it proves nothing."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pairbench.model import Placement

from .bases import Bases, as_hash
from .equations import Equations
from .errors import DescriptionError
from .limits import LIMITS
from .polynomials import RHO, SHARED, TAU, Atom, Polynomial, Role, from_atom, monomial_steps

_PRIME = 2**61 - 1

# Monomials to coefficients modulo the prime. Each variable is a random integer and a monomial the
# sum of its variables, so that multiplying monomials is adding them.
_Vector = dict[int, int]


class _SmallPolicy(NamedTuple):
    """A policy with its LSSS matrix: an attribute and the entries for each row."""

    text: str
    rows: tuple[tuple[str, tuple[int, ...]], ...]


def _and(one: str, other: str) -> _SmallPolicy:
    return _SmallPolicy(f"{one} and {other}", ((one, (1, 1)), (other, (0, -1))))


_LONE = _SmallPolicy("C", (("C", (1,)),))
_REPEATING = _SmallPolicy(
    "(A or B) and (A or C)", (("A", (1, 1)), ("B", (1, 1)), ("A", (0, -1)), ("C", (0, -1)))
)
# Policies and sets of attributes, where no set satisfies a policy.
_Case = tuple[Sequence[_SmallPolicy], Sequence[str]]
_ONE_KEY: list[_Case] = [
    ([_and("A", "B")], ["A"]),
    ([_LONE], ["AB"]),
    ([_REPEATING], ["B"]),
]
_TWO_KEYS: dict[Role, _Case] = {
    Role.CT: ([_and("A", "B")], ["A", "B"]),
    Role.KEY: ([_and("A", "B"), _and("C", "D")], ["AD"]),
}


class _Element(NamedTuple):
    value: _Vector
    # The components whose group it is in. None for a generator, which is in both.
    same_group_as: tuple[str, ...] | None


class _Indices(NamedTuple):
    """The values of the indices, for one element of one key or ciphertext."""

    owner: int = 0
    attribute: str = ""
    use: int = 0
    row: int = 0
    entries: tuple[int, ...] = ()


def check_for_leaks(equations: Equations, bases: Bases, placements: list[Placement]) -> int:
    """Refuses a scheme whose mask leaks. Returns the number of steps that the test took."""
    description = equations.description
    test = _LeakTest(equations, bases)
    for policies, sets in [*_ONE_KEY, _TWO_KEYS[description.policy_side]]:
        if _REPEATING in policies and not description.multi_use:
            continue
        if description.degree is not None and len(sets[0]) > description.degree:
            continue
        if test.leaks(policies, sets, placements):
            message = _leak_message(description.policy_side, policies, sets)
            raise DescriptionError(message, description.mask.position)
    return test.steps


def _leak_message(policy_side: Role, policies: Sequence[_SmallPolicy], sets: Sequence[str]) -> str:
    texts = [f'the policy "{policy.text}"' for policy in policies]
    held = ["{" + ", ".join(each) + "}" for each in sets]
    keys, (ct,) = (held, texts) if policy_side == Role.CT else (texts, held)
    if len(keys) > 1:
        who, hint = "two pooled keys", "Each key needs randomness of its own, in key_random."
    elif _REPEATING in policies:
        who = "a key"
        hint = 'Rows of one attribute need their own randomness: use tau(j), or set uses = "one".'
    else:
        who, hint = "a key", "Look for a missing random value or attribute."
    return (
        f"the mask leaks: {who} for {' and '.join(keys)} can compute it from a ciphertext for "
        f"{ct}. {hint}"
    )


class _LeakTest:
    def __init__(self, equations: Equations, bases: Bases) -> None:
        self._equations, self._bases = equations, bases
        self._random = random.Random(0)
        self._numbers: dict[object, int] = {}
        self.steps = 0

    def leaks(
        self, policies: Sequence[_SmallPolicy], sets: Sequence[str], placements: list[Placement]
    ) -> bool:
        equations = self._equations
        parts: dict[Role, list[_Element]] = {Role.KEY: [], Role.CT: []}
        for side in parts:
            has_policy = side == equations.description.policy_side
            inputs: Sequence[_SmallPolicy | str] = policies if has_policy else sets
            for owner, given in enumerate(inputs):
                parts[side] += self._components(side, owner, given)
        attributes = sorted({*chain(*sets), *(a for policy in policies for a, _ in policy.rows)})
        known = [*parts[Role.CT], *parts[Role.KEY], *self._public(attributes)]
        # Every term of the mask has the ciphertext's randomness, so only its pairings are tried.
        pairs = [(a, b) for at, a in enumerate(parts[Role.CT]) for b in known[at + 1 :]]
        mask = self._value(equations.mask, _Indices())

        def leaks_in(allowed: list[Placement]) -> bool:
            products = [
                self._multiply(one.value, other.value)
                for one, other in pairs
                if any(_can_pair(one, other, placement) for placement in allowed)
            ]
            return self._spans(products, mask)

        # A placement's mirror allows the same pairings. All at once is quicker, and usually enough.
        halved = placements[: len(placements) // 2]
        return leaks_in(halved) and any(leaks_in([placement]) for placement in halved)

    def _components(self, side: Role, owner: int, given: _SmallPolicy | str) -> Iterator[_Element]:
        indices = {"": [_Indices(owner)]}
        if isinstance(given, _SmallPolicy):
            labels = [attribute for attribute, _ in given.rows]
            indices["j"] = [
                _Indices(owner, attribute, labels[:row].count(attribute), row, entries)
                for row, (attribute, entries) in enumerate(given.rows)
            ]
            uses = max(map(labels.count, labels))
            indices["l"] = [_Indices(owner, use=use) for use in range(uses)]
        else:
            indices["a"] = [_Indices(owner, attribute) for attribute in given]
        for component in self._equations.components_of(side):
            for at in indices[component.index]:
                yield _Element(self._value(component.value, at), (component.label,))

    def _public(self, attributes: list[str]) -> Iterator[_Element]:
        yield _Element({0: 1}, None)
        for base in self._bases.published.values():
            for attribute in attributes if base.per_attribute else [""]:
                value = self._value(base.value, _Indices(attribute=attribute))
                yield _Element(value, tuple(user.label for user in base.users))
        hashes = {
            atom.symbol: component.label
            for component, terms in self._bases.terms.items()
            for term in terms
            for atom in filter(None, map(as_hash, term.bases))
        }
        for (name, letter), label in hashes.items():
            for index in {"": [""], "a": attributes, "c": ["1", "2"]}[letter]:
                point = from_atom(Atom(Role.HASHED, name, index))
                yield _Element(self._value(point, _Indices()), (label,))

    def _random_id(self, *name: object) -> int:
        if name not in self._numbers:
            self._numbers[name] = self._random.getrandbits(60)
        return self._numbers[name]

    def _value(self, value: Polynomial, at: _Indices) -> _Vector:
        terms: list[tuple[int, int]] = []
        for monomial, coefficient in value:
            self._count_steps(2 * monomial_steps(monomial))
            term = {0: coefficient.numerator * pow(coefficient.denominator, -1, _PRIME)}
            for atom, power in monomial:
                factor = self._atom(atom, at)
                if power < 0:
                    factor = {-variable: 1 for variable in factor}
                for _ in range(abs(power)):
                    term = self._multiply(term, factor)
            terms += term.items()
        return _sum_terms(terms)

    def _atom(self, atom: Atom, at: _Indices) -> _Vector:
        if atom.role == Role.X:
            return {0: self._random_id("x", at.attribute)}
        if atom.index == SHARED:
            columns = [self._atom(atom._replace(index=c), at) for c in ("1", "2")]
        elif atom.role == Role.SHARE:
            columns = [self._value(atom.of, at), {self._random_id(atom, at.owner): 1}]
        else:
            indices = {"a": at.attribute, RHO: at.attribute, "l": at.use, TAU: at.use, "j": at.row}
            letter = "" if atom.role == Role.HASHED else atom.symbol[1]
            owner = at.owner if atom.role in (Role.KEY_RANDOM, Role.CT_RANDOM) else None
            index = indices.get(atom.index, atom.index)
            return {self._random_id(atom.name, atom.of, letter, index, owner): 1}
        return _sum_terms(
            (monomial, entry * coefficient)
            for entry, column in zip(at.entries, columns, strict=False)
            for monomial, coefficient in column.items()
        )

    def _count_steps(self, steps: int) -> None:
        self.steps += steps
        if self.steps > LIMITS.leak_test_steps:
            raise DescriptionError(
                f"the leak test takes over {LIMITS.leak_test_steps:,} steps. Use fewer terms.",
                self._equations.description.mask.position,
            )

    def _multiply(self, left: _Vector, right: _Vector) -> _Vector:
        self._count_steps(4 + len(left) * len(right))
        return _sum_terms((m + n, c * d) for m, c in left.items() for n, d in right.items())

    def _spans(self, vectors: list[_Vector], target: _Vector) -> bool:
        """Tests by Gaussian elimination whether the target is in the span of the vectors."""
        # A vector with a monomial that nothing else has cannot be part of the combination.
        while True:
            self._count_steps(sum(map(len, vectors)) // 8)
            seen = Counter(chain(target, *vectors))
            kept = [vector for vector in vectors if all(seen[m] > 1 for m in vector)]
            if len(kept) == len(vectors):
                break
            vectors = kept
        pivots: dict[int, _Vector] = {}
        for vector in sorted(vectors, key=len):
            if rest := self._reduced(vector, pivots):
                inverse = pow(rest[max(rest)], -1, _PRIME)
                pivots[max(rest)] = {m: c * inverse % _PRIME for m, c in rest.items()}
        return not self._reduced(target, pivots)

    def _reduced(self, vector: _Vector, pivots: dict[int, _Vector]) -> _Vector:
        while vector and (pivot := pivots.get(leading := max(vector))):
            self._count_steps(len(vector) + len(pivot))
            factor = vector[leading]
            vector = _sum_terms([*vector.items(), *((m, -factor * c) for m, c in pivot.items())])
        return vector


def _sum_terms(terms: Iterable[tuple[int, int]]) -> _Vector:
    total: _Vector = {}
    for monomial, coefficient in terms:
        total[monomial] = (total.get(monomial, 0) + coefficient) % _PRIME
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _can_pair(one: _Element, other: _Element, placement: Placement) -> bool:
    if one.same_group_as is None or other.same_group_as is None:
        return True
    return len({placement[label] for label in one.same_group_as + other.same_group_as}) == 2
