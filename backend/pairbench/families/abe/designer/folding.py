"""Folds the pairings that share an argument, by bilinearity: e(h, a) e(h, b) = e(h, a + b)."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from .equations import Pairing
from .polynomials import RHO, TAU, Atom

# The pairings of a hub with each index: m use numbers, n distinct attributes, k rows.
PAIRINGS = {"j": "k", RHO: "n", TAU: "m", "": "1"}
# For choosing between hubs: a large policy in which a few attributes come twice.
_WEIGHTS = {"j": 101, RHO: 100, TAU: 2, "": 1}


class Partner(NamedTuple):
    component: Atom
    coefficient: Fraction


class FoldedPairing(NamedTuple):
    """sign * e(hub, the sum of its partners). The hub is the argument that they share."""

    hub: Atom
    sign: int
    # Outside the sum over the rows.
    unsummed: list[Partner]
    # Several are added row by row, before eps[j] multiplies them.
    summed: list[Partner]

    @property
    def by_row(self) -> bool:
        """Whether the points differ by row. If not, the eps[j] are added up first."""
        return any(atom.index for atom in (self.hub, *(each.component for each in self.summed)))


def fold_pairings(pairings: list[Pairing]) -> list[FoldedPairing]:
    """Folds decryption into the fewest pairings. On every curve a pairing costs more than the
    multiplication in G2 that folding it may need, so the choice is the same for every placement."""
    hubs = _minimum_vertex_cover(pairings)
    folds: dict[Atom, FoldedPairing] = {}
    for key, ct, coefficient, summed in pairings:
        hub = min((each for each in (key, ct) if each in hubs), key=lambda a: _WEIGHTS[a.index])
        fold = folds.setdefault(hub, FoldedPairing(hub, -1 if coefficient < 0 else 1, [], []))
        partner = Partner(ct if hub == key else key, coefficient * fold.sign)
        (fold.summed if summed else fold.unsummed).append(partner)
    return list(folds.values())


def pairings_formula(folds: list[FoldedPairing]) -> str:
    counts = Counter(fold.hub.index for fold in folds)
    return " + ".join(
        f"{counts[index] if counts[index] > 1 else ''}{letter}" if index else str(counts[index])
        for index, letter in PAIRINGS.items()
        if counts[index]
    )


def _minimum_vertex_cover(pairings: list[Pairing]) -> set[Atom]:
    """Finds the hubs: a minimum-weight vertex cover of the graph of pairings. The key's hubs force
    the ciphertext's, so it keeps one best choice for each set that they force."""
    partners: dict[Atom, frozenset[Atom]] = {}
    for key, ct, _, _ in pairings:
        partners[key] = partners.get(key, frozenset()) | {ct}
    cts = sorted({pairing.ct for pairing in pairings})
    # By the bits of the ciphertext's hubs: the weight of all hubs, and the key's.
    choices: dict[int, tuple[int, tuple[Atom, ...]]] = {0: (0, ())}
    for key, own in partners.items():
        bits = [(1 << at, _WEIGHTS[ct.index]) for at, ct in enumerate(cts) if ct in own]
        mask = sum(bit for bit, _ in bits)
        previous = choices
        choices = {
            forced: (weight + _WEIGHTS[key.index], (*keys, key))
            for forced, (weight, keys) in previous.items()
        }
        for forced, (weight, keys) in previous.items():
            weight += sum(more for bit, more in bits if not forced & bit)
            if forced | mask not in choices or weight < choices[forced | mask][0]:
                choices[forced | mask] = (weight, keys)
    forced, (_, keys) = min(choices.items(), key=lambda choice: choice[1][0])
    return {*keys, *(ct for at, ct in enumerate(cts) if forced >> at & 1)}
