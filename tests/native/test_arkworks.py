"""An independent BLS12-381 library confirms the decryption equations, on what the C code made."""

import pytest
from py_arkworks_bls12381 import GT, G1Point, G2Point, Scalar

from tests.native.programs import ARITHMETICS

ORDER = int(Scalar(0) - Scalar(1)) + 1

WORKLOAD = {"policy": "2 of (a, b, c) and a and d", "holds": ["a", "c", "d"]}
HALF = pow(2, -1, ORDER)
# Each row used, its attribute's place in the key, how often that attribute came before, and its
# coefficients. The threshold's points 1 and 3 give 3/2 and -1/2; the chain of `tree` 4, -2 and -1.
ROWS = [
    (0, 0, 0, {"lsss": 3 * HALF, "tree": 6}),
    (2, 1, 0, {"lsss": -HALF, "tree": -2}),
    (3, 0, 1, {"lsss": 1, "tree": -2}),
    (4, 2, 0, {"lsss": 1, "tree": -1}),
]


def waters(key, ct, j, a, tau):
    return [(1, key["L"][0], ct["C_j"][j]), (-1, key["K_a"][a], ct["D_j"][j])]


def agrawal_chase(key, ct, j, a, tau):
    return [(1, key["L"][0], ct["C_j"][j]), (-1, key["K_a"][a], ct["D_l"][tau])]


def rouselakis_waters(key, ct, j, a, tau):
    return [*waters(key, ct, j, a, tau), (1, key["L_a"][a], ct["E_j"][j])]


ROW_TERMS = {
    "wat11-i": waters,
    "wat11-iv": waters,
    "rw13": rouselakis_waters,
    "ac17": agrawal_chase,
    "ac17-lu": agrawal_chase,
}


def points(answer, part):
    """RELIC writes a tag byte, then x and y. The library checks the curve and the subgroup."""
    return {
        name: [
            (G1Point if line["kind"] == "g1" else G2Point).from_xy_bytes_be(bytes.fromhex(text)[1:])
            for text in line["hex"]
        ]
        for (own_part, name), line in answer.dump.items()
        if own_part == part and line["kind"] != "gt"
    }


def product(terms):
    """Of e(x, y)^k for each (k, x, y), whichever of x and y is in G1."""
    ordered = [(k, x, y) if isinstance(x, G1Point) else (k, y, x) for k, x, y in terms]
    g1 = [p * Scalar(k % ORDER) for k, p, _ in ordered]
    return GT.multi_pairing(g1, [q for _, _, q in ordered])


def as_relic_writes(element):
    """The library prints the same twelve coordinates, each with its bytes reversed."""
    raw = bytes.fromhex(str(element))
    return b"".join(raw[i : i + 48][::-1] for i in range(0, len(raw), 48)).hex()


@pytest.mark.parametrize("scheme", ROW_TERMS)
def test_the_decryption_equation_holds_in_arkworks(on_bls12_381, scheme):
    rounds = on_bls12_381.rounds(
        schemes=scheme, arithmetic=ARITHMETICS, sharing=["tree", "lsss"], workloads=WORKLOAD
    )
    for cell, answer in rounds.items():
        key, ct = points(answer, "key"), points(answer, "ciphertext")
        terms = [(1, key["K"][0], ct["C0"][0])] + [
            (sign * eps[cell.sharing], x, y)
            for j, a, tau, eps in ROWS
            for sign, x, y in ROW_TERMS[scheme](key, ct, j, a, tau)
        ]
        exponent = int(answer.dump["plaintext", "exponent"]["hex"][0], 16)
        message = (exponent, G1Point(), G2Point())
        (masked,) = answer.dump["ciphertext", "masked"]["hex"]
        assert as_relic_writes(product([message, *terms])) == masked
        assert as_relic_writes(product([message, *terms[:-1]])) != masked
