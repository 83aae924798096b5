"""Families count their work, and one model prices it."""

import pytest

from pairbench.model import EFFORTS
from pairbench.planning.cost_model import STAND_INS, typical_costs
from pairbench.planning.estimates import limit_passed, round_seconds
from pairbench.planning.sweeps import expand, read_sweep
from tests.synthetic import CATALOG, cells

PRICED = {*typical_costs("tuned", 1).blocks, *STAND_INS}


def cell_of(scheme, **sweep):
    workloads = [{"users": 100, "recipients": 100}] if scheme.family == "broadcast" else [{}]
    return cells(schemes=scheme.id, workloads=workloads, **sweep)[0]


@pytest.mark.parametrize("scheme", CATALOG.schemes.values(), ids=CATALOG.schemes)
def test_every_call_of_a_shipped_scheme_has_a_price(scheme):
    work = cell_of(scheme).work
    assert {call.block for calls in work.operations for call in calls} <= PRICED
    assert not work.assumption


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ({"setup": ["fixd_mul(C2, users)"]}, "no call of a known block"),
        ({"setup": ["fixed_mul(C2, usres)"]}, "no call of a known block"),
        ({"setup": ["fixed_mul(C9, users)"]}, "names no component"),
        ({"memory": None}, "needs a line for memory"),
    ],
)
def test_a_slip_in_an_entrys_work_is_named(lines, cause):
    scheme = CATALOG.schemes["gw09"]
    work = {name: calls for name, calls in (scheme.work | lines).items() if calls}
    catalog = CATALOG.including([scheme.model_copy(update={"work": work})])
    with pytest.raises(ValueError, match=f"gw09.toml: .*{cause}"):
        expand(read_sweep({"schemes": "gw09"}), catalog)


@pytest.mark.parametrize(("variant", "group"), [("OE", "g1"), ("FA", "g2")])
def test_an_entrys_counts_are_its_work_in_the_groups_of_the_placement(variant, group):
    [cell] = cells(schemes="tkn20", variants=variant, workloads={"attributes": 10, "negated": 5})
    encrypt, keygen = ({c.block: c.batch for c in calls} for calls in cell.work.operations[2:4])
    multiples, hashes = f"{group}_variable_mul", f"{group}_hash"
    assert (keygen[multiples], keygen[hashes]) == (4 + 24 * 10, 12 * 10)
    assert (encrypt[multiples], encrypt[hashes]) == (18 * 5 + 24 * 5, 12 * 10)


def test_a_slower_curve_and_a_slower_arithmetic_take_longer():
    sweeps = {"curves": "bn254"}, {"curves": "bn446"}, {"curves": "bn446", "arithmetic": "plain"}
    times = [round_seconds(cell_of(CATALOG.schemes["rw13"], **s), EFFORTS["quick"]) for s in sweeps]
    assert times[0] < times[1] < times[2]


def test_a_refusal_says_when_a_scheme_has_not_stated_its_work():
    silent = CATALOG.schemes["gw09"].model_copy(update={"work": {}})
    sweep = {"schemes": "gw09", "variants": "study", "workloads": {"users": 100}}
    (small,) = expand(read_sweep(sweep), CATALOG.including([silent]))
    assert limit_passed(small) is None
    sweep |= {"workloads": {"users": 10**6}, "arithmetic": "plain"}
    with pytest.raises(ValueError, match="has no table `work`"):
        expand(read_sweep(sweep), CATALOG.including([silent]))
