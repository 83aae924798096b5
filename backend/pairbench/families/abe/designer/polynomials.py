"""Expanded equations. They are plain sorted tuples, so equal polynomials are equal keys."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import IntEnum, auto
from fractions import Fraction
from typing import NamedTuple


class Kind(IntEnum):
    """In the order in which a monomial is written."""

    # Marks the terms that are inside sum(j, ...).
    SUM = auto()
    EPS = auto()
    SHARE = auto()
    KEY_RANDOM = auto()
    CT_RANDOM = auto()
    X = auto()
    MASTER = auto()
    # 1 / (a sum of master variables). A lone variable divides by a negative exponent.
    INVERSE = auto()
    FIXED = auto()
    HASHED = auto()
    KEY = auto()
    CT = auto()

    @property
    def field(self) -> str:
        return self.name.lower()

    @property
    def noun(self) -> str:
        return "ciphertext" if self == Kind.CT else self.field


SECRETS = (Kind.MASTER, Kind.INVERSE)
POINTS = (Kind.FIXED, Kind.HASHED)

ATTRIBUTE, RHO, TAU = "a", "rho(j)", "tau(j)"
# The index of share(g), for a hashed g[c].
SHARED = "share"
OF_A_ROW = ("j", RHO, TAU, SHARED)


class Atom(NamedTuple):
    kind: Kind
    name: str = ""
    index: str = ""  # type: ignore[assignment]
    # What is shared or inverted.
    of: "Polynomial" = ()

    @property
    def family(self) -> tuple[str, str]:
        """The name and the index letter of its declaration."""
        if self.index.isdigit():
            return self.name, "c" if self.kind == Kind.HASHED else "i"
        return self.name, {RHO: ATTRIBUTE, TAU: "l", SHARED: "c"}.get(self.index, self.index)


Monomial = tuple[tuple[Atom, int], ...]
Polynomial = tuple[tuple[Monomial, Fraction], ...]

ONE: Polynomial = (((), Fraction(1)),)
EPS = Atom(Kind.EPS, "eps", "j")


def polynomial(terms: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    total: dict[Monomial, Fraction] = {}
    for monomial, coefficient in terms:
        key = tuple(sorted(monomial))
        total[key] = total.get(key, 0) + coefficient
    return tuple(sorted(term for term in total.items() if term[1]))


def single(atom: Atom) -> Polynomial:
    return ((((atom, 1),), Fraction(1)),)


def lone_atom(value: Polynomial) -> Atom | None:
    first = next(atoms(value), None)
    return first if first and value == single(first) else None


def constant_of(value: Polynomial) -> Fraction | None:
    return value[0][1] if len(value) == 1 and not value[0][0] else None


def atoms(value: Polynomial) -> Iterator[Atom]:
    return (atom for monomial, _ in value for atom, _ in monomial)


def atoms_within(value: Polynomial) -> Iterator[Atom]:
    """With those that are shared or inverted."""
    for atom in atoms(value):
        yield atom
        yield from atoms_within(atom.of)


def weight(monomial: Monomial) -> int:
    """About how many short monomials take as long to sort and to hash."""
    return 1 + len(monomial) // 8 + sum(weight(m) for atom, _ in monomial for m, _ in atom.of)


def scaled(value: Polynomial, factor: Fraction | int) -> Polynomial:
    return tuple((monomial, coefficient * factor) for monomial, coefficient in value)


def reindexed(value: Polynomial, indices: Mapping[str, str]) -> Polynomial:
    return polynomial(
        (tuple((a._replace(index=indices.get(a.index, a.index)), n) for a, n in monomial), c)
        for monomial, c in value
    )


def collect(value: Polynomial, by: Callable[[Atom], bool]) -> dict[Monomial, Polynomial]:
    """The cofactor of each monomial in the atoms that `by` picks."""
    cofactors: dict[Monomial, list[tuple[Monomial, Fraction]]] = {}
    for monomial, coefficient in value:
        picked = tuple(factor for factor in monomial if by(factor[0]))
        rest = tuple(factor for factor in monomial if not by(factor[0]))
        cofactors.setdefault(picked, []).append((rest, coefficient))
    return {picked: polynomial(terms) for picked, terms in cofactors.items()}


def spell(value: Polynomial) -> str:
    """In the language of descriptions."""
    terms = sorted(value, key=lambda term: term[1] < 0)
    text = "".join(f" {'-' if c < 0 else '+'} {spell_monomial(m, abs(c))}" for m, c in terms)
    return ("-" if text.startswith(" -") else "") + text[3:] or "0"


def spell_monomial(monomial: Monomial, coefficient: Fraction = Fraction(1)) -> str:
    above = [str(coefficient.numerator)] if coefficient.numerator != 1 else []
    below = [str(coefficient.denominator)] if coefficient.denominator != 1 else []
    for atom, power in monomial:
        if atom.kind != Kind.SUM:
            side = below if power < 0 or atom.kind == Kind.INVERSE else above
            side.append(spell_atom(atom) + (f"^{abs(power)}" if abs(power) > 1 else ""))
    return "/".join(["*".join(above) or "1", *below])


def spell_atom(atom: Atom) -> str:
    if atom.kind == Kind.INVERSE:
        return f"({spell(atom.of)})"
    if atom.kind == Kind.SHARE or atom.index == SHARED:
        return f"share({atom.name or spell(atom.of)})"
    if atom.kind == Kind.X:
        return f"x({atom.index})"
    return f"{atom.name}[{atom.index}]" if atom.index else atom.name
