"""The Celery application: run it as `worker --pool solo`, and as `beat` for the periodic task."""

from contextlib import ExitStack

from celery import Celery
from celery.signals import setup_logging, worker_ready, worker_shutdown, worker_shutting_down
from kombu import Queue

from pairbench.logs import log_as_json
from pairbench.service import MEASURE_TASK, MESSAGE_SECONDS, WAKE_UPS, connect
from pairbench.settings import Settings
from pairbench_worker.heartbeat import heartbeat
from pairbench_worker.leases import recover
from pairbench_worker.tasks import Worker

RECOVER_TASK = "pairbench.recover"
RECOVER_SECONDS = 5

settings = Settings()
log_as_json(settings)
worker = Worker()
lifetime = ExitStack()

app = Celery("pairbench", broker=settings.redis_url)
app.conf.update(
    task_queues=[Queue("celery"), WAKE_UPS],
    task_ignore_result=True,
    worker_concurrency=1,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    broker_connection_max_retries=None,
    # No message needs delivering again, and Kombu ends the worker if it tries while Redis is away.
    broker_transport_options={"ack_emulation": False},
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
        worker.work(service)


@app.task(name=RECOVER_TASK)
def recover_lost_work() -> None:
    with connect(settings) as service:
        recover(service)


@setup_logging.connect
def keep_our_logs(**_: object) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


@worker_ready.connect
def announce(**_: object) -> None:
    service = lifetime.enter_context(connect(settings))
    lifetime.enter_context(heartbeat(service, worker.announcement))
    worker.open()
    # It has missed the messages from before it listened.
    recover_lost_work.delay()


@worker_shutting_down.connect
def stop_after_this_round(**_: object) -> None:
    worker.stopping.set()


@worker_shutdown.connect
def leave(**_: object) -> None:
    lifetime.close()
