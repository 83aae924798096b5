"""Faults in the middle of a job, with real processes. The rig checks that none is left behind."""

import os
import signal
from contextlib import ExitStack
from threading import Event

import pytest
from sqlalchemy import text

from pairbench.services.connections import wake_workers
from pairbench.store.migration import migrate
from pairbench_cli.children import reserved_port
from pairbench_cli.services import private_postgres, private_redis
from pairbench_worker.leases import repeat_in_background
from pairbench_worker.measuring import MAX_KILLS
from tests.service.hasty_worker import STOPPING
from tests.service.rig import ROUNDS, SMALL, open_rig
from tests.service.steps import get, job, submit
from tests.support import alive, eventually

SHORT_LEASE = 4


def under_way(rig, lease=8, **sweep):
    """A job, the worker that is held in the middle of it, and its native program."""
    job_id = submit(rig.service, **SMALL | sweep)
    worker = rig.worker(gated=True, lease=lease)
    return job_id, worker, rig.held(worker, job_id)


def test_a_killed_worker_takes_its_program_along_and_another_finishes_its_piece(rig):
    rig.beat()
    job_id, worker, program = under_way(rig, SHORT_LEASE)
    worker.child.process.kill()
    eventually(lambda: not alive([program]))
    rig.worker()
    rig.assert_stored_once(job_id)
    assert rig.pieces() == [("done", 2, 1)]


def test_a_killed_program_costs_only_its_round(rig):
    job_id, worker, program = under_way(rig)
    os.kill(program, signal.SIGKILL)
    eventually(lambda: worker.programs() - {program})
    worker.open_gate()
    rig.assert_stored_once(job_id)
    assert rig.pieces() == [("done", 1, 0)]


def test_a_program_that_is_killed_every_time_fails_its_cell_alone(rig):
    job_id, worker, _ = under_way(rig, workloads=[{"attributes": 1}, {"attributes": 2}])
    killed = set()
    for _ in range(MAX_KILLS):
        eventually(lambda: worker.programs() - killed)
        (program,) = worker.programs() - killed
        os.kill(program, signal.SIGKILL)
        killed.add(program)
    worker.open_gate()
    ended = rig.ended(job_id)
    (failure,) = ended.failures
    assert (ended.status, ended.progress.succeeded) == ("failed", 1)
    assert f"killed {MAX_KILLS} times" in failure.message
    rounds = rig.rounds(job_id)
    assert set(rounds.values()) == {ROUNDS}
    assert failure.cell not in {cell for cell, _ in rounds}


def test_a_job_goes_on_when_the_api_is_killed(rig):
    server, api = rig.serve()
    request = {"json": SMALL, "headers": {"Idempotency-Key": "once"}}
    job_id = api.post("/jobs", **request).json()["id"]
    worker = rig.worker(gated=True, lease=8)
    rig.held(worker, job_id)
    server.process.kill()
    assert server.process.wait() == -signal.SIGKILL
    worker.open_gate()
    rig.assert_stored_once(job_id)
    _, api = rig.serve()
    assert api.post("/jobs", **request).json()["id"] == job_id
    assert {item["round_count"] for item in get(api, "/measurements")["items"]} == {ROUNDS}


def test_jobs_outlast_a_redis_that_is_emptied_and_restarted(settings, tmp_path):
    with reserved_port() as port, ExitStack() as servers:
        redis = servers.enter_context(private_redis(tmp_path / "redis", port))
        with open_rig(settings.model_copy(update={"redis_url": redis.url}), tmp_path) as rig:
            rig.beat()
            job_id, worker, _ = under_way(rig)
            # It saves nothing, so it comes back empty.
            redis.child.process.kill()
            redis.child.process.wait()
            worker.open_gate()
            rig.assert_stored_once(job_id)
            eventually(lambda: worker.said("Connection to broker lost"))
            unpublished = submit(rig.service, **SMALL)
            servers.enter_context(private_redis(tmp_path / "redis", port))
            rig.assert_stored_once(unpublished)


def test_a_worker_keeps_its_results_until_postgres_is_back(settings, tmp_path):
    with reserved_port() as port, ExitStack() as server:
        url = server.enter_context(private_postgres(tmp_path / "postgres", port)).url
        migrate(url)
        with open_rig(settings.model_copy(update={"database_url": url}), tmp_path) as rig:
            _, api = rig.serve()
            job_id, worker, _ = under_way(rig)
            server.close()
            worker.open_gate()
            eventually(lambda: worker.said("The work waits for the database"))
            assert api.get(f"/jobs/{job_id}").status_code == 503
            server.enter_context(private_postgres(tmp_path / "postgres", port))
            rig.assert_stored_once(job_id)
            rig.assert_stored_once(api.post("/jobs", json=SMALL).json()["id"])


def test_a_message_that_is_delivered_again_measures_nothing_again(rig):
    job_id, first, _ = under_way(rig, 20)
    second = rig.worker()
    eventually(lambda: second.said("Waiting for work"))
    wake_workers(rig.service)
    wake_workers(rig.service)
    # Messages come in order, so a worker that has measured this has had those.
    rig.assert_stored_once(submit(rig.service, **SMALL))
    first.open_gate()
    rig.assert_stored_once(job_id)
    assert rig.pieces() == [("done", 1, 0)] * 2


def freeze(rig, process):
    """Outside a transaction, or the others would wait a minute for PostgreSQL to end it."""
    busy = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state != 'idle'"

    def frozen_while_idle():
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        if len(rig.rows(text(busy))) == 1:
            return True
        process.send_signal(signal.SIGCONT)
        return False

    eventually(frozen_while_idle)


def test_a_worker_that_wakes_after_its_lease_has_gone_stores_nothing(rig):
    rig.beat()
    job_id, sleeper, _ = under_way(rig, SHORT_LEASE)
    freeze(rig, sleeper.child.process)
    # It still holds its host's lock, so only a worker on another host can go on.
    other = rig.worker()
    rig.assert_stored_once(job_id)
    other.child.process.terminate()
    other.child.process.wait()
    sleeper.open_gate()
    sleeper.child.process.send_signal(signal.SIGCONT)
    eventually(lambda: sleeper.said("The piece is given up"))
    rig.assert_stored_once(job_id)
    assert rig.pieces() == [("done", 2, 1)]
    rig.assert_stored_once(submit(rig.service, **SMALL))


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_heartbeat_goes_on_after_postgres_has_ended_its_frozen_transaction(service):
    steps, again = [], Event()

    def step():
        steps.append(None)
        if len(steps) > 1:
            again.set()
            return
        with service.sessions.begin() as session:
            pid = session.scalar(text("SELECT pg_backend_pid()"))
            session.execute(text("SET idle_in_transaction_session_timeout = 1"))
            eventually(lambda: not alive([pid]))
            session.execute(text("SELECT 1"))

    service.settings.lease_seconds = 0.1
    with repeat_in_background(service, "The heartbeat", step):
        eventually(again.is_set)


def test_a_worker_leaves_a_cancelled_job_for_the_next(rig, api):
    job_id, worker, _ = under_way(rig)
    api.post(f"/jobs/{job_id}/cancel").raise_for_status()
    worker.open_gate()
    rig.assert_stored_once(submit(rig.service, **SMALL))
    assert worker.said("The piece is given up")
    assert (job(rig.service, job_id).status, rig.rounds(job_id)) == ("cancelled", {})


def test_a_worker_that_is_told_to_stop_hands_its_piece_back_and_leaves_the_list(rig, api):
    job_id, worker, _ = under_way(rig)
    eventually(lambda: job(rig.service, job_id).activity == "Measuring")
    (listed,) = get(api, "/workers")["items"]
    assert (listed["job"], listed["testbed"]["id"]) == (job_id, job(rig.service, job_id).testbed)
    worker.child.process.terminate()
    eventually(lambda: worker.said(STOPPING))
    worker.open_gate()
    worker.child.process.wait()
    assert (rig.pieces(), rig.rounds(job_id)) == ([("queued", 1, 0)], {})
    assert get(api, "/workers")["items"] == []
