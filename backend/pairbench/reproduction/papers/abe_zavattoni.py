"""Zavattoni et al.: Waters' scheme with its attributes in G1 or in G2."""

from pairbench.model.published import ZAVATTONI as FIGURES
from pairbench.model.published import PublishedFigure
from pairbench.planning.gaps import NamedCell
from pairbench.reproduction.claims import Cause, Check, Claim, Costlier, Paper
from pairbench.reproduction.figures import (
    OPERATION_NAMES,
    FigureSum,
    PrintedFigure,
    PrintedTable,
    workload,
)

_VARIANT_WITH_ATTRIBUTES_IN = {"G1": "OE", "G2": "FA"}


def _ours(figure: PublishedFigure) -> FigureSum:
    """Uses a tree, whose coefficients are short and have the determinant 1, as the paper's do."""
    cell = NamedCell(
        "wat11-z",
        _VARIANT_WITH_ATTRIBUTES_IN[figure["attribute_group"]],
        "bn254",
        workload(attributes=int(figure["attributes"])),
        "tree",
    )
    return FigureSum.of(cell, figure["operation"], published=figure.value)


def _checks(operation: str, costlier: str, cheaper: str, *causes: Cause) -> list[Check]:
    def time(group: str, attributes: int) -> FigureSum:
        (figure,) = FIGURES.where(
            implementation="zavattoni",
            operation=operation,
            attribute_group=group,
            attributes=attributes,
        )
        return _ours(figure)

    return [
        Check(
            f"{OPERATION_NAMES[operation]} with {size} attributes, {costlier} over {cheaper}",
            time(costlier, size),
            time(cheaper, size),
            Costlier(),
            causes,
        )
        for size in (6, 20)
    ]


_CHEAP_LINES = Cause(
    "low",
    "Attributes in G2 gain only because a key's lines can be stored, and they pay for applying the "
    "coefficients in G2. Tuned also makes pairings without stored lines cheaper, by sharing their "
    "inversions, which leaves less to gain.",
)

PAPER = Paper(
    id="zavattoni",
    name="Zavattoni et al.",
    credit=FIGURES.credit,
    # Only this one has the paper's tables for attributes, and its stored lines.
    arithmetic="tuned",
    scope="Scheme Wat11-Z with tree sharing on BN254, for an AND of 6 and of 20 attributes.",
    claims=[
        Claim(
            "g1-encrypts-faster",
            "With the attributes in G1, encryption and key generation are faster.",
            "Table IV",
            [*_checks("encrypt", "G2", "G1"), *_checks("keygen", "G2", "G1")],
        ),
        Claim(
            "g2-decrypts-faster",
            "With the attributes in G2, decryption is faster.",
            "Table IV",
            _checks("decrypt", "G1", "G2", _CHEAP_LINES),
        ),
    ],
    tables=[
        PrintedTable(
            "Table IV: attributes in G1 and in G2",
            ("Attributes in", "Attributes"),
            [
                PrintedFigure(
                    (figure["attribute_group"], figure["attributes"]), name, figure, _ours(figure)
                )
                for operation, name in OPERATION_NAMES.items()
                for figure in FIGURES.where(implementation="zavattoni", operation=operation)
            ],
            "The paper does not give its policies. Ours are ANDs.",
        )
    ],
)
