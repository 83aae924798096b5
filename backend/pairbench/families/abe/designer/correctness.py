"""Proves that decryption gives the mask, for every policy and every set that satisfies it."""

from pairbench.common import shorten

from .algebra import Algebra
from .equations import Equations
from .errors import DescriptionError
from .polynomials import (
    ATTRIBUTE,
    EPS,
    OF_A_ROW,
    ONE,
    RHO,
    SHARED,
    TAU,
    Atom,
    Polynomial,
    Role,
    atoms,
    collect,
    dividing_atoms,
    from_atom,
    polynomial,
    reindexed,
    scaled,
    spell,
)

_LEFTOVER_CHARACTERS = 400


def prove_correct(equations: Equations, algebra: Algebra) -> None:
    """Checks decryption on one symbolic row of the LSSS matrix, which stands for all rows. The only
    fact used is reconstruction: sum(j, eps[j]*share(v)) = v."""
    algebra.position = equations.description.decrypt.position
    total = [_substituted(equations, algebra, summed=False), scaled(equations.mask, -1)]
    residue = []
    summand = _substituted(equations, algebra, summed=True)
    # What a row's divisor may cancel stays in the cofactor.
    dividing = dividing_atoms(summand)
    cofactors = collect(summand, lambda atom: atom.index in OF_A_ROW and atom not in dividing)
    for of_row, cofactor in cofactors.items():
        match [factor for factor in of_row if factor[0].role != Role.EPS]:
            case [(share, 1)] if share.is_share and _same_in_every_row(cofactor, algebra):
                secret = from_atom(share._replace(index="1")) if share.index == SHARED else share.of
                total.append(algebra.to_polynomial(algebra.product(cofactor, secret)))
            case _ if not algebra.is_zero(cofactor):
                residue += [(of_row + monomial, c) for monomial, c in cofactor]
    if residue:
        _refuse("each row leaves", polynomial(residue), algebra)
    difference = polynomial(term for part in total for term in part)
    if not algebra.is_zero(difference):
        _refuse("it gives the mask plus", difference, algebra)


def _same_in_every_row(value: Polynomial, algebra: Algebra) -> bool:
    if not any(atom.index == RHO for atom in atoms(value)):
        return True
    at_another = reindexed(value, {RHO: ATTRIBUTE})
    return algebra.is_zero(polynomial([*value, *scaled(at_another, -1)]))


def _substituted(equations: Equations, algebra: Algebra, summed: bool) -> Polynomial:
    def value(component: Atom) -> Polynomial:
        return reindexed(equations.components[component.symbol].value, {ATTRIBUTE: RHO, "l": TAU})

    weight = from_atom(EPS) if summed else ONE
    products = (
        algebra.product(scaled(weight, pairing.coefficient), value(pairing.key), value(pairing.ct))
        for pairing in equations.pairings
        if pairing.summed == summed
    )
    return algebra.to_polynomial(algebra.add(products))


def _refuse(how: str, leftover: Polynomial, algebra: Algebra) -> None:
    text = shorten(spell(leftover), _LEFTOVER_CHARACTERS)
    raise DescriptionError(
        f"decryption is not correct: {how} {text}. Check the signs and indices of those terms.",
        algebra.position,
        leftover=text,
    )
