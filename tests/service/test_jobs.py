"""What the API does with jobs, with a worker's steps taken by hand."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pairbench.model import EFFORTS
from pairbench.model.results import CellFailure
from pairbench.model.workers import Announcement
from pairbench.store import pieces, testbeds, workers
from tests.service.steps import LONG, OVER, call, cells_of, claim, problem, record, run, submit
from tests.synthetic import CATALOG, CP_ABE, OTHER_TESTBED, TESTBED, result

SWEEP = {"schemes": "rw13", "variants": "OE", "effort": "quick"}
TWO_CURVES = {"curves": ["bn254", "bn382"]}
SKIP = {"skip_measured": True}


def announce(service, name="worker", lease=LONG, **fields):
    idle = {"activity": "Waiting for work", "job": None, "testbed": TESTBED, "problem": None}
    call(service, workers.announce_worker, name, Announcement(**idle | fields), lease)


def post(api, route="/jobs", sweep=SWEEP, **options):
    return api.post(route, json=sweep, **options).raise_for_status().json()


def get(api, job_id):
    return api.get(f"/jobs/{job_id}").json()


def listed(api, **parameters):
    return [job["id"] for job in api.get("/jobs", params=parameters).json()["items"]]


def test_an_estimate_needs_no_token_makes_no_job_and_agrees_with_the_job(api, service):
    announce(service)
    estimate = post(api, "/jobs/estimate", SWEEP | TWO_CURVES, headers={"Authorization": ""})
    assert (estimate["cells"], estimate["obstacle"], listed(api)) == (2, None, [])
    assert (
        post(api, sweep=SWEEP | TWO_CURVES)["progress"]["seconds_left"] == estimate["seconds"] > 0
    )


@pytest.mark.parametrize(
    ("change", "field"),
    [({"curves": "bn255"}, "curves"), ({"workloads": {"policy": "a or"}}, "workloads[0].policy")],
)
def test_an_estimate_refuses_in_the_words_of_a_submission(api, change, field):
    refusal = api.post("/jobs/estimate", json=SWEEP | change).json()
    assert refusal == api.post("/jobs", json=SWEEP | change).json()
    assert (refusal["status"], refusal["field"]) == (422, field)


def test_one_key_makes_one_job_even_when_sent_at_once(api):
    key = {"Idempotency-Key": "table 3"}
    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(lambda _: post(api, headers=key)["id"], range(8)))
    reordered = dict(reversed(SWEEP.items())) | {"schemes": ["rw13"]}
    assert ids == {post(api, sweep=reordered, headers=key)["id"]} == set(listed(api))
    for other in ({"json": SWEEP | TWO_CURVES}, {"json": SWEEP, "params": SKIP}):
        assert "Use a new key" in problem(api.post("/jobs", headers=key, **other), 422)
    post(api), post(api), post(api, headers={"Idempotency-Key": "table 4"})
    assert len(listed(api)) == 4


def test_a_refused_sweep_does_not_use_up_its_key(api):
    key = {"Idempotency-Key": "k"}
    problem(api.post("/jobs", json={"schemes": "rw14"}, headers=key), 422)
    assert post(api, headers=key)["status"] == "queued"


def test_jobs_are_listed_by_status(api, service):
    done, cancelled, queued = run(service), submit(service), submit(service)
    api.post(f"/jobs/{cancelled}/cancel")
    assert listed(api, status="Succeeded") == [done]
    assert listed(api, status="queued,cancelled") == [queued, cancelled]
    assert listed(api, status=["queued", "running"]) == [queued]
    assert "Did you mean cancelled" in problem(api.get("/jobs?status=canceled"), 422)


def test_cancelling_keeps_finished_pieces_and_takes_no_more(api, service):
    job_id = submit(service, curves=["bn254", "bn382", "bn446"])
    record(service, claim(service))
    under_way = claim(service)
    cancelled = api.post(f"/jobs/{job_id}/cancel").json()
    assert (cancelled["status"], cancelled["progress"]["succeeded"]) == ("cancelled", 1)
    assert (record(service, under_way), claim(service)) == (False, None)
    assert api.post(f"/jobs/{job_id}/cancel").json() == cancelled
    assert {item["curve"] for item in api.get("/measurements").json()["items"]} == {"bn254"}


def test_a_job_that_has_ended_cannot_be_cancelled(api, service):
    job_id = run(service)
    assert "already succeeded" in problem(api.post(f"/jobs/{job_id}/cancel"), 409)
    assert get(api, job_id)["status"] == "succeeded"
    for action in ("cancel", "again"):
        problem(api.post(f"/jobs/nothing/{action}"), 404)
        problem(api.post(f"/jobs/{job_id}/{action}", headers={"Authorization": ""}), 401)


def test_running_again_measures_everything_or_only_what_failed(api, service):
    job_id = submit(service, schemes=["rw13", "ac17"])
    claimed = claim(service)
    good, bad = cells_of(claimed)
    outcomes = [result(good), CellFailure(bad, "It crashed.", "")]
    call(service, pieces.record_piece, claimed, outcomes)
    again = api.post(f"/jobs/{job_id}/again", params=SKIP).json()
    assert (again["sweep"], again["progress"]["skipped"]) == (get(api, job_id)["sweep"], 1)
    assert cells_of(claim(service)) == [bad]
    api.post(f"/jobs/{job_id}/again")
    assert cells_of(claim(service)) == [good, bad]


def test_a_job_with_nothing_left_to_measure_succeeds_at_once(api, service):
    run(service)
    estimate = post(api, "/jobs/estimate", params=SKIP)
    assert estimate == {"cells": 1, "skipped": 1, "left_out": [], "seconds": 0, "obstacle": None}
    job = post(api, params=SKIP)
    assert (job["status"], job["progress"]["fraction"], job["obstacle"]) == ("succeeded", 1, None)
    assert claim(service) is None


def test_a_cell_is_skipped_only_if_it_has_the_effort_asked(api, service):
    def skipping():
        sweeps = {effort: SWEEP | {"effort": effort} for effort in EFFORTS}
        return [
            e for e, s in sweeps.items() if post(api, "/jobs/estimate", s, params=SKIP)["skipped"]
        ]

    for _ in range(5):  # together they have more rounds than `thorough`
        run(service)
    assert skipping() == ["quick"]
    thorough = SWEEP | {"effort": "thorough"}
    estimate = post(api, "/jobs/estimate", thorough)
    assert post(api, "/jobs/estimate", thorough, params=SKIP) == estimate
    job = post(api, sweep=thorough, params=SKIP)
    assert (job["progress"]["skipped"], skipping()) == (0, ["quick"])
    record(service, claim(service))
    assert skipping() == ["quick", "standard", "thorough"]
    post(api, "/withdrawals", {"kind": "job", "target": job["id"]})
    assert skipping() == ["quick"]
    post(api, "/restorations", {"kind": "job", "target": job["id"]})
    assert post(api, f"/jobs/{job['id']}/again", params=SKIP)["progress"]["skipped"] == 1


def test_a_job_that_skips_cells_stays_on_the_testbed_that_has_them(api, service):
    run(service, curves="bn254")
    job = post(api, sweep=SWEEP | TWO_CURVES, params=SKIP)
    assert claim(service, OTHER_TESTBED) is None
    record(service, claim(service))
    job = get(api, job["id"])
    assert job["status"] == "succeeded"
    assert [job["progress"][name] for name in ("cells", "skipped", "succeeded")] == [2, 1, 1]


def test_nothing_is_skipped_for_another_revision_scheme_or_testbed(api, service, monkeypatch):
    def skipped():
        return post(api, "/jobs/estimate", params=SKIP)["skipped"]

    run(service, revision="older")
    assert skipped() == 0
    run(service)
    assert skipped() == 1
    with monkeypatch.context() as patch:
        edited = CATALOG.schemes["rw13"].model_copy(update={"digest": "edited"})
        catalog = replace(CATALOG, schemes={"rw13": edited})
        patch.setattr("pairbench.services.submissions.load_catalog", lambda: catalog)
        assert skipped() == 0
    announce(service, testbed=OTHER_TESTBED)
    assert skipped() == 0


def test_the_default_testbed_is_the_leaderboards_if_it_has_a_live_worker(api, service):
    assert post(api)["testbed"] is None
    run(service, testbed=OTHER_TESTBED)
    announce(service)
    elsewhere = post(api)
    assert elsewhere["testbed"] == TESTBED.id
    announce(service, "other", testbed=OTHER_TESTBED)
    default = api.get("/leaderboard").json()["conditions"]["testbed"]
    assert post(api)["testbed"] == default == OTHER_TESTBED.id
    assert post(api, f"/jobs/{elsewhere['id']}/again")["testbed"] == TESTBED.id
    announce(service, lease=OVER)
    assert post(api, f"/jobs/{elsewhere['id']}/again")["testbed"] == default


def test_a_job_waits_for_the_testbed_that_it_names_and_delays_no_other(api, service):
    run(service)
    announce(service, testbed=OTHER_TESTBED)
    named, key = {"testbed": TESTBED.id}, {"Idempotency-Key": "k"}
    job = post(api, params=named, headers=key)
    assert TESTBED.id in job["obstacle"]
    assert post(api, "/jobs/estimate", params=named)["obstacle"] == job["obstacle"]
    assert claim(service, OTHER_TESTBED) is None
    assert post(api)["queue_position"] == 1
    assert claim(service).job_id == job["id"]
    other = api.post("/jobs", json=SWEEP, params={"testbed": OTHER_TESTBED.id}, headers=key)
    assert "Use a new key" in problem(other, 422)


def test_an_unknown_or_self_reported_testbed_is_refused_with_those_that_would_do(api, service):
    again = f"/jobs/{run(service)}/again"
    uploaded = TESTBED.model_copy(update={"source": "self-reported"})
    call(service, testbeds.register_testbed, uploaded)
    for route in ("/jobs", "/jobs/estimate", again):
        for name, cause in ((TESTBED.id[:-1], "Did you mean"), (uploaded.id, "self-reported")):
            detail = problem(api.post(route, json=SWEEP, params={"testbed": name}), 422)
            assert cause in detail
            assert TESTBED.id in detail
    assert len(listed(api)) == 1


def test_queue_positions_foretell_the_order_of_claims(api, service):
    ids = [submit(service, submitter) for submitter in ("a", "a", "a", "b", "b", "c")]
    running = claim(service).job_id
    positions = {job_id: get(api, job_id)["queue_position"] for job_id in ids}
    assert positions.pop(running) is None
    assert [positions[claim(service).job_id] for _ in positions] == [1, 2, 3, 4, 5]


def test_time_left_learns_from_the_pace_and_counts_the_jobs_ahead(api, service):
    def left(job_id):
        return get(api, job_id)["progress"]["seconds_left"]

    announce(service)
    long = SWEEP | {"effort": "thorough", "workloads": {"attributes": 1000}}
    estimated = post(api, "/jobs/estimate", long)["seconds"]
    first = submit(service, **long)
    call(service, pieces.renew_lease, claim(service), LONG, 14, 3 * estimated / 21)
    assert left(first) == pytest.approx(estimated, rel=0.1)
    slower = post(api, "/jobs/estimate", long)["seconds"]
    assert slower == pytest.approx(3 * estimated, rel=0.1)
    second = submit(service, **long)
    assert left(second) == pytest.approx(left(first) + slower, abs=0.2)
    announce(service, "another")
    assert left(second) == pytest.approx(slower, abs=0.2)


def test_a_job_says_why_no_worker_takes_it(api, service):
    job_id = submit(service, **TWO_CURVES)
    assert "No worker is alive" in get(api, job_id)["obstacle"]
    assert get(api, job_id)["progress"]["seconds_left"] is None
    announce(service, lease=OVER)
    assert "No worker is alive" in get(api, job_id)["obstacle"]
    assert [worker["alive"] for worker in api.get("/workers").json()["items"]] == [False]
    announce(service, testbed=None, problem="There is no compiler.")
    assert "There is no compiler." in get(api, job_id)["obstacle"]
    claimed = claim(service)
    announce(service, job=job_id, activity="Building")
    assert (get(api, job_id)["obstacle"], get(api, job_id)["activity"]) == (None, "Building")
    record(service, claimed)
    announce(service, testbed=OTHER_TESTBED)
    assert TESTBED.id in get(api, job_id)["obstacle"]


def test_a_long_queue_is_forecast_as_a_light_request(api, service):
    announce(service)
    sizes = [{"attributes": size} for size in range(800, 900)]
    long = {"schemes": CP_ABE, "workloads": sizes}
    seconds = post(api, "/jobs/estimate", long)["seconds"]
    first, second = (post(api, sweep=long)["id"] for _ in range(2))
    short = post(api)["id"]
    assert call(service, pieces.count_waiting_pieces) > 2000
    assert get(api, second)["progress"]["seconds_left"] == pytest.approx(2 * seconds, rel=0.01)
    assert get(api, short)["progress"]["seconds_left"] < 300
    assert get(api, first)["queue_position"] == 1
    assert 'heavy_requests_total{route="/jobs/{id}"}' not in api.get("/metrics").text
