"""The harness's checks can fail, and a round that fails one gives no time."""

import pytest

from pairbench.model import Effort
from pairbench_worker.protocol import CHECK_ONLY, request
from tests.native.programs import Programs

ONE_BASE = "pb_pick_scalars(pb_random(1), (pb_indices){3, (uint32_t[3]){0}})"
# Each is a scheme with one change. All but the two wrong signs still decrypt.
FAULTS = {
    "wrong-sign": ("wat11-i", "{-1, used->eps", "{+1, used->eps", "decryption did not recover"),
    "no-blinding": (
        "wat11-i",
        "secret[b] = pb_random(1)",
        "secret[b] = pb_constant(0)",
        "without a needed row",
    ),
    "one-base": ("wat11-i", "pb_random(in->universe.count)", ONE_BASE, "with another attribute"),
    "delegation-wrong-sign": (
        "wat11-z",
        "{r_prime, h_kept}",
        "{pb_negative(r_prime), h_kept}",
        "a delegated key did not recover",
    ),
    "delegation-not-fresh": (
        "wat11-z",
        "r_prime = pb_random(1)",
        "r_prime = pb_constant(0)",
        "a delegated key has its parent's K",
    ),
    "delegation-of-all": (
        "wat11-z",
        "pb_scalars r_prime =",
        "kept = pb_range(0, S.count); pb_scalars r_prime =",
        "a delegated key has attributes that were not kept",
    ),
}


def three_attributes(programs, scheme="wat11-i"):
    (cell,) = programs.cells(schemes=scheme, variants="OE", workloads={"attributes": 3})
    return cell


@pytest.fixture(scope="module")
def faulty(optimised):
    targets = {name: optimised.add_faulty(*FAULTS[name][:3]) for name in FAULTS}
    optimised.build(*targets.values())
    return targets


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_scheme_fails_and_prints_no_time(optimised, faulty, fault):
    scheme, *_, cause = FAULTS[fault]
    text = request(three_attributes(optimised, scheme), 1, Effort(1, 2, 2, 0, 1000))
    done = optimised.run(faulty[fault], stdin=text)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


def test_each_sample_lies_between_two_yardsticks(on_bn254):
    answer = on_bn254.round(three_attributes(on_bn254), effort=Effort(1, 4, 4, 0, 600_000))
    assert len(answer.operations) == 10
    for line in answer.operations.values():
        assert (len(line["samples_ns"]), len(line["yardsticks_ns"])) == (4, 5)
        assert min(line["samples_ns"] + line["yardsticks_ns"]) > 0


def test_the_policys_own_operations_take_few_samples(on_bn254):
    answer = on_bn254.round(three_attributes(on_bn254), effort=Effort(1, 20, 20, 0, 600_000))
    few = {name for name, line in answer.operations.items() if len(line["samples_ns"]) < 20}
    assert few == {"load_policy", "make_shares", "find_coefficients"}


def test_a_spent_time_limit_still_leaves_one_sample(on_bn254):
    """Another is taken only in place of one that a different process interrupted."""
    answer = on_bn254.round(three_attributes(on_bn254), effort=Effort(1, 50, 50, 0, 0))
    for line in answer.operations.values():
        *replaced, _ = line.get("preemption_ns") or [0] * len(line["samples_ns"])
        assert all(replaced), line


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("arithmetic tuned", "arithmetic fast", "no arithmetic 'fast'"),
        ("K g2", "K g1", "pairs two points of one group"),
        ("D_j g1", "X g1", "no group for D_j"),
        ("leaf 2", "leaf 3", "leaf must be a number from 0 to 2"),
        ("gate 3 3", "gate 4 3", "number of children"),
        ("holds 3 0 1 2", "holds 2 0 1", "do not satisfy the policy"),
        ("holds 3 0 1 2", "", "ends before its holds"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(on_bn254, right, wrong, cause):
    text = request(three_attributes(on_bn254), 1, CHECK_ONLY)
    assert right in text
    done = on_bn254.run("wat11-i", stdin=text.replace(right, wrong))
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


def test_a_program_refuses_a_relic_built_for_another_curve(programs_on):
    bn446 = programs_on("bn446", sanitize=True)
    curve = bn446.curve.model_copy(update={"relic_name": "B12_P446"})
    mislabelled = Programs(bn446.builds, curve, sanitize=True, donor=bn446.donor)
    done = mislabelled.run("wat11-i", stdin=request(three_attributes(bn446), 1, CHECK_ONLY))
    assert (done.returncode, done.stdout) == (1, "")
    assert "another curve than B12_P446" in done.stderr
