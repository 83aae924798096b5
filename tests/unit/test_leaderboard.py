"""The rules of docs/reference/method.md. Rule 8 needs the store, and is tested with it."""

import pytest

from pairbench.common import InputError
from pairbench.comparisons.conditions import Conditions, group_by_conditions
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.leaderboard import rank, security_left
from pairbench.comparisons.pricing import Question
from pairbench.model import Goal
from pairbench.model.results import Output, to_measurements
from pairbench.planning.sweeps import expand
from tests.synthetic import CATALOG, CP_ABE, MS, TESTBED, cells, result

BAND = ["bls12-381", "bn382"]
LARGE = [s.id for s in CATALOG.schemes_of("cp-abe") if s.properties.universe == "large"]


def measured(scheme, variant, ms=1, *, curve="bls12-381", arithmetic="tuned", **times):
    (cell,) = cells(schemes=scheme, variants=variant, curves=curve, arithmetic=arithmetic)
    return to_measurements(result(cell, ms, **times), TESTBED)


def board(goal, *groups, curves=("bls12-381",), **question):
    measurements = [measurement for group in groups for measurement in group]
    if isinstance(goal, str):
        goal = read_goal(CATALOG.families["cp-abe"], goal)
    question = Question(goal=goal, curves=curves, **question)
    return rank(CATALOG, Conditions.of(measurements[0]), question, measurements)


def ranks(leaderboard):
    return [(row.rank, row.scheme) for row in leaderboard.rows]


def changed(measurements, **fields):
    return [measurement.model_copy(update=fields) for measurement in measurements]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("testbed", "another"),
        ("revision", "another"),
        ("workload_id", "another"),
        ("arithmetic", "plain"),
        ("sharing", "tree"),
        ("security", "100"),
        ("source", "published"),
    ],
)
def test_unequal_conditions_are_never_ranked_together(field, value):
    ours, theirs = measured("rw13", "OE"), changed(measured("ac17", "OE"), **{field: value})
    with pytest.raises(InputError, match=f"{field}: .*never ranked together"):
        board("OE", ours, theirs)
    assert [group for _, group in group_by_conditions(ours + theirs)] == [ours, theirs]


def test_another_version_of_a_scheme_does_not_stand_in_for_it():
    leaderboard = board("OE", changed(measured("rw13", "OE"), scheme_digest="old"))
    assert leaderboard.rows == []
    assert "rw13" in [missing.scheme for missing in leaderboard.missing]


def test_two_builds_of_a_curve_are_not_mixed():
    old = measured("rw13", "OE", options={"ARITH": "gmp"})
    assert ranks(board("OE", old, measured("ac17", "OE"))) == [(1, "ac17")]


@pytest.mark.parametrize(("goal", "ms"), [("OK", 1), ("OE", 2), ("OD", 4), ("BKE", 3), ("BED", 6)])
def test_a_goal_sums_its_operations(goal, ms):
    (row,) = board(goal, measured("rw13", "OE", 100, keygen=1, encrypt=2, decrypt=4)).rows
    assert (row.time_ns, row.interval_ns) == (ms * MS, (ms * MS, ms * MS))


def test_a_scheme_enters_with_its_best_placement_and_curve_for_the_goal():
    groups = [
        measured("rw13", "OE", keygen=9, encrypt=3),
        measured("rw13", "OE", keygen=9, encrypt=2, curve="bn382"),
        measured("rw13", "OK", keygen=1, encrypt=9),
    ]
    (for_encryption,) = board("OE", *groups, curves=BAND).rows
    (for_keys,) = board("OK", *groups, curves=BAND).rows
    assert (for_encryption.variants[0], for_encryption.curve) == ("OE", "bn382")
    assert (for_keys.variants, for_keys.curve) == (["OK"], "bls12-381")
    assert (for_keys.placements_tried, for_keys.placements_total) == (2, 16)


@pytest.mark.parametrize(
    ("challenger", "winner"),
    [(97, "OE"), ([70, 80, 80, 80, 101], "OE"), (90, "CP")],
    ids=["within the tolerance", "intervals overlap", "beyond noise"],
)
def test_the_named_variant_keeps_its_place_unless_beaten_beyond_noise(challenger, winner):
    (row,) = board("OE", measured("rw13", "OE", 100), measured("rw13", "CP", challenger)).rows
    assert row.variants[0] == winner


def test_a_rival_in_its_worst_placement_is_incomplete_until_its_sweep_is_run():
    worst = measured("wat11-i", "BAD", 9)
    (row,) = board("OE", worst, curves=BAND).rows
    assert row.incomplete
    completion = [
        to_measurements(result(cell), TESTBED) for cell in expand(row.completing_sweep, CATALOG)
    ]
    assert board("OE", worst, completion[0], curves=BAND).rows[0].completing_sweep.curves == [
        "bn382"
    ]
    (row,) = board("OE", worst, *completion, curves=BAND).rows
    assert (row.incomplete, row.completing_sweep, row.time_ns) == (False, None, MS)


@pytest.mark.parametrize(
    ("goal", "arithmetic", "needed"),
    [
        ("OD", "tuned", ["FA"]),
        ("BED", "tuned", ["FA"]),
        ("OD", "reference", []),
        ("OE", "tuned", []),
    ],
)
def test_decryption_under_tuned_also_needs_the_fixed_argument_variant(goal, arithmetic, needed):
    (row,) = board(goal, measured("ac17", goal, arithmetic=arithmetic)).rows
    assert (row.completing_sweep.variants if row.incomplete else []) == needed


def test_a_goal_that_names_no_variant_needs_every_placement():
    goal = Goal(id="mine", name="Mine", weights={"keygen": 1, "decrypt": 10})
    grid = cells(schemes="ac17-lu", variants="all")
    groups = [to_measurements(result(cell), TESTBED) for cell in grid]
    assert board(goal, *groups[1:]).rows[0].completing_sweep.variants == ["all"]
    (row,) = board(goal, *groups).rows
    assert (row.incomplete, row.time_ns) == (False, 11 * MS)


def test_a_scheme_without_data_is_listed_as_missing():
    leaderboard = board("OK", measured("rw13", "OK"), measured("ac17", "OK", curve="bn382"))
    missing = [entry.scheme for entry in leaderboard.missing]
    assert missing == [scheme for scheme in CP_ABE if scheme != "rw13"]
    assert leaderboard.completing_sweep.schemes == missing


def test_a_row_shares_the_rank_of_its_groups_fastest_and_ties_do_not_chain():
    leaderboard = board(
        "OE",
        measured("rw13", "OE", 100),
        measured("ac17", "OE", 104),
        measured("ac17-lu", "OE", 108),
        measured("wat11-i", "OE", [107, 150, 150, 150, 160]),
        measured("wat11-iv", "OE", 200),
    )
    assert [row.rank for row in leaderboard.rows] == [1, 1, 3, 3, 5]
    assert [row.increase for row in leaderboard.rows] == pytest.approx([0, 0.04, 0.08, 0.5, 1])
    assert [row.noisy for row in leaderboard.rows] == [False, False, False, True, False]


def test_a_property_filters_both_rows_and_missing_schemes():
    groups = [measured("ac17", "OE", 1), measured("rw13", "OE", 2)]
    leaderboard = board("OE", *groups, properties={"universe": "large"})
    assert ranks(leaderboard) == [(1, "rw13")]
    missing = [entry.scheme for entry in leaderboard.missing]
    assert missing == [name for name in LARGE if name != "rw13"]
    assert "wat11-iv" in missing and "wat11-i" not in missing


def test_precomputation_is_left_out_unless_spread_over_uses_and_the_caption_says_which():
    groups = [
        measured("rw13", "OD", decrypt=1, prepare_key=20, prepare_public=1000),
        measured("ac17", "OD", decrypt=2),
    ]
    left_out, spread = board("OD", *groups), board("OD", *groups, uses=10)
    assert ranks(left_out) == [(1, "rw13"), (2, "ac17")]
    assert left_out.rows[0].operations["prepare_key"].time_ns == 20 * MS
    assert [(row.scheme, row.time_ns) for row in spread.rows] == [
        ("ac17", 2 * MS),
        ("rw13", 3 * MS),
    ]
    assert "Precomputation is left out" in left_out.caption
    assert "spread over 10 use" in spread.caption


def test_tables_that_two_operations_share_are_paid_for_once():
    (row,) = board("BKE", measured("rw13", "BKE", 1, prepare_public=10), uses=1).rows
    assert row.time_ns == 12 * MS


def test_scaling_the_weights_scales_spread_precomputation_too():
    cell = measured("rw13", "OD", decrypt=1, prepare_key=20)
    assert board("decrypt=1000", cell, uses=10).rows[0].time_ns == 3000 * MS


def test_sizes_tie_only_when_they_are_equal():
    def sized(scheme, size):
        return changed(measured(scheme, "OE"), output=Output(g1=0, g2=0, gt=0, bytes=size))

    leaderboard = board("key", sized("rw13", 1001), sized("ac17", 1000), sized("ac17-lu", 1000))
    assert ranks(leaderboard) == [(1, "ac17"), (1, "ac17-lu"), (3, "rw13")]
    assert (leaderboard.rows[2].size_bytes, leaderboard.rows[2].time_ns) == (1001, None)
    assert leaderboard.verdict.startswith("AC17 and AC17-LU tie for the smallest key, at 1,000 b")


@pytest.mark.parametrize(
    ("workload", "loss"),
    [
        ({"attributes": 100}, 3.32),
        ({"attributes": 1}, 0),
        ({"policy": "a or b or c or d"}, 0),
        ({"policy": "(a and b) or 3 of (c, d, e, f)"}, 1),
    ],
)
def test_cheons_attack_takes_half_the_logarithm_of_the_columns(workload, loss):
    (cell,) = cells(schemes="rw13", variants="OE", workloads=workload)
    left = security_left(cell.scheme, {}, cell.curve, cell.workload)
    assert (left.cheon_loss_bits, left.bits) == (loss, 126 - loss)


def test_the_verdict_gives_the_lead_and_all_that_could_overturn_it():
    groups = [measured("rw13", "OE", 2), measured("ac17-lu", "OK", 12)]
    leaderboard = board("OE", *groups, properties={"universe": "large"})
    assert leaderboard.verdict == (
        "RW13 has the fastest encryption, at 2.00 ms. Next is AC17-LU, 6 times slower. "
        "Caveat of RW13: Cheon's attack leaves 122 bits of security, below the band. "
        f"This may change: AC17-LU is partly measured, and {len(LARGE) - 2} schemes are not "
        "measured."
    )


@pytest.mark.parametrize(
    ("loading", "added"),
    [
        (20, ""),
        (9.1, " Counting that, RW13 and AC17 tie."),
        (3, " Counting that, AC17 wins."),
    ],
)
def test_the_verdict_says_when_loading_changes_the_winner(loading, added):
    groups = [
        measured("rw13", "OD", 1, load_ciphertext=10),
        measured("ac17", "OD", 2, load_ciphertext=30),
        measured("ac17", "FA", 2, load_ciphertext=loading),
    ]
    leaderboard = board("OD", *groups, schemes=["rw13", "ac17"])
    told = f"For RW13, ciphertext loading adds 10.0 ms.{added}"
    assert leaderboard.verdict.endswith(told)
    assert [row.beside.time_ns for row in leaderboard.rows] == [10 * MS, 30 * MS]


def test_loading_comes_as_often_as_decryption_and_only_where_the_goal_leaves_it_out():
    rw13 = measured("rw13", "OD", 1, load_ciphertext=10)
    assert board("keygen=1,decrypt=100", rw13).rows[0].beside.time_ns == 1000 * MS
    for goal in ("BLD", "OE", "smallest-key"):
        leaderboard = board(goal, rw13)
        assert leaderboard.rows[0].beside is None
        assert "adds" not in leaderboard.verdict
        assert "not counted" not in leaderboard.caption
    assert "Ciphertext loading is not counted." in board("OD", rw13).caption


def test_the_verdict_has_the_caveats_of_its_winners_and_of_no_other():
    outside = (
        "Caveat of FAME: Its authors' proof is for the placement in their paper, not this one."
    )
    for ms, said in (1, True), (2, True), (3, False):
        verdict = board("OE", measured("fame", "OE", ms), measured("rw13", "OE", 2)).verdict
        assert (outside in verdict) == said


def test_every_caveat_of_the_catalog_is_in_the_verdict_that_its_scheme_wins():
    for scheme in filter(lambda each: each.caveat, CATALOG.schemes.values()):
        cell, goal = cells(schemes=scheme.id)[0], CATALOG.families[scheme.family].goals[0]
        figures = to_measurements(result(cell, 1), TESTBED)
        verdict = board(goal, figures, curves=[cell.curve.id]).verdict
        assert f"Caveat of {scheme.name}: {scheme.caveat}" in verdict


@pytest.mark.parametrize(("attributes", "left"), [(4, None), (5, 124), (100, 122)])
def test_the_verdict_says_when_its_winner_has_fewer_bits_than_the_band(attributes, left):
    (cell,) = cells(schemes="rw13", variants="OE", workloads={"attributes": attributes})
    verdict = board("OE", to_measurements(result(cell, 1), TESTBED)).verdict
    assert f"leaves {left} bits of security" in verdict if left else "Cheon" not in verdict


def test_the_caption_says_that_this_is_no_library():
    assert "not constant-time, and no library" in board("OE", measured("rw13", "OE")).caption


def test_the_caption_admits_to_every_filter():
    filters = {"schemes": ["rw13"], "properties": {"random_oracle": False}}
    caption = board("OE", measured("rw13", "OE"), **filters).caption
    assert "Limited to RW13. Limited to schemes with random_oracle: false." in caption


def test_a_q_type_identity_based_scheme_loses_the_bits_of_a_million_keys():
    losses = {
        cell.scheme.id: security_left(cell.scheme, {}, cell.curve, cell.workload).cheon_loss_bits
        for cell in cells(schemes="bb1,gen06", variants="OE")
    }
    assert losses == {"bb1": 0, "gen06": 9.97}
