"""The Celery application: run it as `worker --pool solo`, and as `beat` for the periodic task."""

import logging
from threading import Event

from celery import Celery
from celery.signals import worker_shutting_down

from pairbench.service import MEASURE_TASK, MESSAGE_SECONDS, connect
from pairbench.settings import Settings
from pairbench_worker.leases import recover
from pairbench_worker.measuring import Measurer
from pairbench_worker.tasks import work

RECOVER_TASK = "pairbench.recover"
RECOVER_SECONDS = 5

log = logging.getLogger(__name__)
settings = Settings()
stopping = Event()

app = Celery("pairbench", broker=settings.redis_url)
app.conf.update(
    task_ignore_result=True,
    worker_concurrency=1,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    broker_connection_max_retries=None,
    # In memory: the default keeps a file, which a kill can leave locked or corrupt.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        RECOVER_TASK: {
            "task": RECOVER_TASK,
            "schedule": RECOVER_SECONDS,
            "options": {"expires": MESSAGE_SECONDS},
        }
    },
)


@app.task(name=MEASURE_TASK)
def measure() -> None:
    with connect(settings) as service:
        work(service, lambda: Measurer.open(log.info), stopping)


@app.task(name=RECOVER_TASK)
def recover_lost_work() -> None:
    with connect(settings) as service:
        recover(service)


@worker_shutting_down.connect
def stop_after_this_round(**_: object) -> None:
    stopping.set()
