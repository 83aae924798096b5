"""Libraries' figures go through jobs, listings and uploads, and into no comparison of schemes."""

from pairbench.model.results import CellFailure
from pairbench.store import pieces
from pairbench.store.source import DatabaseSource
from tests.service.steps import call, cells_of, claim, get, problem, run, submit
from tests.synthetic import OTHER_TESTBED, TESTBED
from tests.synthetic_libraries import library_result

RABE = {"implementations": "rabe", "schemes": "bsw07,fame", "workloads": {"attributes": 100}}
BLST = {"implementations": "blst", "schemes": "blocks", "workloads": {"batch": 2}}


def run_libraries(service, sweep, testbed=TESTBED):
    job_id = submit(service, **sweep)
    while claimed := claim(service, testbed):
        results = [
            library_result(cell, [0.1, 0.101, 0.102, 0.103, 0.104]) for cell in cells_of(claimed)
        ]
        assert call(service, pieces.record_piece, claimed, results)
    return job_id


def test_libraries_change_no_comparison(api, service):
    run(service, schemes="bsw07")

    def answers():
        asked = [("/leaderboard", {}), ("/leaderboard", {"security": "100"}), ("/scaling", {})]
        asked += [("/building-blocks", {}), ("/testbeds", {})]
        return [get(api, route, **parameters) for route, parameters in asked]

    before = answers()
    run_libraries(service, RABE)
    run_libraries(service, BLST)
    assert answers() == before
    with service.sessions() as session:
        source = DatabaseSource(session)
        theirs = source.library_measurements("cp-abe", [TESTBED.id])
        assert {(m.implementation, m.scheme) for m in theirs} == {
            ("rabe", "bsw07"),
            ("rabe", "fame"),
        }
        assert source.library_measurements("cp-abe", [OTHER_TESTBED.id]) == []
        assert source.find(theirs[0].id, [TESTBED.id]) == []
        assert not source.has_measured(["fame"])


def test_a_librarys_job_is_listed_traced_skipped_and_uploaded(api, service, other):
    run(service)
    job_id = run_libraries(service, RABE)
    assert get(api, f"/jobs/{job_id}")["sweep"]["curves"] == ["alt-bn128"]
    listed = get(api, "/measurements", implementation="rabe", curve="alt-bn128")["items"]
    assert [(m["implementation_version"], m["arithmetic"]) for m in listed] == [("0.4.2", None)] * 8
    assert {
        m["scheme"] for m in get(api, "/measurements", implementation="pairbench")["items"]
    } == {"rw13"}

    traced = get(api, f"/measurements/{listed[0]['id']}")
    assert traced["current"]
    again = api.post("/jobs/estimate", json=traced["sweep"], params={"skip_measured": True}).json()
    assert (again["cells"], again["skipped"]) == (1, 1)

    elsewhere, _ = other
    elsewhere.post("/uploads", json=get(api, f"/jobs/{job_id}/results")).raise_for_status()
    assert [m["cell"] for m in get(elsewhere, "/measurements")["items"]] == [
        m["cell"] for m in listed
    ]
    assert get(elsewhere, "/leaderboard")["rows"] == []


def test_a_declined_cell_fails_no_job_that_has_others_and_is_measured_the_next_time(api, service):
    def work(lacking):
        claimed = claim(service)
        outcomes = [
            CellFailure(cell, "Install it.", "", declined=True)
            if cell.library.id in lacking
            else library_result(cell)
            for cell in cells_of(claimed)
        ]
        call(service, pieces.record_piece, claimed, outcomes)
        job = get(api, f"/jobs/{claimed.job_id}")
        counts = {name: n for name, n in job["progress"].items() if n and name != "seconds_left"}
        notes = [each for each in job["left_out"] if "Install it." in each]
        assert job["failures"] == []
        return job["status"], counts, len(notes)

    sweep = BLST | {"implementations": "blst,mcl", "curves": "bls12-381"}
    submit(service, **sweep)
    assert work({"blst", "mcl"}) == ("failed", {"cells": 2, "declined": 2, "fraction": 1}, 2)
    job_id = submit(service, **sweep | {"curves": "bls12-381,bn254"})
    counts = {"cells": 3, "succeeded": 1, "declined": 1, "fraction": 2 / 3}
    assert work({"mcl"}) == ("running", counts, 1)
    assert work({"mcl"}) == ("succeeded", counts | {"declined": 2, "fraction": 1}, 1)
    api.post(f"/jobs/{job_id}/again", params={"skip_measured": True}).raise_for_status()
    work(set())
    assert work(set()) == (
        "succeeded",
        {"cells": 3, "succeeded": 2, "skipped": 1, "fraction": 1},
        0,
    )


def test_the_catalog_shows_promises_and_a_server_runs_only_its_own_adapters(api):
    catalog = get(api, "/catalog")
    rabe = next(adapter for adapter in catalog["adapters"] if adapter["id"] == "rabe")
    assert rabe["promises"]["constant_time"]["holds"] == "no"
    assert rabe["schemes"].keys() <= {scheme["id"] for scheme in catalog["schemes"]}
    assert not rabe.keys() & {"files", "build"}
    assert [curve["id"] for curve in catalog["library_curves"]] == ["alt-bn128"]
    refusal = problem(api.post("/jobs", json=RABE | {"implementations": "./mine"}), 422)
    assert refusal.startswith("implementations: ")
