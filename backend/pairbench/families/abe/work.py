"""What one round of an attribute-based cell does, roughly, for limits and queues."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from pairbench.families.abe.outline import AbeOutline
from pairbench.model.declared_formulas import DeclaredFormulas
from pairbench.model.formulas import Formula, number_of
from pairbench.model.workloads import BlockCall, SchemeBuild, Work
from pairbench.planning.blocks import GROUPS

_BYTES_PER_ATTRIBUTE = 4096
_BYTES_PER_COMPARED_PAIR = 700
_MOST_TABLES = 100
# The block that prices each quantity of a formula.
_BLOCKS = {
    **{f"{group}_exps": f"{group}_variable_mul" for group in GROUPS},
    **{f"{group}_hashes": f"{group}_hash" for group in GROUPS},
    "gt_exps": "gt_fixed_exp",
    "pairings": "pairing",
}


class _RoundShape(NamedTuple):
    """All that a round's work depends on."""

    rows: float
    bounded: int
    gt_rows: int
    gt_bases: int
    compared: int
    nodes: int
    shared_points: float
    keys: int
    hashes: bool
    multi_authority: bool
    # Empty unless the scheme's entry counts them.
    keygen: tuple[BlockCall, ...]
    encrypt: tuple[BlockCall, ...]


@lru_cache(maxsize=256)
def _hashes_by_column(description: str) -> int:
    return len(re.findall(r"\[\s*c\s*]", description))


@cache
def _reader(texts: str) -> DeclaredFormulas:
    """Reads formulas with these texts. Their symbols get their values from `_roughly`."""
    names = re.findall(r"[a-z]\w*", texts)
    return DeclaredFormulas({name: number_of(name, "", lambda _: 0) for name in names}, "", "")


def _roughly(formula: Formula, outline: AbeOutline) -> int:
    """A symbol's exact value would take the policy's tree, so the outline's nearest stands in."""
    uses = dict.fromkeys(("t", "t_l", "t_u"), outline.most_used[1])
    known = {"r": outline.leaves, "r_n": outline.negated, "a": outline.held, **uses}
    return formula.constant + sum(n * known.get(s.name, outline.size) for s, n in formula.terms)


def _declared_calls(build: SchemeBuild, outline: AbeOutline) -> dict[str, tuple[BlockCall, ...]]:
    """Gives the calls of each operation that the scheme's entry counts."""
    scheme = build.scheme
    if not scheme.counts:
        return {}
    tables = *scheme.outputs.values(), *scheme.counts.values()
    reader = _reader(" ".join(text for table in tables for text in table.values()))
    formulas = reader.formulas(scheme, build.placement, build.arithmetic)
    return {
        name: tuple(BlockCall(b, _roughly(own[q], outline)) for q, b in _BLOCKS.items() if q in own)
        for name, own in (formulas.operations if formulas else {}).items()
    }


def round_work(
    build: SchemeBuild, outline: AbeOutline, universe_size: int, authorities: int, compared: int
) -> Work:
    """`compared` counts the pairs of a negated row and a held attribute in decryption."""
    scheme, properties = build.scheme, build.scheme.properties
    bounded = universe_size if properties.universe == "bounded" else 0
    # The counts are those of a scheme with six components, and are scaled to this one's.
    rows = outline.size * len(build.placement) / 6
    # With several authorities each row has an element of GT. So has each authority's public key,
    # or that of each attribute of a bounded universe.
    gt_rows, gt_bases = (
        (outline.leaves, bounded or authorities) if properties.multi_authority else (0, 0)
    )
    declared = _declared_calls(build, outline)
    return _work(
        _RoundShape(
            rows=rows,
            bounded=bounded,
            gt_rows=gt_rows,
            gt_bases=gt_bases,
            compared=compared,
            nodes=outline.nodes,
            # Each hash that a description indexes by column is shared as points.
            shared_points=outline.threshold_steps * _hashes_by_column(scheme.description or ""),
            keys=1 + len(scheme.extra_operations),
            hashes=bool(properties.random_oracle),
            multi_authority=properties.multi_authority,
            keygen=declared.get("keygen", ()),
            encrypt=declared.get("encrypt", ()),
        )
    )


# A search for gaps asks about each placement on each curve, and most have the same shape.
@lru_cache(maxsize=256)
def _work(shape: _RoundShape) -> Work:
    rows, bounded, gt_rows, gt_bases, compared, *_ = shape
    fixed = BlockCall("pairing", 1)
    multiplications = (f"{g}_{base}_mul" for g in GROUPS for base in ("variable", "fixed"))
    making = fixed, *(BlockCall(block, rows) for block in multiplications)
    setup = (
        fixed,
        BlockCall("g1_hash" if shape.hashes else "g1_fixed_mul", bounded),
        BlockCall("gt_fixed_exp", gt_bases),
    )
    tables = (
        BlockCall("g1_table", 13 + min(bounded, _MOST_TABLES)),
        BlockCall("gt_table", min(gt_bases, _MOST_TABLES)),
    )
    decryption = (
        fixed,
        BlockCall("pairing", 2 * rows),
        BlockCall("g1_addition", shape.shared_points),
        BlockCall("gt_variable_exp", gt_rows),
        BlockCall("g2_multi_mul", 2 * compared),
        BlockCall("scalar_mul", 6 * compared),
    )
    reads = BlockCall("g1_read", rows), BlockCall("g2_read", rows), BlockCall("gt_read", gt_rows)
    operations = (
        setup,
        tables,
        shape.encrypt or (*making, BlockCall("gt_variable_exp", 2 * gt_rows)),
        *[shape.keygen or making] * shape.keys,
        decryption,
        (fixed, *reads),
        *[(BlockCall("scalar_mul", 1.5 * shape.nodes),)] * 3,
        # One authority's setup and key generation are at most those of all.
        *((setup, making) if shape.multi_authority else ()),
    )
    memory = (rows + bounded / 4) * _BYTES_PER_ATTRIBUTE + compared * _BYTES_PER_COMPARED_PAIR
    return Work(operations, 2**26 + memory)
