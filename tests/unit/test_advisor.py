"""Which scheme fits an application, on made-up figures."""

import pytest

from pairbench.common import InputError
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.pricing import Question
from pairbench.families.broadcast.advisor.advice import Application, advise
from pairbench.families.broadcast.advisor.limits import read_limits
from pairbench.model.results import to_measurements
from pairbench.planning.sweeps import expand
from tests.synthetic import CATALOG, MS, TESTBED, cells, result

FAMILY = CATALOG.families["broadcast"]


def measure(scheme, variant="OE", *, header=49, parameters=None, users=100, **times):
    sweep = {"variants": variant, "curves": "bn254", "workloads": {"users": users}}
    made = [
        m
        for cell in cells(schemes=scheme, parameters=parameters, **sweep)
        for m in to_measurements(result(cell, **times), TESTBED)
    ]
    sized = {"output": made[0].output.model_copy(update={"bytes": header})}
    return [m.model_copy(update=sized) if m.operation == "encrypt" else m for m in made]


def ask(*measured, goal="OE", tracing=False, adaptive=False, **limits):
    measurements = [m for each in measured for m in each]
    application = Application(limits=read_limits(limits), tracing=tracing, adaptive=adaptive)
    question = Question(goal=read_goal(FAMILY, goal), curves=["bn254"])
    return advise(CATALOG, Conditions.of(measurements[0]), question, application, measurements)


def ranks(advice):
    return {row.scheme: row.rank for row in advice.rows}


def other(advice, scheme):
    return next(each for each in advice.others if each.scheme == scheme)


def another_placement(scheme, than="OE"):
    own = CATALOG.schemes[scheme]
    return own.spelling_of(next(p for p in own.placements if p != own.variants[than]))


def test_what_fits_is_ranked_and_the_fastest_is_out_by_the_limit_that_it_breaks():
    advice = ask(
        measure("elgamal", encrypt=1, header=1001),
        measure("gw09", encrypt=2, header=1000),
        measure("wat09", encrypt=2.05),
        measure("gw19", encrypt=4),
        max_header="1 KB",
    )
    assert ranks(advice) == {"gw09": 1, "wat09": 1, "gw19": 3}
    assert advice.rows[0].figures["max_header"].size_bytes == 1000
    out = other(advice, "elgamal")
    assert (out.standing, out.limits, out.incomplete) == ("ruled out", ["max_header"], False)
    assert out.reasons == ["Header: 1,001 bytes, over the limit of 1,000 bytes."]
    assert advice.verdict.startswith("Of the 3 that fit, GW09 and Wat09 tie for the fastest")
    assert ". Next is GW19, 2 times slower." in advice.verdict
    assert advice.caption.endswith("Required: header at most 1,000 bytes.")


def test_every_scheme_of_the_family_has_exactly_one_place():
    advice = ask(measure("gw09"), measure("wat09", header=500), max_header="100")
    listed = [each.scheme for each in [*advice.rows, *advice.others]]
    assert sorted(listed) == sorted(scheme.id for scheme in CATALOG.schemes_of("broadcast"))
    assert other(advice, "gksw09").standing == "declined"
    assert "recipient" in other(advice, "gksw09").reasons[0]
    missing = other(advice, "gw19")
    assert missing.standing == "not measured"
    assert [cell.scheme.id for cell in expand(missing.completing_sweep, CATALOG)] == ["gw19"]


def test_a_scheme_enters_with_its_best_cell_that_fits_and_not_with_its_best_cell():
    fast = measure("gw09", encrypt=1, decrypt=90)
    slow = measure("gw09", another_placement("gw09"), encrypt=3, decrypt=10)
    (row,) = ask(fast, slow, max_decrypt="50ms").rows
    assert (row.cell, row.time_ns, row.placements_tried) == (slow[0].cell, 3 * MS, 2)
    assert row.completing_sweep.variants == ["all"]
    (row,) = ask(fast, slow, max_decrypt="1 s").rows
    assert (row.cell, row.incomplete) == (fast[0].cell, False)


def test_limits_that_only_different_cells_meet_are_not_met():
    small = measure("gw09", header=50, decrypt=60)
    quick = measure("gw09", another_placement("gw09"), header=500, decrypt=10)
    advice = ask(small, quick, max_header="100 B", max_decrypt="50 ms")
    out = other(advice, "gw09")
    assert (advice.rows, out.standing, out.nearest.cell) == ([], "ruled out", small[0].cell)
    assert "no one cell meets them all" in out.reasons[-1]
    assert advice.verdict.startswith("No scheme fits. This may change")


@pytest.mark.parametrize(
    ("rounds", "standing"),
    [
        (47, None),
        (48, "too close to call"),
        (52, "too close to call"),
        (53, "ruled out"),
        ([30, 35, 40, 55, 60], "too close to call"),
        ([40, 45, 70, 75, 80], "too close to call"),
    ],
)
def test_a_time_within_noise_of_its_limit_is_neither_ranked_nor_ruled_out(rounds, standing):
    advice = ask(measure("gw09", decrypt=rounds), max_decrypt="50 ms")
    assert {each.scheme: each.standing for each in advice.others}.get("gw09") == standing
    assert bool(advice.rows) == (standing is None)
    assert ("too close to call" in advice.verdict) == (standing == "too close to call")


def test_a_scheme_that_a_noisy_figure_keeps_out_says_so():
    noisy = measure("gw09", decrypt=[70, 75, 80, 85, 90])
    advice = ask(noisy, measure("wat09", decrypt=80), max_decrypt="50 ms")
    for scheme, expected in [("gw09", True), ("wat09", False)]:
        out = other(advice, scheme)
        assert (out.noisy, "noisy" in out.reasons[0]) == (expected, expected)


def test_a_scheme_is_out_for_good_only_once_its_best_chance_at_each_parameter_is_measured():
    first = measure("bgw05-general", header=900)
    advice = ask(first, max_header="200")
    sweep = other(advice, "bgw05-general").completing_sweep
    assert (sweep.variants, sweep.parameters) == (["SH"], {"block_size": ["all"]})
    assert sweep in advice.completing_sweeps
    assert not any(each.parameters for each in advice.completing_sweeps if each != sweep)

    rest = measure("bgw05-general", "SH", header=900, parameters=sweep.parameters)
    assert not other(ask(first, rest, max_header="200"), "bgw05-general").incomplete
    wide = measure("bgw05-general", "SH", header=150, parameters={"block_size": 64})
    assert ask(first, rest, wide, max_header="200").rows[0].parameters == {"block_size": 64}


def test_a_property_that_is_needed_rules_a_scheme_out_without_measuring_it():
    advice = ask(measure("gw09"), measure("gksw10", encrypt=9), tracing=True, adaptive=True)
    assert ranks(advice) == {"gksw10": 1}
    assert other(advice, "gw09").reasons == [
        "It has no tracing algorithm.",
        "It is not shown to be adaptively secure: its model is semi-static.",
    ]
    assert other(advice, "gksw09").reasons == ["It is not shown to be adaptively secure."]
    wanted = {scheme for sweep in advice.completing_sweeps for scheme in sweep.schemes}
    assert wanted - {"gksw10"} == {"zha20", "zha20-risky"}


def test_figures_for_another_number_of_users_are_refused():
    with pytest.raises(InputError, match="never ranked together"):
        ask(measure("gw09"), measure("wat09", users=200, header=900), max_header="100")
