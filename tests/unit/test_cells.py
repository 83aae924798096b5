"""Parameters, and the cells that a sweep leaves out, refuses or measures less often."""

import random
from fractions import Fraction

import pytest

from pairbench.common import InputError
from pairbench.model import EFFORTS
from pairbench.model.parameters import value_at
from pairbench.model.results import to_measurements
from pairbench.planning.estimates import FEWEST_ROUNDS, round_count
from pairbench.planning.sweeps import plan_grid, read_sweep
from pairbench_cli.workload_flags import apply_flags
from tests.synthetic import CATALOG, TESTBED, cells, result

STUDY = {"variants": "study", "curves": "bn254", "workloads": {"users": 100}}
QUADRATIC = {"schemes": "gw09-ibbe", "arithmetic": "reference"}
EVERYONE = {"users": 1_000_000, "recipients": "100%"}


def grid(**sweep):
    return plan_grid(read_sweep(STUDY | sweep), CATALOG)


def test_a_power_is_the_exact_floor():
    chance = random.Random(1)
    for _ in range(2000):
        a = Fraction(chance.randint(0, 12), 12)
        n = chance.choice([chance.randint(2, 10**6), chance.randint(2, 10) ** a.denominator])
        root = value_at(str(a), n)
        assert root**a.denominator <= n**a.numerator < (root + 1) ** a.denominator


def test_spellings_of_a_parameter_are_one_cell_and_other_schemes_pass_over_it():
    given = {"A": [0.5, "1/2", " 2 / 4", "2/3"], "Block-Size": ["n^(1/2)", "N^0.5", "10"]}
    found = grid(schemes="zha20,bgw05-general,gw09", parameters=given).cells
    assert sorted(str(cell.parameters) for cell in found) == [
        "{'a': '1/2'}",
        "{'a': '2/3'}",
        "{'block_size': 'N^1/2'}",
        "{'block_size': 10}",
        "{}",
    ]
    assert len({cell.id for cell in found}) == len(found)


def test_every_default_and_listed_value_is_in_canonical_form():
    parameters = [p for scheme in CATALOG.schemes.values() for p in scheme.parameters.values()]
    assert parameters
    for parameter in parameters:
        assert parameter.default in parameter.values
        assert [parameter.read(value, "") for value in parameter.values] == parameter.values


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ({"parameters": {"a": "3/2"}}, "parameters.a: '3/2' is not a fraction from 0 to 1"),
        ({"parameters": {"a": "1/0"}}, "not a fraction"),
        ({"parameters": {"a": 0.667}}, "Write it as in 2/3"),
        ({"parameters": {"b": 1}}, "unknown parameter 'b'"),
        ({"schemes": "bgw05-general", "parameters": {"block_size": 0}}, "no size"),
        ({"schemes": "zha20,rw13", "variants": "OE"}, "Make two sweeps"),
        ({"workloads": {"attributes": 5}}, r"workloads\[0\]: unknown field 'attributes'"),
        ({"schemes": "gksw09"}, "no cells. GKSW09.* has no recipient set"),
        (QUADRATIC | {"workloads": EVERYONE}, r"refused. One round is estimated at [\d,]+ s, past"),
    ],
)
def test_a_bad_sweep_gets_its_cause(sweep, message):
    with pytest.raises(InputError, match=message):
        grid(**{"schemes": "zha20"} | sweep)


def test_what_a_scheme_declines_is_left_out_with_its_reason():
    both = [{"users": 100}, {"users": 100, "recipients": 100}]
    found = grid(schemes="gksw09,gw09", workloads=both)
    assert [(c.scheme.id, c.workload.recipients) for c in found.cells] == [
        ("gw09", 10),
        ("gksw09", 100),
        ("gw09", 100),
    ]
    (sentence,) = found.left_out
    assert "is left out at users: 100; recipients: 10. It has no recipient set" in sentence


def test_a_cell_past_a_limit_is_left_out_only_when_asked():
    found = grid(**QUADRATIC, workloads=[{"users": 100}, EVERYONE], skip_past_limits=True)
    assert [cell.workload.users for cell in found.cells] == [100]
    assert "past the limit of 1,200 s" in found.left_out[0]


def test_a_slow_cell_takes_fewer_rounds_and_its_figure_says_so():
    sizes = [{"users": 100}, {"users": 1_000_000}]
    quick, slow = grid(schemes="bgw05-special", arithmetic="plain", workloads=sizes).cells
    assert (round_count(quick, EFFORTS["standard"]), round_count(slow, EFFORTS["standard"])) == (
        9,
        FEWEST_ROUNDS,
    )
    figures = to_measurements(result(slow, [1] * 3, setup=[90_000] * 3), TESTBED)
    notes = {m.operation: " ".join(m.notes) for m in figures}
    assert "just one sample in each of 3 rounds" in notes["setup"]
    assert notes["encrypt"] == "With 3 rounds, the interval is only their range."


def test_only_a_family_with_sharing_has_a_cell_for_each():
    assert [c.sharing for c in grid(schemes="gw09", sharing="tree,lsss").cells] == [None]
    both = cells(schemes="rw13", variants="OE", sharing="tree,lsss")
    assert [cell.sharing for cell in both] == ["tree", "lsss"]


def test_flags_multiply_unless_they_exclude_each_other():
    abe, broadcast, exchange = map(CATALOG.family, ["cp-abe", "broadcast", "key-exchange"])
    assert apply_flags(broadcast, [{}], {"users": ["100, 200"], "recipients": ["1%", "5"]}) == [
        {"users": users, "recipients": recipients}
        for users in ("100", "200")
        for recipients in ("1%", "5")
    ]
    flags = {"attributes": ["4"], "threshold": ["2"], "policy": ["a, b"], "universe_size": ["9"]}
    assert apply_flags(abe, [{}], flags) == [
        {"attributes": "4", "threshold": "2", "universe_size": "9"},
        {"policy": "a, b", "universe_size": "9"},
    ]
    assert apply_flags(broadcast, [{"users": 7}], {"recipients": ["2"]}) == [
        {"users": 7, "recipients": "2"}
    ]
    assert apply_flags(exchange, [{"policy": "a"}], {"batch": ["2"]}) == [
        {"policy": "a", "batch": "2"}
    ]
    with pytest.raises(InputError, match="threshold"):
        cells(
            schemes="rw13", workloads=apply_flags(abe, [{}], {"policy": ["a"], "threshold": ["1"]})
        )


def test_all_keeps_the_values_listed_beside_it():
    found = grid(schemes="bgw05-general", parameters={"block_size": [64, "ALL"]}).cells
    listed = CATALOG.schemes["bgw05-general"].parameters["block_size"].values
    assert [cell.parameters["block_size"] for cell in found] == [64, *listed]
