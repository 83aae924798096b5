import csv

import pytest

from tests.pasted_input import CIRCUITS
from tests.service.steps import problem
from tests.synthetic import MS
from tests.synthetic_exchanges import BATCH, exchanges_document

# a AND NOT b
FILE = "2 4\n1 2\n1 1\n\n1 1 1 2 INV\n2 1 0 2 3 AND\n"


@pytest.fixture
def ask(api):
    testbed = api.post("/uploads", json=exchanges_document()).raise_for_status().json()["testbed"]
    return lambda **query: api.get("/key-exchange", params={"testbed": testbed, **query})


def test_with_nothing_measured_every_scheme_is_missing_and_can_be_submitted(api):
    answer = api.get("/key-exchange").json()
    assert (answer["rows"], len(answer["missing"])) == ([], 3)
    assert api.post("/jobs", json=answer["completing_sweep"]).is_success


def test_steps_add_up_by_party_and_phase_and_outputs_by_message(ask):
    answer = ask().json()
    shared, elh = answer["rows"]
    assert [each["scheme"] for each in answer["missing"]] == ["abke-ibe"]
    assert {(t["party"], t["phase"]): t["time_ns"] / MS for t in elh["totals"]} == {
        ("server", "offline"): 2,
        ("server", "online"): 20 + 8 + 3,
        ("server", None): 33,
        ("client", "offline"): 1,
        ("client", "online"): 6,
        ("client", None): 7,
    }
    assert [m["size_bytes"] for m in elh["messages"]] == [49, 3 * 49, *[49] * 6]
    assert [m["sender"] for m in elh["messages"]] == ["client", "server"] * 4
    assert "proof does not cover" in shared["remarks"][0] and elh["remarks"] == []


def test_the_link_is_the_users_and_a_client_waits_for_its_whole_batch(ask):
    answer = ask(**BATCH, latency_ms=5, bandwidth_mbps=0.008, flights=6).json()
    row = answer["rows"][0]
    assert next(step for step in row["steps"] if step["id"] == "verify")["time_ns"] == 2 * MS
    assert row["link"] == {
        "source": "modelled",
        "computation_ns": (20 + 10) * MS,
        "latency_ns": 30 * MS,
        "transfer_ns": 49 * MS,
        "total_ns": 109 * MS,
    }


def test_an_export_says_what_is_modelled_and_what_is_per_client(ask):
    lines = list(csv.reader(ask(**BATCH, format="csv").text.splitlines()))
    assert ["On the link" in line for line in lines] == ["modelled" in str(line) for line in lines]
    assert sum("On the link" in line for line in lines) == 2
    text = ask(**BATCH, format="markdown").text
    assert "per client, in a batch of 10" in text and "proof does not cover" in text


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("latency_ms", "-1"),
        ("latency_ms", "nan"),
        ("bandwidth_mbps", "0"),
        ("flights", "7"),
        ("family", "cp-abe"),
        ("scheme", "rw13"),
        ("uses", "5"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused_with_its_field(api, field, value):
    assert problem(api.get("/key-exchange", params={field: value}), 422).startswith(f"{field}: ")


def test_a_circuit_keeps_its_id_however_it_is_saved_and_a_job_can_name_it(api):
    circuit = api.post("/circuits", content=FILE).raise_for_status().json()
    assert circuit == {"id": circuit["id"], "inputs": 2, "gates": 2, "and_gates": 1, "outputs": 1}
    assert api.get(f"/circuits/{circuit['id']}", headers={"Authorization": ""}).json() == circuit
    assert "Upload it first" in problem(api.get("/circuits/f00"), 404)
    assert api.post("/circuits", content=FILE.replace("\n", " \r\n")).json() == circuit

    def submit(bits):
        workload = {"circuit": circuit["id"], "bits": bits}
        return api.post("/jobs", json={"schemes": "abke-ibe", "workloads": workload})

    assert submit("10").is_success
    assert problem(submit("11"), 422).startswith("workloads[0].bits: the circuit rejects")


def test_a_pasted_circuit_is_read_with_its_output_bit(api):
    for case in CIRCUITS.values():
        circuit = api.post("/circuits", content=case.content).raise_for_status().json()
        assert (circuit["inputs"], circuit["gates"]) == (case.inputs, case.gates)
        answer = api.get("/key-exchange", params={"circuit": circuit["id"], **case.workload})
        if isinstance(case.expected, str):
            assert case.expected in problem(answer, 422)
        else:
            assert answer.json()["conditions"]["workload"].get("output_bit") == case.expected


def test_a_malformed_circuit_is_refused_with_its_line(api):
    answer = api.post("/circuits", content=FILE.replace("AND", "OR"))
    assert problem(answer, 422).startswith("line 6: 'OR' is not a gate")


def test_uploading_a_circuit_takes_a_token(api):
    problem(api.post("/circuits", content=FILE, headers={"Authorization": ""}), 401)
