"""The keys and ciphertexts that the leak test tries. No key is authorised for its ciphertext."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .description import Description
from .equations import Equations
from .polynomials import ATTRIBUTE, RHO, Atom, Monomial, Role, collect
from .sparse import SparseAlgebra, Vector, residue_of


class SmallPolicy(NamedTuple):
    """A policy with its LSSS matrix: an attribute and the entries for each row."""

    text: str
    rows: tuple[tuple[str, tuple[int, ...]], ...]


class LeakCase(NamedTuple):
    policies: Sequence[SmallPolicy]
    sets: Sequence[Sequence[str]]
    # The likely cause of a leak in this case, and what to do about it.
    hint: str
    interpolates: bool = False

    def describe(self, policy_side: Role) -> tuple[str, str]:
        """Returns the keys and the ciphertext in words."""
        texts = [f'the policy "{policy.text}"' for policy in self.policies]
        held = ["{" + _listed(each) + "}" for each in self.sets]
        keys, (ct,) = (held, texts) if policy_side == Role.CT else (texts, held)
        who = "two pooled keys" if len(keys) > 1 else "a key"
        return f"{who} for {' and '.join(keys)}", f"a ciphertext for {ct}"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= 4 else [*names[:2], "...", names[-1]])


def _and(one: str, other: str) -> SmallPolicy:
    return SmallPolicy(f"{one} and {other}", ((one, (1, 1)), (other, (0, -1))))


def _lone(attribute: str) -> SmallPolicy:
    return SmallPolicy(attribute, ((attribute, (1,)),))


_REPEATING = SmallPolicy(
    "(A or B) and (A or C)", (("A", (1, 1)), ("B", (1, 1)), ("A", (0, -1)), ("C", (0, -1)))
)
_MISSING = "Look for a missing random value or attribute."
_OWN_USE = 'Rows of one attribute need their own randomness: use tau(j), or set uses = "one".'
_OWN_KEY = "Each key needs randomness of its own, in key_random."


def interpolation_points(equations: Equations, algebra: SparseAlgebra) -> dict[Role, int]:
    """Counts for each side the attributes whose values of x determine, at any other, the terms that
    have no variable of the attribute's own. It is the rank of those terms as functions of x."""
    ranks = {}
    for side in (Role.KEY, Role.CT):
        numbers: dict[Monomial, int] = {}
        functions: defaultdict[object, Vector] = defaultdict(dict)
        for component in equations.components_of(side):
            if component.index not in (ATTRIBUTE, "j"):
                continue
            for of_x, cofactor in collect(component.value, _is_function_of_x).items():
                number = numbers.setdefault(of_x, len(numbers))
                for monomial, coefficient in cofactor:
                    if not any(_is_own(atom) for atom, _ in monomial):
                        functions[component, monomial][number] = residue_of(coefficient)
        ranks[side] = algebra.rank(functions.values())
    return ranks


def _is_function_of_x(atom: Atom) -> bool:
    return atom.role in (Role.X, Role.INVERSE) and bool(atom.index)


def _is_own(atom: Atom) -> bool:
    """Whether it differs between attributes. The rows of an OR have one share and one tau."""
    return atom.index in (ATTRIBUTE, RHO, "j") and not atom.is_share


def bounded_sides(description: Description, points: dict[Role, int]) -> list[Role]:
    """The sides on which the declared degree bounds the number of attributes."""
    return [side for side, count in points.items() if count > (description.degree or count)]


def leak_cases(description: Description, points: dict[Role, int]) -> Iterator[LeakCase]:
    policy_side = description.policy_side
    set_side = Role.KEY if policy_side == Role.CT else Role.CT
    bounded = bounded_sides(description, points)
    two_wrong = _too_low_a_degree(2, description.degree) if points[set_side] == 2 else _MISSING
    cases = [LeakCase([_and("A", "B")], ["A"], _MISSING), LeakCase([_lone("C")], ["AB"], two_wrong)]
    if description.multi_use:
        cases.append(LeakCase([_REPEATING], ["B"], _OWN_USE))
    if policy_side == Role.CT:
        cases.append(LeakCase([_and("A", "B")], ["A", "B"], _OWN_KEY))
    else:
        cases.append(LeakCase([_and("A", "B"), _and("C", "D")], ["AD"], _OWN_KEY))
    most = description.degree if set_side in bounded else None
    yield from (case for case in cases if most is None or len(case.sets[0]) <= most)
    if points[set_side] > 2 and set_side not in bounded:
        many = [f"A{number + 1}" for number in range(points[set_side])]
        hint = _too_low_a_degree(len(many), description.degree)
        yield LeakCase([_lone("B")], [many], hint, interpolates=True)


def _too_low_a_degree(points: int, degree: int | None) -> str:
    bound = (
        f"give the polynomial all {degree + 1} terms of its degree"
        if degree
        else "declare its degree and write it with sum(i, ...), which bounds the attributes by that"
    )
    return (
        f"The hash of attributes has too low a degree: its values at any {points} attributes "
        "interpolate all others. Give each attribute randomness of its own, use a hashed h[a], "
        f"or {bound}."
    )
