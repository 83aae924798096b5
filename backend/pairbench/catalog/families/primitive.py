"""The building blocks. Each operation is one call of the arithmetic, on a whole batch."""

from pairbench.catalog.families.model import (
    Arithmetic,
    Family,
    Goal,
    Operation,
    Preset,
    WorkloadField,
)

SCHEME = "blocks"
# As PB_MOST_BATCH in native/families/primitive/operands.h.
MOST_BATCH = 1000
# What estimates need. The cost of an item changes fastest in the smallest batches.
BATCHES = (1, 2, 3, 10, 100)

_GROUPS = ("g1", "g2")
_VARIANT = "direct"

_IN_EACH_GROUP = {
    "variable_mul": "variable base",
    "fixed_mul": "fixed base",
    "universe_mul": "a fixed base for each attribute",
    "two_base_mul": "two bases",
    "multi_mul": "one sum of n bases",
    "short_mul": "64-bit scalars",
    "coefficients": "one sum with a tree's coefficients",
    "addition": "additions",
    "hash": "hashing",
    "read": "decoding and validating",
    "table": "making a base's table",
}
_NAMES = {
    "pairing": "Product of n pairings",
    "fixed_pairing": "Product of n fixed-argument pairings",
    "line_table": "Storing a fixed argument's lines",
    **{
        f"{group}_{block}": f"{group.upper()}: {name}"
        for group in _GROUPS
        for block, name in _IN_EACH_GROUP.items()
    },
    "gt_variable_exp": "GT: variable base",
    "gt_fixed_exp": "GT: fixed base",
    "gt_read": "GT: decoding and validating",
    "gt_table": "GT: making a base's table",
}

# These take one item at a time, so only a batch of 1 has them.
SINGLE = {"g1_table", "g2_table", *(block for block in _NAMES if block.startswith("gt_"))}

# The blocks that make or read a table, with the arithmetics that have it.
TABLED: dict[str, tuple[Arithmetic, ...]] = {
    **{f"{g}_{block}": ("reference", "tuned") for g in _GROUPS for block in ("fixed_mul", "table")},
    **{f"{group}_universe_mul": ("tuned",) for group in _GROUPS},
    **dict.fromkeys(["fixed_pairing", "line_table", "gt_fixed_exp", "gt_table"], ("tuned",)),
}


def _batches(*sizes: int) -> list[dict[str, int]]:
    return [{"batch": size} for size in sizes]


FAMILY = Family(
    id="primitive",
    name="Building blocks",
    operations=[
        Operation(id=block, name=name, optional=block in SINGLE or block in TABLED)
        for block, name in _NAMES.items()
    ],
    workload_kind="primitive",
    workload_fields=[
        WorkloadField(
            id="batch", type="integer", description="Items in one call. A time is of them all"
        )
    ],
    default_workload={"batch": 1},
    size_field="batch",
    starting_sizes=[1, 10, 100],
    goals=[
        Goal(id=block, name=f"Fastest {name}", weights={block: 1}, variant=_VARIANT)
        for block, name in {
            "pairing": "pairings",
            "g1_variable_mul": "multiplications in G1",
            "g2_variable_mul": "multiplications in G2",
            "g1_hash": "hashing to G1",
            "g2_hash": "hashing to G2",
        }.items()
    ],
    size_goals=[],
    default_goal="pairing",
    default_axes=("g1_variable_mul", "pairing"),
    baseline_variant=_VARIANT,
    presets=[
        Preset(
            name="For estimates",
            description="What the Designer prices a scheme with, on one curve.",
            sweep={"schemes": [SCHEME], "workloads": _batches(*BATCHES)},
        ),
        Preset(
            name="The papers' blocks",
            description="The curves and sizes of Tables 1 and 5 of “ABE Squared”, which include "
            "those of Zavattoni et al., under that paper's arithmetic and ours.",
            sweep={
                "schemes": [SCHEME],
                "curves": ["bn254", "bls12-381", "bn382", "bls12-446", "bn446"],
                "arithmetic": ["reference", "tuned"],
                "workloads": _batches(1, 2, 10, 100),
            },
        ),
    ],
)

FAMILIES = (FAMILY,)
