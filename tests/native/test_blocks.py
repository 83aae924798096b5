"""The building blocks do what their names say, and their checks can fail."""

import pytest

from pairbench.families.primitive.family import PRIMITIVE
from pairbench.families.primitive.workload import MAX_BATCH_ITEMS
from pairbench.model import Effort
from pairbench_worker.protocol import request
from tests.native.programs import ARITHMETICS

TWO_SAMPLES = Effort(1, 2, 2, 0, 600_000)


def cell_of(programs, arithmetic, batch):
    (cell,) = programs.cells(schemes="blocks", arithmetic=arithmetic, workloads={"batch": batch})
    return cell


def test_every_block_is_right_and_only_those_said_to_be_absent_are(on_distinct_curves):
    batches = [{"batch": 1}, {"batch": 3}]
    rounds = on_distinct_curves.rounds(schemes="blocks", arithmetic=ARITHMETICS, workloads=batches)
    assert len(rounds) == 6
    for cell, answer in rounds.items():
        assert set(answer.operations) == {
            operation.id
            for operation in PRIMITIVE.operations
            if not cell.workload.omits(operation.id, cell.scheme, cell.arithmetic)
        }


@pytest.mark.parametrize("group", ["g1", "g2"])
@pytest.mark.parametrize("arithmetic", ["reference", "tuned"])
def test_a_block_runs_the_algorithm_that_it_is_named_for(on_bn254, arithmetic, group):
    answer = on_bn254.round(cell_of(on_bn254, arithmetic, 10))
    expected = {
        "variable_mul": {"variable_muls": 10},
        "short_mul": {"variable_muls": 10},
        "fixed_mul": {"fixed_muls": 10},
        "two_base_mul": {"joint_muls": 20, "additions": 10},
        "multi_mul": {"joint_muls": 10, "additions": 9},
        # One coefficient is -1, which `reference` takes modulo r.
        "coefficients": {"joint_muls": 9 if arithmetic == "tuned" else 10, "additions": 9},
        "addition": {"additions": 10},
        "hash": {"hashes": 10},
        "read": {"decodes": 10},
    }
    for block, counts in expected.items():
        assert answer.counts(f"{group}_{block}") == {f"{group}_{c}": n for c, n in counts.items()}
    assert answer.counts("pairing") == {"pairings": 10, "final_exps": 1}


def test_a_fixed_argument_pairing_takes_every_line_from_a_table(on_bn254):
    answer = on_bn254.round(cell_of(on_bn254, "tuned", 10))
    assert answer.counts("fixed_pairing") == {"pairings": 10, "fixed_pairings": 10, "final_exps": 1}
    assert answer.counts("line_table") == {"line_tables": 10}


def test_the_largest_batch_is_right_and_a_larger_one_is_refused(optimised):
    cell = cell_of(optimised, "tuned", MAX_BATCH_ITEMS)
    assert optimised.round(cell).operations["g2_variable_mul"]["output"]["g2"] == MAX_BATCH_ITEMS
    text = request(cell, 1, TWO_SAMPLES).replace(
        f"batch {MAX_BATCH_ITEMS}", f"batch {MAX_BATCH_ITEMS + 1}"
    )
    assert f"from 1 to {MAX_BATCH_ITEMS}" in optimised.run("blocks", stdin=text).stderr


REMEMBERED = """static pb_scalars first;
    if (!first.at) {
        static pb_scalar copy[3];
        first = (pb_scalars){3, __builtin_memcpy(copy, in->s.at, sizeof copy)};
    }
    return points(pb_total(first, in->P.points));"""
# Each is the scheme with one change, and the block that must then fail.
FAULTS = {
    "short": ("{in->s, in->P.points}))", "{in->short_s, in->P.points}))", "g1_variable_mul"),
    "one-base": ("{in->t, in->Q.points}", "{in->t, in->P.points}", "g1_two_base_mul"),
    "no-hash": ("pb_hash(in->group, in->names, in->all)", "in->P.points", "g1_hash"),
    "inverse": ("{+1, PB_ONES, in->partners", "{-1, PB_ONES, in->partners", "pairing"),
    # It would pass if the scalars were the same in every run.
    "cached": ("return points(pb_total(in->s, in->P.points));", REMEMBERED, "g1_multi_mul"),
}


@pytest.fixture(scope="module")
def faulty(optimised):
    targets = {name: optimised.add_faulty("blocks", *FAULTS[name][:2]) for name in FAULTS}
    optimised.build(*targets.values())
    return targets


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_block_fails_and_prints_no_time(optimised, faulty, fault):
    text = request(cell_of(optimised, "tuned", 3), 1, TWO_SAMPLES)
    done = optimised.run(faulty[fault], stdin=text)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"check failed: {FAULTS[fault][2]} differs" in done.stderr
