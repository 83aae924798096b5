"""The connections to PostgreSQL and Redis, and what takes both."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from celery import Celery
from kombu.exceptions import OperationalError
from sqlalchemy.orm import Session, sessionmaker

from pairbench import store
from pairbench.catalog import load_catalog
from pairbench.jobs import cut_into_pieces
from pairbench.settings import Settings
from pairbench.store import jobs
from pairbench.sweep import EFFORTS, Sweep, expand

MEASURE_TASK = "pairbench.measure"
# A message only wakes a worker. More than there are workers would do nothing.
_MOST_MESSAGES = 32
# Work that still waits by then has been published again, so a busy worker has no backlog.
MESSAGE_SECONDS = 60

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Service:
    settings: Settings
    sessions: sessionmaker[Session]
    broker: Celery


@contextmanager
def connect(settings: Settings) -> Iterator[Service]:
    """Neither server is contacted until it is needed."""
    engine = store.open_database(settings.database_url)
    broker = Celery(broker=settings.redis_url, set_as_current=False)
    # A request must not hang on a Redis that is away.
    broker.conf.broker_transport_options = {
        "max_retries": 0,
        "socket_timeout": 2,
        "socket_connect_timeout": 2,
    }
    try:
        yield Service(settings, sessionmaker(engine), broker)
    finally:
        broker.close()
        engine.dispose()


def wake_workers(service: Service, pieces: int) -> None:
    try:
        for _ in range(min(pieces, _MOST_MESSAGES)):
            service.broker.send_task(MEASURE_TASK, retry=False, expires=MESSAGE_SECONDS)
    except OperationalError as error:
        log.warning("Redis cannot be reached (%s). The work will be published again.", error)


def submit_sweep(service: Service, sweep: Sweep, submitter: str) -> str:
    """Commits a job, then wakes the workers. Returns the job's id."""
    pieces = cut_into_pieces(expand(sweep, load_catalog()), EFFORTS[sweep.effort])
    with service.sessions.begin() as session:
        job_id = jobs.create_job(session, sweep, submitter, pieces)
    wake_workers(service, len(pieces))
    return job_id


def has_jobs(service: Service) -> bool:
    with service.sessions() as session:
        return jobs.any_job(session)
