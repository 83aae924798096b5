"""Jobs through real PostgreSQL, Redis, Celery and native programs."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from pairbench.families.registry import read_catalog
from pairbench.model.native import NATIVE_DIR
from pairbench.model.revisions import revisions
from pairbench_worker.measuring import Measurer
from pairbench_worker.tasks import Worker
from tests.service.rig import ROUNDS, SMALL
from tests.service.steps import get, job, submit
from tests.support import eventually


def announced(api, count):
    """The ids of the workers' testbeds, once that many workers have one."""

    def testbeds():
        return [w["testbed"] for w in get(api, "/workers")["items"] if w["testbed"]]

    eventually(lambda: len(testbeds()) == count)
    return {testbed["id"] for testbed in testbeds()}


def test_workers_of_one_testbed_share_a_job_that_reaches_the_leaderboard(rig, api, monkeypatch):
    monkeypatch.setattr("pairbench.planning.jobs.FIRST_PIECE_SECONDS", 0)
    job_id = submit(rig.service, **SMALL | {"schemes": ["rw13", "ac17-lu"]})
    first = rig.worker(gated=True)
    rig.held(first, job_id)
    rig.worker()
    eventually(lambda: [piece.status for piece in rig.pieces()] == ["running", "done"])
    first.open_gate()
    rig.assert_stored_once(job_id, cells=2)
    items = get(api, "/measurements", job=job_id)["items"]
    assert {(item["round_count"], item["revision"]) for item in items} == {
        (ROUNDS, revisions()["cp-abe", "reference"])
    }
    pairings = {i["scheme"]: i["counts"]["pairings"] for i in items if i["operation"] == "decrypt"}
    assert pairings == {"rw13": 4, "ac17-lu": 3}
    rows = get(api, "/leaderboard")["rows"]
    assert {row["scheme"] for row in rows if not row["incomplete"]} == {"rw13", "ac17-lu"}


def test_each_job_wakes_a_worker_of_its_own_testbed_with_no_periodic_task(rig, api):
    rig.worker()
    rig.worker(another_cpu=True)
    first, second = announced(api, 2)
    for testbed in (first, first, second, second):
        job_id = api.post("/jobs", json=SMALL, params={"testbed": testbed}).json()["id"]
        rig.assert_stored_once(job_id)
        items = get(api, "/measurements", job=job_id)["items"]
        assert {item["testbed"] for item in items} == {testbed}


def test_200_jobs_on_three_workers_finish_once_each_while_reads_succeed(rig):
    workers = [rig.worker() for _ in range(3)]
    rig.beat()
    _, api = rig.serve()
    announced(api, 3)

    def post(number):
        sweep = SMALL | {"workloads": {"policy": f"a{number % 50}"}}
        return api.post("/jobs", json=sweep).raise_for_status().json()["id"]

    routes = cycle(["/jobs", "/leaderboard", "/measurements", "/workers", "/health"])
    with ThreadPoolExecutor(50) as pool:
        posts = [pool.submit(post, number) for number in range(200)]

        def read_and_see_the_end():
            get(api, next(routes))
            sent = all(each.done() for each in posts)
            return sent and all(piece.status == "done" for piece in rig.pieces())

        eventually(read_and_see_the_end, 1800)
    ids = {each.result() for each in posts}
    assert len(ids) == len(rig.pieces()) == 200
    for job_id in ids:
        rig.assert_stored_once(job_id)
    # Four jobs measure each cell, so workers also add rounds to the same figure.
    items = get(api, "/measurements", job=min(ids))["items"]
    assert {item["round_count"] for item in items} == {4 * ROUNDS}
    assert sum(worker.said("The piece is recorded") for worker in workers) > 1


def test_a_job_says_why_its_worker_cannot_measure(rig):
    job_id = submit(rig.service, **SMALL)
    rig.worker(CC="no-such-compiler")
    eventually(lambda: "no-such-compiler" in (job(rig.service, job_id).obstacle or ""))
    assert job(rig.service, job_id).status == "queued"


def test_a_broken_or_changed_scheme_fails_its_own_cells_alone(api, service, tmp_path, monkeypatch):
    native = shutil.copytree(NATIVE_DIR, tmp_path / "native")

    def append(scheme, code):
        with (native / f"schemes/cp-abe/{scheme}.c").open("a") as source:
            print(code, file=source)

    append("ac17", "#error this does not build")
    append("wat11-i", "__attribute__((constructor)) static void crash(void) { __builtin_trap(); }")
    monkeypatch.setattr("pairbench.services.submissions.load_catalog", lambda: read_catalog(native))
    job_id = submit(service, **SMALL | {"schemes": ["ac17", "wat11-i", "wat11-iv", "rw13"]})
    append("wat11-iv", "extern int edited_after_the_job_was_submitted;")

    Worker(lambda report: Measurer.open(report, native_dir=native)).work(service)

    failures = {cell.scheme: cell for cell in job(service, job_id).failures}
    assert "this does not build" in failures.pop("ac17").log
    assert "ended by signal" in failures.pop("wat11-i").message
    assert "not the one that this job was submitted for" in failures.pop("wat11-iv").message
    assert failures == {}
    assert {item["scheme"] for item in get(api, "/measurements", job=job_id)["items"]} == {"rw13"}
