import random
import re

import pytest

from pairbench.common import InputError
from pairbench.planning.sweeps import expand, plan_grid, read_sweep
from tests.synthetic import CATALOG

FAMILY = CATALOG.families["broadcast"]
SCHEMES = [scheme for scheme in CATALOG.schemes.values() if scheme.family == FAMILY.id]


def fields(**written):
    return FAMILY.read_workload(written).fields


def cells(**sweep):
    return expand(read_sweep({"variants": "study", "curves": "bn254", **sweep}), CATALOG)


@pytest.mark.parametrize(
    "users",
    [
        *(1_000_000, 1e6, "1000000", " 1,000,000 ", "1 000 000", "1\u202f000\u202f000"),
        *("1.000.000", "1'000'000", "1_000_000", "1e6", "1E+6", "1M", "1000 K", "1000000.0"),
    ],
)
def test_a_count_reads_the_same_however_it_is_typed(users):
    assert fields(users=users) == {"users": 1_000_000, "recipients": 100_000}


@pytest.mark.parametrize(
    ("written", "count"),
    [("10%", 100), (" 10 % ", 100), ("2.5%", 25), ("2,5 %", 25), (".05%", 1), ("0.001%", 1)],
)
def test_a_percentage_becomes_the_nearest_count_and_at_least_one(written, count):
    assert fields(users=1000, recipients=written) == fields(users=1000, recipients=count)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({}, "users: Field required"),
        ({"users": 1}, "users: 1 is out of range. Choose from 2 to 1,000,000"),
        ({"users": "1e99"}, "users: .* is out of range"),
        ({"users": "9" * 5000}, "users: .* is not a count"),
        ({"users": "1.000"}, "users: the dot in 1.000 could mark thousands or decimals"),
        ({"users": "1,5"}, "users: '1,5' is not a count"),
        ({"users": "10%"}, "users: '10%' is not a count"),
        ({"users": -5}, "users: '-5' is not a count"),
        ({"users": float("nan")}, "users: 'nan' is not a count"),
        ({"users": True}, "users: expected a number"),
        ({"users": [100]}, "users: expected a number"),
        ({"users": 100, "recipients": 0.1}, "recipients: '0.1' is not a count.* 10%"),
        ({"users": 100, "recipients": 0}, "recipients: 0 is out of range"),
        ({"users": 100, "recipients": 101}, "recipients: 101 is out of range.* 1 to 100"),
        ({"users": 100, "recipients": "0%"}, "recipients: a percentage must be above 0"),
        ({"users": 100, "recipients": "101%"}, "recipients: a percentage must be .* at most 100"),
        ({"users": 100, "max_recipients": 9}, "max_recipients: 9 is out of range.* from 10 "),
        ({"users": 100, "recipient": 5}, "Did you mean recipients"),
    ],
)
def test_a_bad_workload_names_its_field_and_its_fault(written, message):
    with pytest.raises(InputError, match=message):
        fields(**written)


def test_canonical_fields_read_back_as_themselves():
    draw = random.Random(1)
    for _ in range(200):
        users = draw.randint(2, 10 ** draw.randint(1, 6))
        recipients = draw.randint(1, users)
        bound = draw.choice([None, recipients, draw.randint(recipients, users)])
        canonical = fields(users=users, recipients=recipients, max_recipients=bound)
        assert fields(**canonical) == canonical
        assert ("max_recipients" in canonical) == ((bound or 0) > max(recipients, 2))


def test_gksw09_is_left_out_unless_every_user_is_a_recipient():
    workloads = [{"users": 100}, {"users": 100, "recipients": "100%"}]
    sweep = read_sweep({"schemes": "gksw09", "variants": "study", "workloads": workloads})
    grid = plan_grid(sweep, CATALOG)
    assert [cell.workload.fields["recipients"] for cell in grid.cells] == [100]
    assert "no recipient set" in grid.left_out[0]


@pytest.mark.parametrize(
    ("scheme", "parameters", "users", "block"),
    [
        ("bgw05-general", {}, 99, 9),
        ("bgw05-general", {"block_size": "N^3/4"}, 10_000, 1000),
        ("zha20", {}, 1_000_000, 100),
        ("zha20", {}, 100, 5),
        ("zha20", {"a": 1}, 100, 1),
    ],
)
def test_blocks_are_worked_out_in_exact_integers(scheme, parameters, users, block):
    (cell,) = cells(schemes=scheme, parameters=parameters, workloads={"users": users})
    assert f"block {block}" in cell.workload.request_lines(cell)


def test_a_block_larger_than_the_users_is_declined():
    with pytest.raises(InputError, match="blocks of 101 are larger than the 100 users"):
        cells(schemes="bgw05-general", parameters={"block_size": 101}, workloads={"users": 100})


def test_quadratic_polynomials_are_refused_where_the_product_tree_is_not():
    sweep = {"schemes": "gw09-ibbe-constant", "workloads": {"users": "1M", "recipients": "50%"}}
    assert cells(arithmetic="tuned", **sweep)
    with pytest.raises(InputError, match=r"estimated at [\d,]+ s, past the limit"):
        cells(arithmetic="reference", **sweep)


def test_a_cell_past_the_memory_limit_is_refused_with_its_estimate():
    with pytest.raises(InputError, match=r"estimated to need [\d,]+ MiB"):
        cells(schemes="zha20", parameters={"a": 1}, workloads={"users": "1M"})


def test_every_scheme_can_be_measured_at_the_studys_largest_size():
    everyone = {"gksw09": "100%"}
    for scheme in SCHEMES:
        workload = {"users": "1M", "recipients": everyone.get(scheme.id, "10%")}
        assert len(cells(schemes=scheme.id, workloads=workload)) == 1


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: scheme.id)
def test_an_entry_has_a_variant_for_each_of_its_goals_and_defines_what_it_places(scheme):
    goals = {goal.variant for goal in FAMILY.goals + FAMILY.size_goals}
    traces = "trace" in scheme.extra_operations
    assert goals - set(scheme.variants) == (set() if traces else {"OT"})
    assert traces == scheme.properties.tracing == ("trace" in scheme.equations)
    assert traces == any("reconstructed" in remark for remark in scheme.remarks)
    lines = scheme.equations["keygen"] + scheme.equations["encrypt"]
    defined = {re.sub(" = .*", "", line) for line in lines}
    assert set(scheme.placements[0]) - defined <= {"Y_i", "Y_b"}
