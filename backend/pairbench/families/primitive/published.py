"""The papers' building blocks, under our names for them."""

import csv
import io

from pydantic import BaseModel, Field

from pairbench.model.published import ABE_SQUARED_PRIMITIVES, ZAVATTONI, Credit, PublishedFigure
from pairbench.planning.cost_tables import CostColumn

# The paper's name for an operation gives ours, and the batch.
_ABE_SQUARED = {
    "variable_base_exp": ("variable_mul", 1),
    "fixed_base_exp": ("fixed_mul", 1),
    "two_base_exp": ("two_base_mul", 1),
    "multi_base_exp_2": ("multi_mul", 2),
    "hash": ("hash", 1),
    "pairing": ("pairing", 1),
    "multi_pairing_2": ("pairing", 2),
    **{f"coefficients_{batch}": ("coefficients", batch) for batch in (2, 10, 100)},
}
_ZAVATTONI = {
    ("exp", "unknown"): "variable_mul",
    ("exp", "known"): "fixed_mul",
    ("hash", ""): "hash",
    ("pairing", "unknown"): "pairing",
    ("pairing", "known"): "fixed_pairing",
    ("extra_pairing", "unknown"): "one_more_pairing",
    ("extra_pairing", "known"): "one_more_fixed_pairing",
}
_LOT = (
    "Its routines are those of `reference`, but its one sum of 2 runs `mul_sim_lot`, where "
    "`reference` runs `mul_sim`."
)
_KNOWN = "Its fixed bases have windows of 8 bits."


class PublishedBlock(BaseModel, frozen=True):
    curve: str = Field(description="As the paper names it")
    block: str
    batch: int
    value: float = Field(description="Of the whole batch")
    unit: str
    note: str


class PublishedBlocks(BaseModel, frozen=True):
    """From another machine and library, so never ranked with ours."""

    label: str
    credit: Credit
    remark: str = Field(description="How its blocks differ from ours")
    figures: list[PublishedBlock]


def _block(figure: PublishedFigure, curve: str, name: str, batch: int) -> PublishedBlock:
    group = figure["group"].lower()
    block = {"pairing": name, "gt": f"gt_{name}".replace("_mul", "_exp")}.get(
        group, f"{group}_{name}"
    )
    return PublishedBlock(
        curve=curve,
        block=block,
        batch=batch,
        value=figure.value,
        unit=figure.unit,
        note=figure.note,
    )


def _abe_squared(**labels: str | int) -> list[PublishedBlock]:
    return [
        _block(figure, figure["curve"], *_ABE_SQUARED[figure["operation"]])
        for figure in ABE_SQUARED_PRIMITIVES.where(**labels)
    ]


def published_for(curve: str) -> list[PublishedBlocks]:
    zavattoni = [
        _block(figure, "BN254", _ZAVATTONI[figure["operation"], figure["base"]], 1)
        for figure in ZAVATTONI.where(table="II", metric="time")
        if curve == "bn254"
    ]
    papers = (
        (
            "ABE Squared, Tables 1 and 5",
            ABE_SQUARED_PRIMITIVES.credit,
            _LOT,
            _abe_squared(curve=curve),
        ),
        ("Zavattoni et al., Table II", ZAVATTONI.credit, _KNOWN, zavattoni),
    )
    return [
        PublishedBlocks(label=label, credit=credit, remark=remark, figures=figures)
        for label, credit, remark, figures in papers
        if figures
    ]


def example_table() -> str:
    """Table 1 of ABE Squared, as a table of costs in CSV."""
    rows: dict[str, dict[str, str]] = {}
    doubtful: dict[str, list[str]] = {}
    for figure in _abe_squared(table=1):
        column = str(CostColumn(figure.block, figure.batch))
        rows.setdefault(figure.curve, {"curve": figure.curve, "unit": figure.unit})
        rows[figure.curve][column] = f"{figure.value:g}"
        doubtful.setdefault(figure.curve, []).extend([column] if figure.note else [])
    for curve, row in rows.items():
        named = " and ".join(doubtful[curve])
        row["note"] = named and f"The paper's {named} were probably swapped with another curve's."
    out = io.StringIO()
    writer = csv.DictWriter(out, list(next(iter(rows.values()))), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows.values())
    return out.getvalue()
