"""The expanded equations of a scheme, held to the rules on what can be computed."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pairbench.common.text import shorten
from pairbench.families.abe.designer.algebra import Algebra
from pairbench.families.abe.designer.description import Declared, Description
from pairbench.families.abe.designer.errors import DescriptionError, Place
from pairbench.families.abe.designer.expansion import expand
from pairbench.families.abe.designer.polynomials import (
    POINTS,
    SECRETS,
    Atom,
    Kind,
    Polynomial,
    atoms,
    atoms_within,
    collect,
    polynomial,
    spell,
    spell_monomial,
)
from pairbench.families.abe.designer.syntax import Node


@dataclass(frozen=True, eq=False)
class Component:
    """One group element for each value of its index."""

    side: Kind
    label: str
    index: str
    value: Polynomial
    place: Place


class Pairing(NamedTuple):
    """A term of decryption. If it is summed over the rows, eps[j] multiplies its coefficient."""

    key: Atom
    ct: Atom
    coefficient: Fraction
    summed: bool


@dataclass(frozen=True)
class Equations:
    description: Description
    # By name and index letter: the key's, then the ciphertext's.
    components: dict[tuple[str, str], Component]
    mask: Polynomial
    pairings: list[Pairing]

    def on(self, side: Kind) -> list[Component]:
        return [each for each in self.components.values() if each.side == side]


def expand_equations(description: Description, algebra: Algebra) -> Equations:
    components = {
        family: _component(description, algebra, declared, declared.value)
        for family, declared in description.declared.items()
        if declared.value
    }
    mask = expand(description, algebra, description.mask, "mask")
    _refuse_hidden_zeros(mask, "mask", algebra)
    decrypt = expand(description, algebra, description.decrypt, "decrypt")
    _check_mask(mask, description.mask.place)
    pairings = _pairings(decrypt, description.decrypt.place)
    values = [*(component.value for component in components.values()), mask, decrypt]
    _check_all_used(description, [atom for value in values for atom in atoms_within(value)])
    return Equations(description, components, mask, pairings)


def _component(
    description: Description, algebra: Algebra, declared: Declared, node: Node
) -> Component:
    name, side = declared.name, declared.kind
    value = expand(description, algebra, node, side.field, name.index)
    if not value:
        raise DescriptionError(f"{name} is zero. Remove it.", name.place)
    if name.index and not any(a.index and not a.index.isdigit() for a in atoms(value)):
        message = f"{name} is the same for every {name.index}. Drop its index, or use it."
        raise DescriptionError(message, name.place)
    for monomial, _ in value:
        points = sum(power for atom, power in monomial if atom.kind in POINTS)
        if points > 1:
            cause = "multiplies hashed or fixed variables, whose exponents nobody knows"
        elif points and side == Kind.CT and any(atom.kind in SECRETS for atom, _ in monomial):
            cause = "has a master variable times a hashed or fixed one, which no encryptor knows"
        else:
            continue
        message = f"{name} cannot be computed: {spell_monomial(monomial)} {cause}."
        raise DescriptionError(message, name.place)
    _refuse_hidden_zeros(value, str(name), algebra)
    return Component(side, declared.label, name.index, value, name.place)


def _refuse_hidden_zeros(value: Polynomial, name: str, algebra: Algebra) -> None:
    """Expansion leaves sums that divide as they are, so their terms may cancel unseen."""
    for known, cofactor in collect(value, lambda atom: atom.kind not in SECRETS).items():
        if any(atom.kind == Kind.INVERSE for atom in atoms(cofactor)) and algebra.is_zero(cofactor):
            terms = spell(polynomial((known + monomial, c) for monomial, c in cofactor))
            message = f"in {name}, {shorten(terms, 80)} is zero. Remove it."
            raise DescriptionError(message, algebra.place)


def _check_mask(mask: Polynomial, place: Place) -> None:
    if not mask or () in collect(mask, lambda atom: atom.kind == Kind.CT_RANDOM):
        raise DescriptionError("each term of mask needs a ct_random variable.", place)


def _pairings(decrypt: Polynomial, place: Place) -> list[Pairing]:
    for monomial, _ in decrypt:
        degree = dict.fromkeys(Kind, 0)
        for atom, power in monomial:
            degree[atom.kind] += power
        if degree[Kind.SUM] > 1:
            rule = "a product of two sums over j cannot be computed"
        elif degree[Kind.KEY] != 1 or degree[Kind.CT] != 1:
            rule = "each term of decrypt pairs one key component with one ciphertext component"
        elif degree[Kind.X]:
            rule = "a coefficient in decrypt is a number, times eps[j] inside the sum"
        elif degree[Kind.EPS] != degree[Kind.SUM]:
            rule = "each term inside sum(j, ...) has eps[j] once"
        else:
            continue
        raise DescriptionError(f"{rule}. This one is {spell_monomial(monomial)}.", place)
    pairings = [
        Pairing(key, ct, coefficient, summed=bool(sum_and_eps))
        for (*sum_and_eps, (key, _), (ct, _)), coefficient in decrypt
    ]
    return sorted(pairings, key=lambda pairing: pairing.summed)


def _check_all_used(description: Description, used: list[Atom]) -> None:
    families = {atom.family for atom in used if atom.kind not in (Kind.X, Kind.EPS)}
    for family, declared in description.declared.items():
        if family not in families:
            where = "decrypt" if declared.value else "any equation"
            message = f"{declared.name} is not used in {where}. Remove it, or look for a typo."
            raise DescriptionError(message, declared.name.place)
