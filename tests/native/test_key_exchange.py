"""The key exchange: its tests in C, and rounds of its programs."""

import re
from dataclasses import replace

import pytest

from pairbench.common.digests import digest_bytes
from pairbench.families.key_exchange.bristol import read_circuit
from pairbench.families.key_exchange.family import STEPS
from pairbench.model import Effort
from pairbench.planning.sweeps import expand, read_sweep
from pairbench_worker.protocol import CHECK_ONLY, read_answer, request
from tests.native.programs import ARITHMETICS, CATALOG

SCHEMES = ["abke-elh", "abke-elh-shared", "abke-ibe"]
C_TESTS = ["test_exchange", "test_cheating_client", "test_cheating_server", "test_messages"]


def assert_passes(programs, names, *arguments):
    programs.build(*names)
    for name in names:
        done = programs.run(name, *arguments)
        assert (done.returncode, done.stderr, done.stdout[:3]) == (0, "", "ok "), name


def test_honest_parties_agree_and_cheats_leave_them_without_a_key(on_bn254):
    assert_passes(on_bn254, [f"{test}-{scheme}" for test in C_TESTS for scheme in SCHEMES])


def test_points_outside_g1_are_refused_where_the_curve_has_a_cofactor(programs_on, sanitize):
    programs = programs_on("bls12-381", sanitize=sanitize)
    for arithmetic in ("reference", "tuned"):
        assert_passes(programs, [f"test_messages-{scheme}" for scheme in SCHEMES], arithmetic)


def test_labels_hash_alike_without_aes_instructions(on_bn254):
    assert_passes(on_bn254, ["test_software_aes-abke-elh"])


def test_messages_have_the_sizes_of_the_formulas_on_every_curve(on_distinct_curves):
    m, gates = 3, 20
    workload = {"attributes": m, "gates": gates, "batch": 2}
    for cell, answer in on_distinct_curves.rounds(schemes=SCHEMES, workloads=workload).items():
        sent = {name: line["output"] for name, line in answer.operations.items()}
        p = sent["unlink"]["bytes"] // sent["unlink"]["g1"]
        assert p == {"bn254": 33, "bls12-381": 49, "bn446": 57}.get(cell.curve.id, p)
        certificate, ciphertext, opened = {
            "abke-elh": ((2 * m + 6) * p, 4 * m * p, 2 * m * p),
            "abke-elh-shared": ((2 * m + 6) * p, (2 * m + 2) * p, 2 * m * p),
            "abke-ibe": (2 * p, 2 * m * (p + 16), 32 * m),
        }[cell.scheme.id]
        sizes = [certificate, 16 * gates + 32 * m + ciphertext, 32, opened + 32, 48, 32, 32, 32]
        assert sizes == [
            sum(sent[step.id]["bytes"] for step in STEPS if step.message == number)
            for number in range(1, 9)
        ]
        assert sent["exchange"]["bytes"] == sum(sizes)
        answer.assert_formulas_hold(cell)


def multiplications(answer, step, group="g1"):
    counts = answer.counts(step)
    return sum(n for name, n in counts.items() if name.startswith(group) and name.endswith("muls"))


def test_each_step_does_the_work_that_its_scheme_needs_under_every_arithmetic(on_bn254):
    m, steps = 5, ["unlink", "encrypt", "decrypt", "check_opening"]
    rounds = on_bn254.rounds(schemes=SCHEMES, arithmetic=ARITHMETICS, workloads={"attributes": m})
    for cell, answer in rounds.items():
        in_g1, in_g2, pairings = {
            "abke-elh": ([2 * m + 6, 4 * m, m, 3 * m], 0, [0] * 4),
            "abke-elh-shared": ([2 * m + 6, 2 * m + 2, m, m + 2], 0, [0] * 4),
            "abke-ibe": ([2, 4 * m, 0, 3 * m], m, [0, 2 * m, m, m]),
        }[cell.scheme.id]
        assert [multiplications(answer, step) for step in steps] == in_g1
        assert multiplications(answer, "unlink", "g2") == in_g2
        assert [answer.counts(step).get("pairings", 0) for step in steps] == pairings
        answer.assert_formulas_hold(cell)


@pytest.mark.parametrize(("scheme", "signatures"), [("abke-elh", 4 + 3), ("abke-ibe", 1)])
def test_a_batch_of_any_size_takes_one_pairing_more_than_a_certificate_has_signatures(
    on_bn254, scheme, signatures
):
    def verify(**way):
        answer = on_bn254.one(
            schemes=scheme, arithmetic="reference", workloads={"attributes": 4, **way}
        )
        counts = answer.counts("verify")
        return counts["pairings"], counts["final_exps"], counts["g1_decodes"]

    points = 2 * signatures
    assert verify(verification="separate") == (points, points, points)
    assert verify() == (signatures + 1, 1, points)
    assert verify(batch=6) == (signatures + 1, 1, 6 * points)


CIRCUIT = read_circuit(
    b"5 7\n1 2\n1 1\n1 1 1 2 INV\n1 1 1 3 EQ\n1 1 0 4 EQW\n2 1 2 3 5 AND\n2 1 4 5 6 AND\n"
)
UPLOADED = {"circuit": digest_bytes(CIRCUIT), "bits": "10"}


def cell_of(workload):
    sweep = read_sweep({"schemes": "abke-elh", "curves": "bn254", "workloads": workload})
    (cell,) = expand(sweep, replace(CATALOG, files={UPLOADED["circuit"]: CIRCUIT}))
    return cell


@pytest.mark.parametrize(
    "workload",
    [
        UPLOADED,
        {"policy": "a"},
        {"policy": "2 of (a, b, age >= 18#7) and (c or n < 3#2)", "holds": "b, age = 40, n = 1"},
        {"distance": 5, "coordinate_bits": 4, "server_at": "7, 7", "client_at": "4, 11"},
        {"distance": 100, "coordinate_bits": 2},
        {"attributes": 1, "gates": 0, "batch": 3},
    ],
)
def test_every_kind_of_policy_gives_a_round_with_every_operation(on_bn254, workload):
    cell = cell_of(workload)
    done = on_bn254.run(cell.scheme, stdin=request(cell, 1, Effort(1, 2, 2, 0, 10_000)))
    assert (done.returncode, done.stderr) == (0, "")
    outcomes = read_answer(done.stdout, CATALOG.families["key-exchange"]).operations
    assert {outcome.operation for outcome in outcomes} > {step.id for step in STEPS}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("bits 1 0", "bits 1 1", "the client's bits do not satisfy the circuit"),
        ("bits 1 0", "bits 1", "bit must be a number from 0 to 1"),
        (CIRCUIT.hex(), CIRCUIT[:-4].hex(), "length is not that of its gates"),
        (CIRCUIT.hex(), "00", "length is not that of its gates"),
        (CIRCUIT.hex(), (CIRCUIT[:-4] + b"\6\0\0\0").hex(), "gate 4 .* comes later"),
    ],
    ids=["rejected", "few bits", "cut short", "no header", "a loop"],
)
def test_a_request_that_gives_no_key_reports_no_time(on_bn254, old, new, cause):
    done = on_bn254.run(
        "abke-elh", stdin=request(cell_of(UPLOADED), 1, CHECK_ONLY).replace(old, new)
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(cause, done.stderr)


def test_the_lines_that_the_ibe_client_reads_are_among_the_tables_it_is_charged_for(on_bn254):
    answer = on_bn254.one(schemes="abke-ibe", workloads={"attributes": 3, "gates": 20})
    (tables,) = (step.prepared_by for step in STEPS if step.id == "check_opening")
    assert answer.counts("check_opening")["fixed_pairings"] == 3
    assert answer.counts(tables)["line_tables"] == 2 * 3
