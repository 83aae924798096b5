"""Wake-ups depend on no clock, and do not pile up."""

import fcntl
import json
from datetime import UTC, datetime, timedelta

from celery import Celery

from pairbench.service import MEASURE_TASK, wake_workers
from tests.service.rig import SMALL
from tests.service.steps import job, submit
from tests.support import eventually, script


def test_a_worker_whose_clock_is_an_hour_ahead_of_the_servers_is_woken(rig, monkeypatch):
    monkeypatch.setattr(Celery, "now", lambda _: datetime.now(UTC) - timedelta(hours=1))
    worker = rig.worker()
    # The first may be found by the worker's own look at its start.
    for _ in range(2):
        rig.assert_stored_once(submit(rig.service, **SMALL))
    assert not worker.said("revoked")


def test_the_periodic_task_has_no_time_on_it_and_waits_for_no_worker(rig, messages):
    with messages.pubsub(ignore_subscribe_messages=True) as listener:
        listener.psubscribe("*")
        rig.beat()
        heard = []
        eventually(lambda: heard.append(listener.get_message()) or heard[-1])
    headers = json.loads(heard[-1]["data"])["headers"]
    assert (headers["task"], headers["expires"], headers["eta"]) == (MEASURE_TASK, None, None)
    assert list(messages.scan_iter(_type="list")) == []


def test_a_busy_worker_takes_many_wake_ups_as_one(rig, tmp_path):
    tries, gate = tmp_path / "tries", tmp_path / "gate"
    compiler = script(tmp_path / "cc", f'echo >>"{tries}"; flock "{gate}" true; exit 1')
    with gate.open("w") as closed:
        fcntl.flock(closed, fcntl.LOCK_EX)
        job_id = submit(rig.service, **SMALL)
        worker = rig.worker(lease=4, CC=str(compiler))

        def taken():
            lines = worker.child.log.read_text().splitlines()
            return sum(MEASURE_TASK in line and "succeeded" in line for line in lines)

        eventually(lambda: tries.exists() and taken())
        for _ in range(100):
            wake_workers(rig.service)
        eventually(lambda: taken() == 101)
    eventually(lambda: len(tries.read_text()) >= 2)
    eventually(lambda: "C compiler" in (job(rig.service, job_id).obstacle or ""))
    worker.child.process.terminate()
    worker.child.process.wait()
    assert len(tries.read_text()) == 2
