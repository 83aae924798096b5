"""The Celery application of a worker. Run it as `worker --pool solo`.

A message only sets a flag for the measuring thread. So messages are read at once even during a
piece, any number of them count as one, and none needs a time of expiry, which a clock would judge.
"""

from contextlib import ExitStack

from celery import Celery
from celery.signals import setup_logging, worker_ready, worker_shutdown, worker_shutting_down
from kombu import Queue

from pairbench.services.connections import MEASURE_TASK, WAKE_UPS, connect, wake_workers
from pairbench.services.logs import log_as_json
from pairbench.services.settings import Settings
from pairbench_worker.heartbeat import heartbeat
from pairbench_worker.tasks import Worker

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
)


@app.task(name=MEASURE_TASK)
def wake() -> None:
    worker.woken.set()


@app.task(name="pairbench.wake_all")
def wake_all() -> None:
    with connect(settings) as service:
        wake_workers(service)


@setup_logging.connect
def keep_our_logs(**_: object) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


@worker_ready.connect
def start(**_: object) -> None:
    service = lifetime.enter_context(connect(settings))
    lifetime.enter_context(heartbeat(service, worker.announcement))
    lifetime.enter_context(worker.running(service))
    # It has missed the wake-ups from before it listened. This one is queued until it does.
    wake_all.delay()


@worker_shutting_down.connect
def stop_after_this_round(**_: object) -> None:
    worker.stopping.set()


@worker_shutdown.connect
def shut_down(**_: object) -> None:
    lifetime.close()
