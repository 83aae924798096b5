"""Wake-ups depend on no clock, and do not pile up."""

import fcntl
import json
import sys
from datetime import UTC, datetime, timedelta

from celery import Celery

from pairbench.services.connections import MEASURE_TASK, wake_workers
from tests.service.rig import SMALL
from tests.service.steps import job, submit
from tests.support import eventually, script

TELLING_WORKER = """
import os
from celery.signals import task_postrun
from pairbench_cli import service_commands
task_postrun.connect(lambda task, **_: os.write(1, f"Took {task.name}\\n".encode()), weak=False)
service_commands.worker()
"""


def test_a_worker_whose_clock_is_an_hour_ahead_of_the_servers_is_woken(rig, monkeypatch):
    monkeypatch.setattr(Celery, "now", lambda _: datetime.now(UTC) - timedelta(hours=1))
    rig.worker()
    # The first may be found by the worker's own look at its start.
    for _ in range(2):
        rig.assert_stored_once(submit(rig.service, **SMALL))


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
    # Each wake-up that the worker acts on tries this compiler once.
    compiler = script(tmp_path / "cc", f'echo >>"{tries}"; flock "{gate}" true; exit 1')
    job_id = submit(rig.service, **SMALL)
    with gate.open("w") as closed:
        fcntl.flock(closed, fcntl.LOCK_EX)
        own = {"PAIRBENCH_LOCK_FILE": str(tmp_path / "lock"), "CC": str(compiler)}
        worker = rig.start([sys.executable, "-c", TELLING_WORKER], **own)

        def taken():
            return worker.log.read_text().count(f"Took {MEASURE_TASK}")

        eventually(lambda: tries.exists() and taken())
        for _ in range(100):
            wake_workers(rig.service)
        eventually(lambda: taken() == 101)
    eventually(lambda: len(tries.read_text()) >= 2)
    eventually(lambda: "C compiler" in (job(rig.service, job_id).obstacle or ""))
    worker.process.terminate()
    worker.process.wait()
    assert len(tries.read_text()) == 2
