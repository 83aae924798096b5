"""Writes each component as a sum of scalars times bases, which gives the public key."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from pairbench.common import shorten
from pairbench.model import Placement
from pairbench.model.schemes import Group

from .equations import Component, Equations
from .errors import DescriptionError
from .indices import ATTRIBUTE, AUTHORITY, LABEL, RHO, ROW, ROWS, ZERO_SHARED, finest, varies
from .limits import LIMITS
from .polynomials import (
    FIRST_ENTRY,
    ONE,
    POINTS,
    SECRETS,
    Atom,
    Monomial,
    Polynomial,
    Role,
    as_atom,
    as_constant,
    atoms,
    atoms_within,
    collect,
    polynomial,
    reindexed,
    scaled,
    spell,
)

GENERATOR = ONE


class Term(NamedTuple):
    """`scalar` times the sum of `bases`. Only hashed bases come several to a term."""

    scalar: Polynomial
    bases: tuple[Polynomial, ...]

    @property
    def hashes(self) -> tuple[Atom, ...]:
        return tuple(filter(None, map(as_hash, self.bases)))

    @property
    def is_share_of_zero(self) -> bool:
        """Whether the scalar is 0 in a row that has only ORs above it."""
        return all(any(a.role == Role.SHARE and not a.of for a, _ in m) for m, _ in self.scalar)

    @property
    def indices(self) -> set[str]:
        every = chain(atoms(self.scalar), *map(atoms, self.bases))
        return {atom.index for atom in every if varies(atom.index)}


class TermSum(NamedTuple):
    """Terms that are added up once for each value of an index."""

    over: str
    terms: list[Term]
    # Whether only the rows that have a 1 in the first column get it.
    by_first_column: bool = False


class PowerTerm(NamedTuple):
    """A base in GT to the power `scalar`. With a hash, the base is a point, paired with it."""

    scalar: Polynomial
    base: Polynomial
    hash: Atom | None


class Site(NamedTuple):
    """The group of the component with this label, or the other group."""

    label: str
    opposite: bool = False

    def group(self, placement: Placement) -> Group:
        return "g1" if (placement[self.label] == "g1") != self.opposite else "g2"


@dataclass(frozen=True)
class PublicBase:
    """A base of the public key, or one for each authority, label or attribute."""

    value: Polynomial
    sites: list[Site]
    # Whether its sites may be in different groups, with a copy in each.
    in_both: bool

    def groups(self, placement: Placement) -> list[Group]:
        return sorted({site.group(placement) for site in self.sites})


@dataclass(frozen=True)
class Bases:
    # The first sum has an element for each of the component's. Any other is made once, or once for
    # each authority, and is added to those.
    sums: dict[Component, list[TermSum]]
    published: dict[Polynomial, PublicBase]
    mask: list[PowerTerm]
    in_gt: dict[Component, list[PowerTerm]]
    # The group of each hashed variable.
    hash_sites: dict[tuple[str, str], Site]

    @property
    def targets(self) -> list[Polynomial]:
        """The bases in GT. The generator is one only where it is used."""
        terms = chain(self.mask, *self.in_gt.values())
        return list(dict.fromkeys(as_published(term.base) for term in terms if not term.hash))

    def public(self, base: Polynomial) -> PublicBase | None:
        return self.published.get(as_published(base))

    def site_paired_with(self, hashed: Atom) -> Site:
        return self.hash_sites[hashed.symbol]._replace(opposite=True)

    def terms_of(self, side: Role) -> Iterator[tuple[Component, str, Term]]:
        """Yields each term of a side, with its component and the index that it is made over."""
        for component, sums in self.sums.items():
            if component.side == side:
                yield from ((component, each.over, term) for each in sums for term in each.terms)

    def hashed_over(self, side: Role) -> dict[Atom, str]:
        """For each hash of a side, the index over which it is computed, once for all its uses."""
        found = {term.hash: "" for term in self.mask if term.hash and side == Role.CT}
        for _, over, term in self.terms_of(side):
            for atom in term.hashes:
                if not varies(atom.index):
                    found[atom] = ""
                elif over not in ROWS:
                    found[atom] = atom.index
                else:
                    found[atom] = ROW if atom.is_share or found.get(atom, over) != over else over
        return found


def as_hash(base: Polynomial) -> Atom | None:
    atom = as_atom(base)
    return atom if atom and atom.role == Role.HASHED else None


def as_published(base: Polynomial) -> Polynomial:
    return reindexed(base, {RHO: ATTRIBUTE})


def index_of_base(base: Polynomial) -> str:
    """Whether the public key has it for each attribute, label or authority, or else once."""
    return finest(atom.index for atom in atoms(as_published(base)))


def variables_in(base: Polynomial) -> set[tuple[str, str]]:
    return {atom.symbol for atom in atoms_within(base) if atom.role != Role.INVERSE}


def find_bases(equations: Equations) -> Bases:
    description = equations.description
    placed = [each for each in equations.components.values() if each.side != Role.GT]
    sums = {each: _sums(each, description.reading.multi_authority) for each in placed}
    in_gt = {each: _powers(each.value) for each in equations.components_of(Role.GT)}
    for component, powers in in_gt.items():
        _check_rows_alike(component, [Term(power.scalar, ()) for power in powers])
    bases = Bases(sums, {}, _powers(equations.mask), in_gt, {})
    listed = {name.symbol for name in description.both}

    def publish(base: Polynomial, site: Site) -> None:
        if (value := as_published(base)) != GENERATOR and not as_hash(value):
            new = PublicBase(value, [], in_both=variables_in(value) <= listed)
            bases.published.setdefault(value, new).sites.append(site)

    for component, _, term in chain(bases.terms_of(Role.KEY), bases.terms_of(Role.CT)):
        publish(term.bases[0], Site(component.label))
        bases.hash_sites.update((atom.symbol, Site(component.label)) for atom in term.hashes)
    for _, base, hashed in bases.mask:
        if hashed and hashed.symbol not in bases.hash_sites:
            raise DescriptionError(f"only mask has {hashed}.", description.mask.position)
        if hashed:
            publish(base, bases.site_paired_with(hashed))
    secrets = len(description.with_role(Role.MASTER))
    parts = secrets + len(bases.targets) + sum(1 + b.in_both for b in bases.published.values())
    if parts > LIMITS.setup_parts:
        raise DescriptionError(
            f"setup would make {parts} secrets and bases, and the limit is {LIMITS.setup_parts}.",
            description.mask.position,
        )
    return bases


def _sums(component: Component, multi_authority: bool) -> list[TermSum]:
    """Takes out of a component's terms those that many of its elements have in common."""
    terms = _terms(component.value, knows_master=component.side == Role.KEY)
    by_authority = multi_authority and component.index in (ATTRIBUTE, LABEL)
    allowed = {AUTHORITY} if by_authority else set()
    own, common, first_column = [], [], []
    for term in terms:
        by_entry = collect(term.scalar, FIRST_ENTRY.__eq__)
        without = term._replace(scalar=by_entry.get(((FIRST_ENTRY, 1),), term.scalar))
        if varies(component.index) and term.indices <= allowed and term.scalar != ONE:
            common.append(term)
        elif len(by_entry) == 1 and without != term and not without.indices:
            first_column.append(without)
        else:
            own.append(term)
    _check_rows_alike(component, own or terms)
    if not own:
        return [TermSum(component.index, terms)]
    over = finest(index for term in common for index in term.indices)
    sums = TermSum(component.index, own), TermSum(over, common), TermSum("", first_column, True)
    return [each for each in sums if each.terms]


def _check_rows_alike(component: Component, terms: list[Term]) -> None:
    """Refuses a term that share(v, g) makes trivial in some rows. Those would be cheaper or smaller
    than the others, and the predicted counts take all rows to be alike."""
    vanishing = [t for t in terms if {a.index for b in t.bases for a in atoms(b)} == {ZERO_SHARED}]
    for term in vanishing:
        if term.scalar != ONE or vanishing == terms:
            raise DescriptionError(
                f"{spell(term.bases[0])} is 0 in some rows. Add it to a hash that has the same "
                "factor, as in r*(h[rho(j)] + share(0, g)).",
                component.position,
            )
    for scalar, _ in terms:
        cofactors = collect(scalar, lambda atom: atom == FIRST_ENTRY)
        at_zero, at_one = cofactors.get((), ()), polynomial(chain(*cofactors.values()))
        if at_zero != scalar and not (any(atoms(at_zero)) and any(atoms(at_one))):
            raise DescriptionError(
                f"the exponent {shorten(spell(scalar), 80)} is only a number in some rows, since "
                "the first column is 0 or 1. Add a random value to it, such as share(0).",
                component.position,
            )


def _by_base(
    value: Polynomial, unknown: tuple[Role, ...], apart: tuple[Role, ...]
) -> list[tuple[tuple[Monomial, Polynomial], Polynomial]]:
    """Splits an exponent into known scalars, by their variable that has a role in `apart` and the
    rest of their cofactor. That stays one base, because publishing its parts would reveal more."""
    scalars: dict[tuple[Monomial, Polynomial], list[tuple[Monomial, Fraction]]] = {}
    for known, cofactor in collect(value, lambda atom: atom.role not in unknown).items():
        for point, factor in collect(cofactor, lambda atom: atom.role in apart).items():
            leading = factor[0][1]
            scalars.setdefault((point, scaled(factor, 1 / leading)), []).append((known, leading))
    return [(base, polynomial(parts)) for base, parts in sorted(scalars.items())]


def _terms(value: Polynomial, knows_master: bool) -> list[Term]:
    split = _by_base(value, POINTS if knows_master else (*POINTS, *SECRETS), POINTS)
    by_base = {((point, Fraction(1)),) if point else rest: s for (point, rest), s in split}
    # Hashed bases have no tables, so those with one scalar are added before they are multiplied.
    alone, together = [], dict[Polynomial, list[Polynomial]]()
    for base, scalar in sorted(by_base.items()):
        if as_hash(base) and as_constant(scalar) != 1:
            together.setdefault(scalar, []).append(base)
        else:
            alone.append(Term(scalar, (base,)))
    return alone + [Term(scalar, tuple(bases)) for scalar, bases in together.items()]


def _powers(value: Polynomial) -> list[PowerTerm]:
    return [
        PowerTerm(scalar, base, hashed[0][0] if hashed else None)
        for (hashed, base), scalar in _by_base(value, (*POINTS, *SECRETS), (Role.HASHED,))
    ]
