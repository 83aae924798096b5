"""Jobs through real PostgreSQL, Redis, Celery and native programs."""

import shutil
import sys

import pytest
from sqlalchemy import select

from pairbench.catalog import NATIVE_DIR, load_catalog, revision
from pairbench.service import wake_workers
from pairbench.store.models.jobs import PieceRow
from pairbench_cli.children import child
from pairbench_worker.measuring import Measurer
from pairbench_worker.tasks import Worker
from tests.service.steps import job, submit
from tests.support import eventually

SMALL = {"curves": "bn254", "workloads": {"attributes": 2}}
# Long enough to be interrupted.
LONGER = SMALL | {"effort": "standard", "variants": "named"}


@pytest.fixture
def celery(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("PAIRBENCH_DATABASE_URL", settings.database_url)
    monkeypatch.setenv("PAIRBENCH_REDIS_URL", settings.redis_url)
    monkeypatch.setenv("PAIRBENCH_LEASE_SECONDS", "3")

    def start(role="worker --pool solo"):
        command = f"-m celery --app pairbench_worker.app {role} --loglevel info"
        return child(role, [sys.executable, *command.split()], tmp_path / "celery.log")

    return start


def finished(service, job_id, running):
    eventually(lambda: running.check() or job(service, job_id).finished_at, 900)
    return job(service, job_id)


def measured(api, job_id):
    return api.get("/measurements", params={"job": job_id}).json()["items"]


def under_way(service, job_id):
    eventually(lambda: job(service, job_id).progress.fraction > 0, 900)


def pieces(service):
    with service.sessions() as session:
        return session.execute(
            select(PieceRow.status, PieceRow.attempt, PieceRow.lost_leases)
        ).all()


def test_a_job_reaches_the_leaderboard_once_however_often_it_is_delivered(
    api, service, celery, messages
):
    sweep = SMALL | {"schemes": ["rw13", "ac17-lu"], "variants": "OE", "effort": "quick"}
    job_id = api.post("/jobs", json=sweep).json()["id"]
    wake_workers(service, 5)
    with celery() as running, celery():
        assert finished(service, job_id, running).status == "succeeded"
        eventually(lambda: messages.llen("celery") == 0)
    items = measured(api, job_id)
    assert {(item["round_count"], item["revision"]) for item in items} == {(5, revision())}
    pairings = {i["scheme"]: i["counts"]["pairings"] for i in items if i["operation"] == "decrypt"}
    assert pairings == {"rw13": 6, "ac17-lu": 3}
    rows = api.get("/leaderboard").json()["rows"]
    assert {(row["scheme"], row["incomplete"]) for row in rows} == {
        ("rw13", False),
        ("ac17-lu", False),
    }


def test_a_job_survives_a_killed_worker_and_an_emptied_redis(api, service, celery, messages):
    job_id = submit(service, **LONGER)
    with celery() as running:
        under_way(service, job_id)
        running.process.kill()
    messages.flushall()
    with celery() as running, celery("beat"):
        assert finished(service, job_id, running).status == "succeeded"
    assert pieces(service) == [("done", 2, 1)]
    assert {item["round_count"] for item in measured(api, job_id)} == {9}


def test_a_worker_that_is_told_to_stop_hands_its_piece_back(api, service, celery):
    job_id = submit(service, **LONGER)
    with celery() as running:
        under_way(service, job_id)
        running.process.terminate()
        running.process.wait()
    assert pieces(service) == [("queued", 1, 0)]
    assert measured(api, job_id) == []


def test_a_worker_leaves_a_cancelled_job_for_the_next(api, service, celery):
    job_id = submit(service, **LONGER)
    with celery() as running:
        under_way(service, job_id)
        api.post(f"/jobs/{job_id}/cancel").raise_for_status()
        assert finished(service, submit(service, **SMALL), running).status == "succeeded"
    assert measured(api, job_id) == []


def test_a_worker_announces_its_testbed_and_its_job_until_it_stops(api, service, celery):
    job_id = submit(service, **LONGER)
    with celery():
        under_way(service, job_id)
        eventually(lambda: job(service, job_id).activity == "Measuring")
        (worker,) = api.get("/workers").json()["items"]
    assert (worker["alive"], worker["job"]) == (True, job_id)
    assert worker["testbed"]["id"] == job(service, job_id).testbed
    assert api.get("/workers").json()["items"] == []
    assert "No worker is alive" in job(service, job_id).obstacle


def test_a_job_says_why_its_worker_cannot_measure(service, celery, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    job_id = submit(service, **SMALL)
    with celery():
        eventually(lambda: "no-such-compiler" in (job(service, job_id).obstacle or ""))
    assert job(service, job_id).status == "queued"


def test_a_broken_or_changed_scheme_fails_its_own_cells_alone(api, service, tmp_path, monkeypatch):
    native = shutil.copytree(NATIVE_DIR, tmp_path / "native")

    def append(scheme, code):
        with (native / f"schemes/cp-abe/{scheme}.c").open("a") as source:
            print(code, file=source)

    append("ac17", "#error this does not build")
    append("wat11-i", "__attribute__((constructor)) static void crash(void) { __builtin_trap(); }")
    monkeypatch.setattr("pairbench.service.load_catalog", lambda: load_catalog(native))
    job_id = submit(service, schemes=["ac17", "wat11-i", "wat11-iv", "rw13"], **SMALL)
    append("wat11-iv", "/* edited after the job was submitted */")

    Worker(lambda report: Measurer.open(report, native_dir=native)).work(service)

    failures = {cell.scheme: cell for cell in job(service, job_id).failures}
    assert "this does not build" in failures.pop("ac17").log
    assert "ended by signal" in failures.pop("wat11-i").message
    assert "not the one that this job was submitted for" in failures.pop("wat11-iv").message
    assert failures == {}
    assert {item["scheme"] for item in measured(api, job_id)} == {"rw13"}
