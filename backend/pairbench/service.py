"""The connections to PostgreSQL and Redis, and what takes both."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from celery import Celery
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from sqlalchemy.orm import Session, sessionmaker

from pairbench import store
from pairbench.catalog import load_catalog, revision
from pairbench.errors import InputError
from pairbench.jobs import Estimate, Plan
from pairbench.settings import Settings
from pairbench.store import jobs, queue, workers
from pairbench.sweep import Sweep, expand
from pairbench.workers import find_obstacle

MEASURE_TASK = "pairbench.measure"
# A message only wakes a worker. More than there are workers would do nothing.
_MOST_MESSAGES = 32
# Work that still waits by then has been published again, so a busy worker has no backlog.
MESSAGE_SECONDS = 60
# A request must not hang on a Redis that is away.
_REDIS_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}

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
    broker.conf.broker_transport_options = {"max_retries": 0} | _REDIS_TIMEOUTS
    try:
        yield Service(settings, sessionmaker(engine), broker)
    finally:
        broker.close()
        engine.dispose()


def redis_answers(service: Service) -> bool:
    try:
        with Redis.from_url(service.settings.redis_url, retry=None, **_REDIS_TIMEOUTS) as redis:
            return bool(redis.ping())
    except RedisError:
        return False


def wake_workers(service: Service, pieces: int) -> None:
    try:
        for _ in range(min(pieces, _MOST_MESSAGES)):
            service.broker.send_task(MEASURE_TASK, retry=False, expires=MESSAGE_SECONDS)
    except OperationalError as error:
        log.warning("Redis cannot be reached (%s). The work will be published again.", error)


def _plan(session: Session, sweep: Sweep, skip_measured: bool) -> Plan:
    cells = expand(sweep, load_catalog())
    testbed = jobs.likely_testbed(session) if skip_measured else None
    measured = jobs.measured_cells(session, cells, testbed, revision()) if testbed else set()
    left = [cell for cell in cells if cell.id not in measured]
    return Plan(sweep, skip_measured, left, len(measured), testbed if measured else None)


def _check_limits(plan: Plan, settings: Settings) -> None:
    """On the estimate before the workers' pace scales it, so that the verdict does not drift."""
    if len(plan.cells) > settings.max_cells:
        raise InputError(
            f"the job has {len(plan.cells):,} cells to measure, past the limit of "
            f"{settings.max_cells:,} (PAIRBENCH_MAX_CELLS). Split it into several sweeps."
        )
    if plan.estimated_seconds > settings.max_job_seconds:
        raise InputError(
            f"the job is estimated at {plan.estimated_seconds:,.0f} s, past the limit of "
            f"{settings.max_job_seconds:,} s (PAIRBENCH_MAX_JOB_SECONDS). "
            "Lower its effort, or split it into several sweeps."
        )


def estimate_sweep(service: Service, sweep: Sweep, skip_measured: bool) -> Estimate:
    with service.sessions() as session:
        plan = _plan(session, sweep, skip_measured)
        _check_limits(plan, service.settings)
        obstacle = find_obstacle(workers.live_workers(session), plan.testbed)
        return Estimate(
            cells=len(plan.cells) + plan.skipped,
            skipped=plan.skipped,
            seconds=round(plan.estimated_seconds * queue.recent_pace(session), 1),
            obstacle=obstacle if plan.cells else None,
        )


def submit_sweep(
    service: Service,
    sweep: Sweep,
    submitter: str,
    skip_measured: bool = False,
    idempotency_key: str | None = None,
) -> str:
    """Commits a job, then wakes the workers. Returns the job's id."""
    with service.sessions.begin() as session:
        plan = _plan(session, sweep, skip_measured)
        _check_limits(plan, service.settings)
        most = service.settings.max_queued_jobs
        job_id, pieces = jobs.create_job(session, plan, submitter, idempotency_key, most)
    wake_workers(service, pieces)
    return job_id


def has_jobs(service: Service) -> bool:
    with service.sessions() as session:
        return jobs.any_job(session)
