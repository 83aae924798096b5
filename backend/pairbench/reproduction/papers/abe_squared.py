"""ABE Squared: what placement, arithmetic, sharing and curve each do to five schemes."""

from dataclasses import replace

from pairbench.model import Sharing
from pairbench.model.published import ABE_SQUARED_SCHEMES as FIGURES
from pairbench.model.published import PublishedFigure
from pairbench.planning.gaps import NamedCell
from pairbench.reproduction.claims import (
    ABOUT,
    Between,
    Cause,
    Check,
    Claim,
    Costlier,
    Paper,
    about,
)
from pairbench.reproduction.figures import (
    OPERATION_NAMES,
    FigureSum,
    PrintedFigure,
    PrintedTable,
    workload,
)

_OPERATION_OF = {"OK": "keygen", "OE": "encrypt", "OD": "decrypt"}
_PLACED = {goal: f"placed for {OPERATION_NAMES[op].lower()}" for goal, op in _OPERATION_OF.items()}


def _ours(figure: PublishedFigure) -> FigureSum | None:
    """Maps a figure to our cell. BAD-I and BAD-II are one placement, plain and optimised."""
    if figure["implementation"] != "abe-squared":
        return None
    cell = NamedCell(
        figure["scheme"].lower(),
        figure["variant"].partition("-")[0],
        figure["curve"].lower(),
        workload(attributes=int(figure["attributes"])),
        "lsss" if figure["access_structure"] == "lsss" else "tree",
        "plain" if figure["variant"] == "BAD-I" else None,
    )
    return FigureSum.of(cell, figure["operation"], published=figure.value)


def _time(
    scheme: str,
    variant: str,
    operation: str,
    curve: str = "BLS12-381",
    attributes: int = 100,
    sharing: Sharing = "tree",
) -> FigureSum:
    """Looks up one of the paper's times. Only AC17 has an OD that is not its OE."""
    (figure,) = FIGURES.where(
        scheme=scheme,
        variant="OE" if variant == "OD" and scheme != "AC17" else variant,
        operation=operation,
        curve=curve,
        attributes=attributes,
        access_structure=sharing,
    )
    ours = _ours(figure)
    assert ours
    return ours


def _for_goal(goal: str, costlier: str, cheaper: str, *causes: Cause) -> Check:
    operation = _OPERATION_OF[goal]
    return Check(
        f"{OPERATION_NAMES[operation]}, {costlier} over {cheaper}",
        _time(costlier, goal, operation),
        _time(cheaper, goal, operation),
        Costlier(),
        causes,
    )


_FOLDED = Cause(
    "incomparable",
    "pairbench does not have the paper's unoptimised decryption. Our schemes always fold pairings "
    "that share an argument, so our BAD-I makes n + 2 separate pairings, and the paper's 2n + 1.",
)
_PLAIN_STAYS = Cause(
    "incomparable",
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
    "The paper's own margin is 4.4 %, which is inside the 5 % that we count as a tie.",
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
    label = f"{OPERATION_NAMES[operation]}, {variant} over the best placement"
    bad, good = (_time("Wat11-I", name, operation) for name in (variant, best))
    return Check(label, bad, good, causes=causes)


def _linear(scheme: str, operation: str) -> Check:
    one, ten, hundred = (_time(scheme, "OE", operation, attributes=n) for n in (1, 10, 100))
    line = 90 / 99 * one + 9 / 99 * hundred
    label = f"{OPERATION_NAMES[operation]} of {scheme} at 10, over the line"
    return Check(label, ten, line, about(1), [_BATCHES])


_LARGE_OVER_SMALL = [
    (goal, large, small)
    for large, small in [("Wat11-IV", "Wat11-I"), ("AC17-LU", "AC17")]
    for goal in ("OK", "OE")
]

_CLAIMS = [
    Claim(
        "goal-matters",
        "The goal changes Wat11-I's key generation and its encryption by about 2.5 times.",
        "Table 8",
        [
            Check(
                f"{OPERATION_NAMES[operation]}, {_PLACED[worse]} over the best placement",
                _time("Wat11-I", worse, operation),
                _time("Wat11-I", best, operation),
                about(2.5),
            )
            for operation, worse, best in [("keygen", "OE", "OK"), ("encrypt", "OK", "OE")]
        ],
    ),
    Claim(
        "bad-i",
        "With a poor placement and plain arithmetic (BAD-I), Wat11-I takes about 3.2 and 2.2 "
        "times as long as at its best to make a key and to encrypt.",
        "Table 8",
        [
            _bad("BAD-I", "keygen", "OK", _PLAIN_STAYS),
            _bad("BAD-I", "encrypt", "OE", _PLAIN_STAYS),
        ],
    ),
    Claim(
        "bad-i-decryption",
        "With its pairings in an unoptimised order too, BAD-I takes about 5.1 times as long as "
        "Wat11-I at its best to decrypt.",
        "Table 8, Definition 7",
        [_bad("BAD-I", "decrypt", "OE", _FOLDED, _PLAIN_STAYS)],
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
            for operation in OPERATION_NAMES
        ],
        "Placed for encryption, the time at 10 attributes is set against the line through "
        "1 and 100.",
    ),
    Claim(
        "rw13-beats-wat11-iv",
        "RW13 beats Wat11-IV at key generation and at encryption, each placed for that goal.",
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
        "generation and at encryption, each placed for that goal.",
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
                "Decryption on BN382, AC17-LU over AC17",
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
                f"Decryption of {scheme}, BLS12-381 over BN382",
                _time(scheme, "OD", "decrypt"),
                _time(scheme, "OD", "decrypt", "BN382"),
                Costlier(),
                [_BN_RECODING],
            )
            for scheme in ("AC17", "AC17-LU")
        ],
    ),
]


def _table(
    title: str,
    figures: list[PublishedFigure],
    heads: dict[str, str],
    across: str,
    note: str | None = None,
) -> PrintedTable:
    entries = [
        PrintedFigure(
            tuple(figure[column] for column in heads),
            f"{OPERATION_NAMES[figure['operation']]}, {figure[across]}",
            figure,
            _ours(figure),
        )
        for figure in figures
    ]
    return PrintedTable(title, tuple(heads.values()), entries, note)


_SIZES = "The number in a column's heading is that of the attributes."
_BY_CURVE = {"scheme": "Scheme", "variant": "Variant", "curve": "Curve"}
_TABLES = [
    _table(
        "Table 7a: against Charm and OpenABE, on BN254",
        FIGURES.where(table="7a"),
        {"scheme": "Scheme", "implementation": "Implementation", "variant": "Variant"},
        "attributes",
        f"{_SIZES} pairbench does not measure Charm or OpenABE.",
    ),
    _table(
        "Table 8: good and bad variants of Wat11-I, on BLS12-381",
        [*FIGURES.where(table=9, scheme="Wat11-I", curve="BLS12-381"), *FIGURES.where(table=8)],
        {"variant": "Variant"},
        "attributes",
        f"{_SIZES} Our BAD-I is on plain arithmetic.",
    ),
    _table("Table 9: four curves", FIGURES.where(table=9), _BY_CURVE, "attributes", _SIZES),
    _table(
        "Table 10: the placements of earlier implementations",
        FIGURES.where(variant="CP"),
        _BY_CURVE,
        "attributes",
        f"{_SIZES} The table's other rows repeat Table 9, as do Tables 12 and 13.",
    ),
    _table(
        "Table 11: trees and LSSS matrices for RW13 placed for encryption, on BLS12-381",
        sorted(
            FIGURES.where(scheme="RW13", variant="OE", curve="BLS12-381"),
            key=lambda figure: (
                int(figure["attributes"]),
                [*OPERATION_NAMES].index(figure["operation"]),
            ),
        ),
        {"attributes": "Attributes"},
        "access_structure",
    ),
]

PAPER = Paper(
    id="abe-squared",
    name="ABE Squared",
    credit=FIGURES.credit,
    arithmetic="reference",
    scope="Tree sharing on BLS12-381, with an AND of 100 attributes.",
    claims=_CLAIMS,
    tables=_TABLES,
)
