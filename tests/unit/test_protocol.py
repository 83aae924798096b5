import json

import pytest

from pairbench.families.registry import load_catalog
from pairbench.model import EFFORTS
from pairbench.planning.sweeps import expand, read_sweep
from pairbench_worker.errors import HostError
from pairbench_worker.protocol import CHECK_ONLY, read_answer, request

CATALOG = load_catalog()
FAMILY = CATALOG.families["cp-abe"]
OPERATIONS = FAMILY.required_operations
CLOSING = '{"checked": true, "peak_memory_bytes": 4096}'


def cell(**workload):
    sweep = read_sweep({"schemes": "rw13", "variants": "OE", "workloads": [workload]})
    return expand(sweep, CATALOG)[0]


def answer(operations=OPERATIONS, closing=CLOSING, **changes):
    line = {
        "samples_ns": [5, 7],
        "yardsticks_ns": [1, 1, 1],
        "counts": {"pairings": 0},
        "output": {"g1": 1, "g2": 0, "gt": 0, "bytes": 49},
    }
    lines = [json.dumps(line | {"operation": name} | changes) for name in operations]
    return "\n".join([*lines, closing]) + "\n"


def test_a_request_numbers_attributes_and_sends_their_names_as_hexadecimal():
    workload = {"policy": 'a and ("é gate" or a)', "holds": ["z", "a"], "universe_size": 9}
    lines = request(cell(**workload), 2**64 - 1, CHECK_ONLY, dump=True).splitlines()
    assert lines[1:5] == ["seed 18446744073709551615", "samples 0 0", "milliseconds 0 0", "dump 1"]
    assert lines[5].startswith("placement 8 C0 g1 K g2 ")
    assert lines[6:] == [
        "sharing lsss",
        "universe 9",
        "attributes 3 61 c3a92067617465 7a",
        "policy gate 2 2 leaf 0 gate 1 2 leaf 1 leaf 0",
        "holds 2 0 2",
    ]


def test_a_request_carries_the_effort():
    effort = EFFORTS["thorough"]
    text = request(cell(attributes=1), 0, effort)
    assert f"\nsamples {effort.min_samples} {effort.max_samples}\n" in text
    assert f"\nmilliseconds {effort.enough_ms} {effort.limit_ms}\ndump 0\n" in text


@pytest.mark.parametrize("operations", [OPERATIONS, [*OPERATIONS, "prepare_key"]])
def test_an_answer_may_leave_out_precomputation(operations):
    read = read_answer(answer(operations), FAMILY)
    assert [outcome.operation for outcome in read.operations] == operations
    assert read.peak_memory_bytes == 4096


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "checks passed"),
        (answer(closing=""), "checks passed"),
        (answer(closing=CLOSING.replace("true", "false")), "checks passed"),
        ("noise\n" + answer(), "JSON"),
        (answer(OPERATIONS[:-1]), "operations"),
        (answer([*OPERATIONS, "decrypt"]), "operations"),
        (answer([*OPERATIONS, "sign"]), "operations"),
        (answer(samples_ns=[]), "no samples"),
        (answer(yardsticks_ns=[1]), "yardstick"),
        (answer(yardsticks_ns=[0, 0, 0]), "yardsticks_ns"),
    ],
)
def test_a_malformed_answer_gives_no_round(text, cause):
    with pytest.raises(HostError, match=cause):
        read_answer(text, FAMILY)
