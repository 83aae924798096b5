"""No submitter changes another's answer, and what should not count can be withdrawn."""

import pytest

from pairbench.families.abe.designer import shipped
from pairbench.families.abe.submitted import add_local_schemes
from pairbench.families.registry import load_catalog
from pairbench.model.results import to_document
from pairbench.planning.jobs import find_cells
from pairbench.planning.sweeps import expand, read_sweep
from pairbench.store import pieces, user_content
from tests.service.steps import call, claim, get, new_token, problem, run, submit
from tests.support import pairbench
from tests.synthetic import CATALOG, MS, TESTBED, cells, result

DRAFT = "alice/rw13@1"


@pytest.fixture
def alice(api):
    return new_token(api, "alice")


@pytest.fixture
def bob(api):
    return new_token(api, "bob")


def measure_draft(service, **sweep):
    submit(service, "alice", schemes=[], descriptions=shipped()["rw13"], **sweep)
    catalog = call(service, lambda session: user_content.with_schemes(load_catalog(), session))
    while claimed := claim(service):
        own = find_cells(claimed.cells, claimed.workloads, catalog)
        assert call(service, pieces.record_piece, claimed, [result(cell, 0.5) for cell in own])


def times(api, **parameters):
    rows = get(api, "/leaderboard", **parameters)["rows"]
    return {row["scheme"]: round(row["time_ns"] / MS, 1) for row in rows}


def document(ms, size=49, testbed=TESTBED, grid=None, **options):
    rounds = [ms * (1 + step / 1000) for step in range(-2, 3)]
    grid = grid or cells(schemes="rw13", variants="OE")
    made = to_document([result(cell, rounds, **options) for cell in grid], testbed)
    made = made.model_dump(mode="json")
    for measurement in made["measurements"]:
        measurement["output"]["bytes"] = size
    return made


def upload(api, headers, content):
    return api.post("/uploads", json=content, headers=headers).raise_for_status().json()


def withdraw(api, kind, target, headers=None, route="/withdrawals", **more):
    return api.post(route, json={"kind": kind, "target": target, **more}, headers=headers)


def restore(api, kind, target, headers=None):
    return withdraw(api, kind, target, headers, "/restorations")


def test_a_draft_changes_no_answer_that_does_not_ask_for_it(api, service):
    run(service, 5, workloads=[{"attributes": 7}, {"attributes": 8}], curves="bn254")

    def answers():
        found = [get(api, route) for route in ("/leaderboard", "/scaling", "/trade-offs")]
        return [{k: v for k, v in a.items() if k not in ("available", "testbeds")} for a in found]

    before = answers()
    for curve in ("bn254", "bls12-381"):
        measure_draft(service, curves=curve, workloads=[{"attributes": n} for n in (8, 9, 100)])
    assert answers() == before


def test_a_draft_takes_part_where_it_or_its_owner_is_named_or_an_admin_lists_it(
    api, service, alice
):
    run(service, 5)
    measure_draft(service)
    both = {DRAFT: 0.5, "rw13": 5}
    assert times(api) == times(api, scheme="RW13") == {"rw13": 5}
    assert times(api, scheme=f"rw13,{DRAFT}") == times(api, owner="Alice") == both
    assert times(api, submitted=True) == {DRAFT: 0.5}
    assert "Did you mean alice" in problem(api.get("/leaderboard?owner=alise"), 422)
    problem(api.post("/listings", json={"scheme": DRAFT}, headers=alice), 403)
    assert api.post("/listings", json={"scheme": DRAFT}).json()["listed"]
    assert (times(api), times(api, submitted=False)) == (both, {"rw13": 5})
    api.post("/listings", json={"scheme": DRAFT, "listed": False}).raise_for_status()
    assert times(api) == {"rw13": 5}


def test_two_submitters_with_one_description_of_their_machines_stay_apart(api, alice, bob):
    hers, his = upload(api, alice, document(5, size=100)), upload(api, bob, document(1, size=200))
    for receipt, ms, size in (hers, 5, 100), (his, 1, 200):
        (row,) = get(api, "/leaderboard", testbed=receipt["testbed"])["rows"]
        found = row["time_ns"], row["sizes"]["key"], row["operations"]["encrypt"]["round_count"]
        assert found == (ms * MS, size, 5)


def test_a_later_upload_overwrites_no_count_or_size(api, alice):
    first = upload(api, alice, document(5))
    refusal = api.post("/uploads", json=document(6, size=50), headers=alice)
    assert f"another size than in upload {first['id']}" in problem(refusal, 422)
    later = document(6)
    for measurement in later["measurements"]:
        measurement["counts"] = {"pairings": 7}
    upload(api, alice, later)
    assert {m["counts"]["pairings"] for m in get(api, "/measurements")["items"]} == {0}
    withdraw(api, "upload", first["id"], alice).raise_for_status()
    assert {m["counts"]["pairings"] for m in get(api, "/measurements")["items"]} == {7}


def test_an_upload_is_a_default_only_while_the_server_has_measured_nothing(api, service, alice):
    testbed = upload(api, alice, document(5))["testbed"]
    measure_draft(service)
    assert times(api) == {"rw13": 5}
    run(service, schemes="gw09", variants="study")
    assert (times(api), times(api, testbed=testbed)) == ({}, {"rw13": 5})


def test_a_document_with_its_own_scheme_can_be_uploaded_and_ranked(api, alice):
    sweep = {"descriptions": shipped()["ac17-lu"], "schemes": "rw13", "variants": "OE"}
    content = document(2, grid=expand(*add_local_schemes(read_sweep(sweep), CATALOG)))
    lacking = api.post("/uploads", json=content | {"descriptions": {}}, headers=alice)
    assert "lacks this scheme's description" in problem(lacking, 422)
    receipt = upload(api, alice, content)
    assert receipt["schemes"] == upload(api, alice, content)["schemes"] == ["alice/ac17-lu@1"]
    answer = get(api, "/leaderboard", testbed=receipt["testbed"])
    assert {row["scheme"] for row in answer["rows"]} == {"alice/ac17-lu@1", "rw13"}
    assert not answer["stale"]


def test_a_withdrawn_job_leaves_its_figures_and_can_come_back(api, service, alice):
    run(service, 5)
    spoilt = run(service, 9, schemes=["rw13", "ac17"], submitter="alice")
    before = get(api, "/leaderboard")
    assert times(api) == {"rw13": 7, "ac17": 9}
    assert "admin" in problem(withdraw(api, "job", spoilt, alice), 403)
    done = withdraw(api, "job", spoilt, reason="Ran beside a backup").json()
    assert withdraw(api, "job", spoilt).json() == done == get(api, f"/jobs/{spoilt}")["withdrawal"]
    assert times(api) == {"rw13": 5}
    sweep = {"schemes": ["rw13", "ac17"], "variants": "OE", "effort": "quick"}
    assert api.post("/jobs/estimate?skip_measured=true", json=sweep).json()["skipped"] == 1

    kept, gone = (get(api, f"/measurements/{r['measurements']['encrypt']}") for r in before["rows"])
    assert [origin["withdrawn"] for origin in kept["origins"]] == [False, True]
    assert (len(kept["rounds"]), kept["withdrawn"], gone["withdrawn"]) == (5, False, True)
    assert [each["reason"] for each in gone["withdrawals"]] == ["Ran beside a backup"]

    restore(api, "job", spoilt).raise_for_status()
    assert get(api, "/leaderboard") == before
    assert get(api, f"/measurements/{gone['id']}")["withdrawals"][0]["restored_by"] == "owner"
    assert "not withdrawn" in problem(restore(api, "job", spoilt), 409)


def test_only_a_job_that_exists_and_has_ended_can_be_withdrawn(api, service):
    assert "Cancel it first" in problem(withdraw(api, "job", submit(service)), 409)
    assert "no job" in problem(withdraw(api, "job", "nothing"), 404)
    assert "no submitted scheme" in problem(withdraw(api, "scheme", "rw13"), 404)


def test_an_owner_withdraws_only_their_own_upload_and_undoes_no_admins_act(api, alice, bob):
    receipt = upload(api, alice, document(5))
    problem(withdraw(api, "upload", receipt["id"], bob), 403)
    withdraw(api, "upload", receipt["id"], alice).raise_for_status()
    assert times(api, testbed=receipt["testbed"]) == {}
    assert get(api, "/uploads")["items"][0]["withdrawal"]["withdrawn_by"] == "alice"
    assert "is withdrawn" in problem(api.post("/uploads", json=document(5), headers=alice), 422)
    restore(api, "upload", receipt["id"], alice).raise_for_status()
    assert times(api, testbed=receipt["testbed"]) == {"rw13": 5}
    withdraw(api, "upload", receipt["id"]).raise_for_status()
    more = document(5, grid=cells(schemes="rw13,ac17", variants="OE"))
    assert "which owner withdrew" in problem(api.post("/uploads", json=more, headers=alice), 422)
    assert "only an admin" in problem(restore(api, "upload", receipt["id"], alice), 403)


def test_an_upload_stays_whole_when_another_with_the_same_rounds_is_withdrawn(api, alice):
    first = upload(api, alice, document(5))
    second = upload(api, alice, document(5, grid=cells(schemes="rw13,ac17", variants="OE")))
    assert second["new_rounds"] == second["rounds"] / 2
    for change in (withdraw, restore):
        change(api, "upload", first["id"], alice).raise_for_status()
        assert [
            m["round_count"] for m in get(api, "/measurements", operation="encrypt")["items"]
        ] == [5, 5]


def test_withdrawing_an_upload_takes_its_nominal_speed_with_it(api, alice):
    upload(api, alice, document(5))
    grid = cells(schemes="ac17", variants="OE")
    bogus = upload(api, alice, document(1, testbed=TESTBED.at_nominal(20_000), grid=grid))
    assert times(api)["rw13"] == 1
    withdraw(api, "upload", bogus["id"], alice).raise_for_status()
    assert times(api) == {"rw13": 5}


def test_a_withdrawn_scheme_is_in_no_answer_and_takes_no_job(api, service, alice, bob):
    measure_draft(service)
    api.post("/listings", json={"scheme": DRAFT}).raise_for_status()
    problem(withdraw(api, "scheme", DRAFT, bob), 403)
    withdraw(api, "scheme", DRAFT, alice).raise_for_status()
    assert times(api) == times(api, owner="alice") == {}
    (entry,) = (scheme for scheme in get(api, "/catalog")["schemes"] if scheme["id"] == DRAFT)
    assert entry["withdrawal"]["withdrawn_by"] == "alice"
    assert get(api, "/measurements")["items"] == []
    assert "is withdrawn" in problem(api.get("/leaderboard", params={"scheme": DRAFT}), 422)
    assert "is withdrawn" in problem(api.post("/jobs", json={"schemes": DRAFT}), 422)
    restore(api, "scheme", DRAFT, alice).raise_for_status()
    assert times(api) == {DRAFT: 0.5}


def test_a_document_brings_its_circuit(api, tmp_path):
    (tmp_path / "and.txt").write_text("1 3\n1 2\n1 1\n2 1 0 1 2 AND\n")
    flags = "--scheme", "abke-elh", "--curve", "bn254", "--bits", "11", "--effort", "quick"
    done = pairbench("bench", *flags, "--circuit", tmp_path / "and.txt", "--json")
    assert done.returncode == 0, done.stderr
    testbed = api.post("/uploads", content=done.stdout).raise_for_status().json()["testbed"]
    sweep = get(api, "/key-exchange", testbed=testbed)["completing_sweep"]
    assert api.post("/jobs/estimate", json=sweep).raise_for_status().json()["cells"]
