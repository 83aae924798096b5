"""The paper's figures as our cells, and its tables."""

from pairbench.model.published import ABE_SQUARED_SCHEMES as FIGURES
from pairbench.model.published import PublishedFigure
from pairbench.planning.gaps import NamedCell
from pairbench.reproduction.claims import PrintedFigure, PrintedTable
from pairbench.reproduction.quantities import FigureSum, workload

OPERATIONS = {"keygen": "Key generation", "encrypt": "Encryption", "decrypt": "Decryption"}


def to_quantity(figure: PublishedFigure) -> FigureSum | None:
    """BAD-I and BAD-II are one placement, without and with the optimised routines."""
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
            f"{OPERATIONS[figure['operation']]}, {figure[across]}",
            figure,
            to_quantity(figure),
        )
        for figure in figures
    ]
    return PrintedTable(title, tuple(heads.values()), entries, note)


_SIZES = "The number in a column's heading is that of the attributes."
_BY_CURVE = {"scheme": "Scheme", "variant": "Variant", "curve": "Curve"}
TABLES = [
    _table(
        "Table 7a: against Charm and OpenABE, on BN254",
        FIGURES.where(table="7a"),
        {"scheme": "Scheme", "implementation": "Implementation", "variant": "Variant"},
        "attributes",
        f"{_SIZES} Charm and OpenABE are not measured here.",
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
        "Table 11: trees and LSSS matrices for RW13 in OE, on BLS12-381",
        sorted(
            FIGURES.where(scheme="RW13", variant="OE", curve="BLS12-381"),
            key=lambda figure: (
                int(figure["attributes"]),
                [*OPERATIONS].index(figure["operation"]),
            ),
        ),
        {"attributes": "Attributes"},
        "access_structure",
    ),
]
