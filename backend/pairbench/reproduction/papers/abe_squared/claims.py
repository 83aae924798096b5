"""The paper's claims, and why ours can depart from them."""

from dataclasses import replace

from pairbench.model import Sharing
from pairbench.model.published import ABE_SQUARED_SCHEMES as FIGURES
from pairbench.reproduction.claims import ABOUT, Between, Cause, Check, Claim, Costlier, about
from pairbench.reproduction.papers.abe_squared.figures import OPERATIONS, to_quantity
from pairbench.reproduction.quantities import FigureSum

_OPERATION_OF = {"OK": "keygen", "OE": "encrypt", "OD": "decrypt"}


def _time(
    scheme: str,
    variant: str,
    operation: str,
    curve: str = "BLS12-381",
    attributes: int = 100,
    sharing: Sharing = "tree",
) -> FigureSum:
    """Only AC17 has an OD that is not its OE."""
    (figure,) = FIGURES.where(
        scheme=scheme,
        variant="OE" if variant == "OD" and scheme != "AC17" else variant,
        operation=operation,
        curve=curve,
        attributes=attributes,
        access_structure=sharing,
    )
    quantity = to_quantity(figure)
    assert quantity
    return quantity


def _for_goal(goal: str, dearer: str, cheaper: str, *causes: Cause) -> Check:
    operation = _OPERATION_OF[goal]
    return Check(
        f"{OPERATIONS[operation]} in {goal}, {dearer} over {cheaper}",
        _time(dearer, goal, operation),
        _time(cheaper, goal, operation),
        Costlier(),
        causes,
    )


_FOLDED = Cause(
    "low",
    "Our schemes always fold pairings that share an argument, under plain too. So BAD-I makes "
    "n + 2 separate pairings here and 2n + 1 in the paper, and pays about half the penalty.",
)
_PLAIN_STAYS = Cause(
    "high",
    "BAD-I is by definition on plain arithmetic. Under tuned only its rival gets faster.",
    "tuned",
)
_BATCHES = Cause(
    "high",
    "Tuned shares inversions and doublings across a batch, so an attribute costs less in a large "
    "policy than in a small one.",
    "tuned",
)
_NARROW_LEAD = Cause(
    "tie",
    "The paper's own margin is 4.4 %, which is inside the 5 % that makes a tie here.",
    "reference",
)
_NO_TABLE_FOR_HASHES = Cause(
    "low",
    "Every base of RW13 is fixed at setup, so tuned gives each a window table. AC17-LU hashes its "
    "attributes to the curve, and a hashed point can have no table.",
    "tuned",
)
_TABLES_FOR_SMALL = Cause(
    "high",
    "Tuned gives every attribute of a small universe a table, which the paper does not. A large "
    "universe hashes its attributes, and a hashed point can have none. So the gap widens.",
    "tuned",
)
_SHORT_COEFFICIENTS = Cause(
    "low",
    "A tree's coefficients are ±2^k. Reduced modulo the group order, the negative ones are "
    "full-size scalars. Tuned keeps the sign apart, so each costs only k doublings.",
    "tuned",
)
_BN_RECODING = Cause(
    "low",
    "BN382's lead comes from RELIC, which recodes a tree's coefficients ±2^k into short scalars on "
    "BN curves and into long ones on BLS curves (the paper's Table 5). Tuned keeps them short on "
    "every curve. That leaves mostly the three pairings, which are dearer on BN382.",
    "tuned",
)


def _bad(variant: str, operation: str, best: str, *causes: Cause) -> Check:
    label = f"{OPERATIONS[operation]}, {variant} over {best}"
    bad, good = (_time("Wat11-I", name, operation) for name in (variant, best))
    return Check(label, bad, good, causes=causes)


def _linear(scheme: str, operation: str) -> Check:
    one, ten, hundred = (_time(scheme, "OE", operation, attributes=n) for n in (1, 10, 100))
    line = 90 / 99 * one + 9 / 99 * hundred
    label = f"{OPERATIONS[operation]} of {scheme} at 10, over the line"
    return Check(label, ten, line, about(1), [_BATCHES])


_LARGE_OVER_SMALL = [
    (goal, large, small)
    for large, small in [("Wat11-IV", "Wat11-I"), ("AC17-LU", "AC17")]
    for goal in ("OK", "OE")
]

CLAIMS = [
    Claim(
        "goal-matters",
        "The goal changes Wat11-I's key generation and its encryption by about 2.5 times.",
        "Table 8",
        [
            Check(
                f"{OPERATIONS[operation]}, {worse} over {best}",
                _time("Wat11-I", worse, operation),
                _time("Wat11-I", best, operation),
                about(2.5),
            )
            for operation, worse, best in [("keygen", "OE", "OK"), ("encrypt", "OK", "OE")]
        ],
    ),
    Claim(
        "bad-i",
        "With a poor placement and plain arithmetic (BAD-I), Wat11-I takes about 3.2, 2.2 and 5.1 "
        "times as long as at its best to make a key, to encrypt and to decrypt.",
        "Table 8",
        [
            _bad("BAD-I", "keygen", "OK", _PLAIN_STAYS),
            _bad("BAD-I", "encrypt", "OE", _PLAIN_STAYS),
            _bad("BAD-I", "decrypt", "OE", _FOLDED, _PLAIN_STAYS),
        ],
    ),
    Claim(
        "bad-ii",
        "With the poor placement alone (BAD-II), Wat11-I takes about 2.4, 2.2 and 1.1 times as "
        "long as at its best to make a key, to encrypt and to decrypt.",
        "Table 8",
        [
            _bad("BAD-II", "keygen", "OK"),
            _bad("BAD-II", "encrypt", "OE"),
            _bad("BAD-II", "decrypt", "OE"),
        ],
    ),
    Claim(
        "linear",
        "Every scheme's costs are linear in the number of attributes.",
        "Section 4.5.1",
        [
            _linear(scheme, operation)
            for scheme in ("Wat11-I", "Wat11-IV", "RW13", "AC17", "AC17-LU")
            for operation in OPERATIONS
        ],
        "In variant OE, the time at 10 attributes is set against the line through 1 and 100.",
    ),
    Claim(
        "rw13-beats-wat11-iv",
        "RW13 beats Wat11-IV at key generation under OK, and at encryption under OE.",
        "Section 4.7.1, Table 12",
        [_for_goal(goal, "Wat11-IV", "RW13") for goal in ("OK", "OE")],
    ),
    Claim(
        "ac17-lu-wins-oe",
        "Of the three large-universe schemes, AC17-LU encrypts fastest.",
        "Section 4.7.1, Table 12",
        [
            _for_goal("OE", "Wat11-IV", "AC17-LU"),
            _for_goal("OE", "RW13", "AC17-LU", _NARROW_LEAD, _NO_TABLE_FOR_HASHES),
        ],
    ),
    Claim(
        "ac17-lu-wins-od",
        "Of the three large-universe schemes, AC17-LU decrypts fastest.",
        "Section 4.7.1, Table 12",
        [_for_goal("OD", rival, "AC17-LU") for rival in ("Wat11-IV", "RW13")],
    ),
    Claim(
        "trees-cost-more",
        "Access trees make RW13's decryption about 45 % dearer than LSSS matrices do.",
        "Section 4.6.3, Table 11",
        [
            Check(
                "Decryption, tree over lsss",
                _time("RW13", "OE", "decrypt"),
                _time("RW13", "OE", "decrypt", sharing="lsss"),
                Between(1 + 0.45 * (1 - ABOUT), 1 + 0.45 * (1 + ABOUT)),
                [_SHORT_COEFFICIENTS],
            )
        ],
        "The margin is a quarter of the 45 %, and not of the whole time.",
    ),
    Claim(
        "small-universes-win",
        "The small-universe forms of Wat11 and AC17 beat the large-universe forms at key "
        "generation under OK, and at encryption under OE.",
        "Section 4.7.2, Table 13",
        [_for_goal(*each) for each in _LARGE_OVER_SMALL],
    ),
    Claim(
        "small-universes-margin",
        "Small universes are about 4 times faster at key generation and 1.8 to 1.9 times at "
        "encryption. AC17 decrypts about as fast in either form.",
        "Section 4.7.2, Table 13",
        [
            *(
                replace(_for_goal(*each, _TABLES_FOR_SMALL), stated=None)
                for each in _LARGE_OVER_SMALL
            ),
            Check(
                "Decryption in OD on BN382, AC17-LU over AC17",
                _time("AC17-LU", "OD", "decrypt", "BN382"),
                _time("AC17", "OD", "decrypt", "BN382"),
            ),
        ],
    ),
    Claim(
        "bn382-for-ac17",
        "The AC17 schemes decrypt faster on BN382 than on BLS12-381.",
        "Section 4.6.1, Table 9",
        [
            Check(
                f"Decryption of {scheme} in OD, BLS12-381 over BN382",
                _time(scheme, "OD", "decrypt"),
                _time(scheme, "OD", "decrypt", "BN382"),
                Costlier(),
                [_BN_RECODING],
            )
            for scheme in ("AC17", "AC17-LU")
        ],
    ),
]
