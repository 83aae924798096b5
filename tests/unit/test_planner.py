"""Placements, variants, estimates and generated text."""

import re
import subprocess
import sys

import pytest

from pairbench.common import InputError, digest
from pairbench.families.abe.designer import (
    GOALS,
    abe_workload,
    estimate,
    estimate_for,
    generate_c,
    plan,
    to_scheme,
)
from pairbench.families.abe.designer.design import check
from pairbench.families.abe.designer.estimates import PAPERS_COSTS
from pairbench.families.abe.designer.ranking import best_for
from pairbench.families.abe.designer.recommendation import recommend
from pairbench.families.abe.designer.work import PredictedWork
from pairbench.families.primitive.published import example_table
from pairbench.families.registry import load_catalog
from pairbench.model.schemes import GENERATOR_VERSION
from pairbench.planning.blocks import BLOCK_NAMES
from pairbench.planning.cost_model import CurveCosts
from pairbench.planning.cost_tables import PRICED_BLOCKS, read_cost_table
from tests.descriptions import AWKWARD_CP, EVERY, SHIPPED, edited

CATALOG = load_catalog()
TABLE_1 = {
    costs.curve: costs
    for costs in [curve.costs for curve in read_cost_table(example_table().encode()).curves]
}
BLS12_381 = TABLE_1["BLS12-381"]


@pytest.mark.parametrize(
    ("name", "placements", "pairings"),
    [
        ("wat11-i", 8, "n + 2"),
        ("wat11-iv", 4, "n + 2"),
        ("rw13", 16, "2n + 2"),
        ("ac17", 8, "m + 2"),
        ("ac17-lu", 4, "m + 2"),
        ("bsw07", 4, "2n + 1"),
        ("gpsw06", 2, "n + 1"),
        ("gpsw06-polynomial", 4, "n + 1"),
        ("fabeo-cp", 2, "m + 2"),
        ("fabeo-kp", 2, "m + 1"),
        ("fame", 4, "6"),
        ("fame-kp", 4, "6"),
        ("abgw17-kp", 4, "2n"),
        ("fabesa-cp", 2, "4"),
        ("yahk14", 16, "2n_p + 2k_n + 2"),
        ("lw11", 2, "n + 1"),
        ("rw15", 2, "2n + 1"),
        ("ven23", 4, "2n_u + m_l + 1"),
        ("rvv24", 2, "n_p + k_n + m_u + 2"),
        ("cgw15-cp", 4, "4"),
        ("cgw15-kp", 4, "4"),
        ("bf01", 2, "1"),
        ("bb1", 4, "2"),
        ("sk03", 2, "1"),
        ("gen06", 2, "1"),
        ("wat11-z", 2, "n + 2"),
        ("wat11-z-in-both", 4, "n + 2"),
    ],
)
def test_known_schemes_have_their_placements_and_fewest_pairings(name, placements, pairings):
    planned = plan(EVERY[name])
    assert len({each.spelling for each in planned.placements}) == placements
    assert planned.pairings == pairings
    of_policies = {"universe", "multi_use", "reuse"}
    shown = of_policies & planned.model_dump()["properties"].keys()
    assert shown == (set() if planned.family == "ibe" else of_policies)


# From section 4.2 of "ABE Squared": the groups of C0, C_j and the other ciphertext components.
PAPERS_VARIANTS = {
    "wat11-i": {"OE OD BKE BED": "111", "OK": "222"},
    "wat11-iv": {"OE OD BKE BED": "112", "OK": "212"},
    "rw13": {"OE OD BKE BED": "1111", "OK": "2222"},
    "ac17": {"OE": "111", "OK": "222", "OD BKE BED": "112"},
    "ac17-lu": {"OE OD BKE BED": "112", "OK": "212"},
}


@pytest.mark.parametrize("name", PAPERS_VARIANTS)
def test_at_the_papers_costs_the_planner_picks_the_papers_variants(name):
    picked = {
        best.goal: "".join(group[1] for c, group in sorted(best.placement.items()) if c[0] in "CDE")
        for best in estimate(SHIPPED[name], [BLS12_381], 100, "tree").best
    }
    by_goals = PAPERS_VARIANTS[name].items()
    assert picked == {goal: groups for goals, groups in by_goals for goal in goals.split()}


def test_the_variants_are_chosen_at_the_shipped_table():
    assert PAPERS_COSTS.blocks == BLS12_381.blocks


@pytest.mark.parametrize("name", SHIPPED)
def test_a_catalog_entry_agrees_with_its_description(name):
    entry, derived = CATALOG.schemes[name], to_scheme(SHIPPED[name], name)
    assert (entry.name, entry.family) == (derived.name, derived.family)
    assert sorted(map(digest, entry.placements)) == sorted(map(digest, derived.placements))
    assert derived.variants.items() <= entry.variants.items()
    # SK03's proof needs a random oracle for its hash to scalars.
    traits = {"random_oracle"} if name not in ("wat11-z", "sk03") else set()
    if entry.family != "ibe":
        traits |= {"universe", "multi_use", "negation", "multi_authority", "reuse"}
    assert entry.properties.model_dump(include=traits) == derived.properties.model_dump(
        include=traits
    )
    if entry.generated:
        assert (entry.classes, entry.equations) == (derived.classes, derived.equations)
        assert entry.digest == derived.digest


def test_every_scheme_that_the_language_can_express_has_a_description():
    own = (s for s in CATALOG.schemes.values() if s.family in ("cp-abe", "kp-abe", "ibe"))
    assert set(SHIPPED) == {s.id for s in own} - {"tkn20"}


def _changed(costs, **fields):
    """`model_copy` would keep the prices that the table has cached."""
    return CurveCosts(**costs.model_dump() | fields)


def _with_tuneds_tables(costs):
    """Stored lines save 37 % of a Miller loop, by Remark 4 of "ABE Squared"."""
    one, two = costs.blocks["pairing"][1], costs.blocks["pairing"][2]
    saved = 0.37 * (two - one)
    blocks = costs.blocks | {"fixed_pairing": {1: one - saved, 2: two - 2 * saved}}
    for group in ("g1", "g2"):
        blocks[f"{group}_universe_mul"] = blocks[f"{group}_fixed_mul"]
        blocks[f"{group}_addition"] = {1: blocks[f"{group}_variable_mul"][1] / 200}
    return _changed(costs, arithmetic="tuned", blocks=blocks)


@pytest.mark.parametrize("sharing", ["lsss", "tree"])
@pytest.mark.parametrize("name", SHIPPED)
def test_under_tuned_a_leaderboard_row_asks_for_the_placement_that_the_plan_picks(name, sharing):
    scheme = CATALOG.schemes[name]
    goals = {goal.id: goal for goal in CATALOG.families[scheme.family].goals}
    estimates = estimate(SHIPPED[name], [_with_tuneds_tables(BLS12_381)], 100, sharing)
    for best in estimates.best:
        names = [goals[best.goal].variant, *goals[best.goal].also_needs.get("tuned", [])]
        asked = [scheme.variants[variant] for variant in names]
        least = min(
            sum(row.operations[operation].cost for operation in best.weights)
            for row in estimates.rows
            if row.placement in asked
        )
        # Well within the tolerance of a tie.
        assert least < 1.01 * best.cost, best.goal
        assert best.placement in asked or scheme.generated, best.goal


def test_an_estimate_is_the_sum_of_its_building_blocks():
    rows = estimate(SHIPPED["rw13"], [BLS12_381], 100, "tree").rows
    (row,) = (each for each in rows if "OE" in each.variants)
    assert {name: each.cost for name, each in row.operations.items()} == {
        "keygen": 202 * 247,
        "encrypt": 501 * 102 + 496,
        "decrypt": 1245 + 201 * 373 + 200 * 184 + (184 + 99 * 135),
    }
    assert row.decrypt_in_gt == 1245 + 100 * (1245 + 2 * 373 + 496)


def test_the_best_is_over_all_curves_and_says_why():
    curves = [TABLE_1["BN382"], BLS12_381]
    (best,) = estimate(SHIPPED["ac17"], curves, 100, "tree", {"mine": {"decrypt": 2}}).best
    assert (best.curve, best.spelling) == ("BLS12-381", "C0:g1 C_j:g1 D_l:g2")
    assert best.cost == 2 * (1245 + 2 * 373 + 2 * (184 + 99 * 135))
    assert "Moving C0 to G2 costs the same, with slower encryption." in best.why
    assert "Moving D_l to G1 adds 31 %, most of it for sums of multiples in G2." in best.why
    assert "The next curve, BN382, adds" in best.why


def test_a_move_to_a_placement_that_is_not_available_is_not_priced():
    text = SHIPPED["gpsw06"]
    only, _ = estimate(text, [BLS12_381]).rows
    assert best_for(check(text), [only], "OK", GOALS["OK"]).why.endswith("permits an attack.")


def test_the_best_placements_are_put_into_words():
    words = {each.goal: each.in_words for each in recommend(SHIPPED["rw13"], CATALOG).placements}
    assert words["OK"] == "Key in G1; ciphertext in G2"
    assert words["OE"] == "Key in G2; ciphertext in G1"
    best = recommend(SHIPPED["fame"], CATALOG).placements[0]
    assert (best.goal, best.in_words) == ("OK", "All in G1 except L1, L2, L3, D1, D2 and D3")


def test_a_caveat_follows_the_equations_and_not_the_name():
    copy = edited(SHIPPED["fame"], '"FAME"', '"Mine"  # a copy')
    caveat = recommend(copy, CATALOG).caveat
    assert caveat.startswith(CATALOG.schemes["fame"].proof_sentence)
    assert caveat.endswith("The placement chosen for encryption is another.")
    assert recommend(edited(SHIPPED["rw13"], '"RW13"', '"FAME"'), CATALOG).caveat is None


@pytest.mark.parametrize("arithmetic", PRICED_BLOCKS)
def test_a_block_that_is_called_unused_changes_no_estimate(arithmetic):
    costs = _changed(BLS12_381, arithmetic=arithmetic)
    dear = {block: {1: 1e9} for block in BLOCK_NAMES.keys() - PRICED_BLOCKS[arithmetic]}
    dearer = _changed(costs, blocks=costs.blocks | dear)
    for name in ("bsw07", "ac17", "wat11-i"):
        assert estimate(SHIPPED[name], [dearer], 9, "tree") == estimate(
            SHIPPED[name], [costs], 9, "tree"
        )


def test_the_pick_follows_the_costs():
    blocks = BLS12_381.blocks | {"g2_fixed_mul": {1: 1}}
    costs = _changed(BLS12_381, blocks=blocks)
    (best,) = estimate(SHIPPED["rw13"], [costs], goals={"OE": GOALS["OE"]}).best
    assert best.variants == ["OK"]


def test_placements_share_the_work_of_their_parts_and_like_rows_are_priced_once(monkeypatch):
    """So that an estimate's time does not grow with placements times attributes."""
    gathered, gather = [], PredictedWork.gather
    monkeypatch.setattr(
        PredictedWork, "gather", lambda *call: gathered.append(call) or gather(*call)
    )
    for name in ("rw13", "fame"):
        gathered.clear()
        estimate(SHIPPED[name], [BLS12_381], 1000, "tree")
        assert 0 < len(gathered) < 2000


def test_an_estimate_refuses_what_it_cannot_price():
    with pytest.raises(InputError, match="only the times of keygen, encrypt, decrypt"):
        estimate(SHIPPED["rw13"], [BLS12_381], goals={"mine": {"setup": 1}})
    with pytest.raises(InputError, match="1 to 1,000 attributes"):
        estimate(SHIPPED["rw13"], [BLS12_381], 10**9)
    with pytest.raises(InputError, match="It is one-use"):
        estimate_for(
            SHIPPED["fame"], [BLS12_381], abe_workload({"policy": "a and (a or b)"}), "lsss"
        )


def test_the_order_says_where_the_coefficients_go():
    steps = {each.spelling: each.order for each in plan(SHIPPED["wat11-iv"]).placements}
    assert [(s.hub, s.pairings, s.scaled_in) for s in steps["C0:g1 C_j:g2"]] == [
        ("K", "1", None),
        ("K[rho(j)]", "n", "g1"),
        ("L", "1", "g2"),
    ]


def test_an_equation_has_its_text_and_its_runs():
    equation = plan(SHIPPED["fame"]).equations["keygen"][-1]
    assert equation.text == "K3_a = \u2212\u03c3_a"
    assert [(run.text, run.script) for run in equation.runs] == [
        ("K", None),
        ("3,a", "sub"),
        (" = ", None),
        ("\u2212", None),
        ("\u03c3", None),
        ("a", "sub"),
    ]


def test_only_the_parsed_tree_reaches_the_c():
    renamed = re.sub("name = .*", 'name = "Other"  # system(', AWKWARD_CP)
    commented = edited(renamed, "= -S", "= -S  # */ int evil; /*")
    assert generate_c(commented) == generate_c(AWKWARD_CP)


def test_the_generators_version_rises_with_any_change_to_what_it_gives():
    """A measurement's digest has the version. Raise it, and then put the new digest here."""
    generated = digest([generate_c(text) for text in EVERY.values()])
    assert (GENERATOR_VERSION, generated) == (2, "d27d0fe9203668697683")


def test_the_catalog_loads_without_the_designer():
    code = "import sys, pairbench.families.registry as c; c.load_catalog(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pairbench.model.catalog" in modules
    assert "pairbench.families.abe.designer" not in modules
