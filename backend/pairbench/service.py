"""The connections to PostgreSQL and Redis, and what takes both."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from celery import Celery
from kombu.common import Broadcast
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from sqlalchemy.orm import Session, sessionmaker

from pairbench import store
from pairbench.catalog import Catalog, load_catalog, revisions
from pairbench.errors import InputError
from pairbench.jobs import Estimate, JobOptions, Plan
from pairbench.results import Testbed
from pairbench.settings import Settings
from pairbench.store import brought, jobs, queue, testbeds, uploads, workers
from pairbench.submitted import adopt, check_descriptions, refuse_withdrawn
from pairbench.sweep import Sweep, lay_out
from pairbench.uploads import Receipt, check_own_schemes, read_circuits, read_document, read_upload
from pairbench.workers import find_obstacle, live_testbeds, named_testbed

MAX_LEFT_OUT = 50
MEASURE_TASK = "pairbench.measure"
# Every worker hears every message, so none can take one that a worker of another testbed needs.
# Redis keeps none for a worker that is not listening.
WAKE_UPS = Broadcast("pairbench.wake", routing_key="wake")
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


def wake_workers(service: Service) -> bool:
    """Whether the message was published."""
    try:
        service.broker.send_task(
            MEASURE_TASK,
            queue=WAKE_UPS,  # type: ignore[arg-type]  # the stubs allow only a name
            declare=[WAKE_UPS.exchange],
            retry=False,
        )
    except OperationalError as error:
        log.warning("Redis cannot be reached (%s). The work will be published again.", error)
        return False
    return True


def _choose_testbed(session: Session, options: JobOptions) -> tuple[Testbed | None, bool]:
    """A job's testbed, and whether the job should wait for it rather than take the first worker."""
    live = live_testbeds(workers.live_workers(session))
    # The fullest first, so that missing rows are measured where the others are.
    known = [*testbeds.OfferedTestbeds(session).include(options.testbed).values(), *live.values()]
    if options.testbed:
        return named_testbed(options.testbed, known), True
    measured = [testbed for testbed in known if testbed.source == "measured"]
    best = min(
        measured, key=lambda t: (t.id not in live, t.id != options.earlier_testbed), default=None
    )
    return best, bool(live)


def _plan(session: Session, catalog: Catalog, sweep: Sweep, options: JobOptions) -> Plan:
    grid = lay_out(sweep, catalog)
    refuse_withdrawn((cell.scheme for cell in grid.cells), "schemes")
    testbed, bound = _choose_testbed(session, options)
    measured: set[str] = set()
    if testbed and options.skip_measured:
        measured = jobs.measured_cells(session, grid.cells, testbed.id, revisions())
    left = [cell for cell in grid.cells if cell.id not in measured]
    left_out = grid.left_out[:MAX_LEFT_OUT]
    left_out += [f"And {len(grid.left_out) - MAX_LEFT_OUT:,} more."] * (left_out != grid.left_out)
    if sweep.workloads == [{}]:
        sweep = sweep.model_copy(update={"workloads": [grid.cells[0].workload.fields]})
    return Plan(
        sweep, options, left, len(measured), left_out, testbed if bound or measured else None
    )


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


def estimate_sweep(service: Service, sweep: Sweep, options: JobOptions) -> Estimate:
    checked = check_descriptions(sweep)
    with service.sessions() as session:
        # No token is needed for an estimate, and no token has this name.
        sweep, catalog, _ = adopt(
            sweep, checked, "(you)", brought.complete(load_catalog(), session)
        )
        plan = _plan(session, catalog, sweep, options)
        _check_limits(plan, service.settings)
        obstacle = find_obstacle(workers.live_workers(session), plan.testbed_id)
        return Estimate(
            cells=len(plan.cells) + plan.skipped,
            skipped=plan.skipped,
            left_out=plan.left_out,
            seconds=round(plan.estimated_seconds * queue.recent_pace(session), 1),
            obstacle=obstacle if plan.cells else None,
        )


def submit_sweep(
    service: Service,
    sweep: Sweep,
    submitter: str,
    options: JobOptions | None = None,
    idempotency_key: str | None = None,
) -> str:
    """Commits a job, then wakes the workers. Returns the job's id."""
    checked = check_descriptions(sweep)
    with service.sessions.begin() as session:
        if checked:
            store.take_turn(session)  # so that no other request takes the same version
        catalog = brought.complete(load_catalog(), session)
        sweep, catalog, new = adopt(sweep, checked, submitter, catalog)
        brought.add_schemes(session, new)
        plan = _plan(session, catalog, sweep, options or JobOptions())
        _check_limits(plan, service.settings)
        most = service.settings.max_queued_jobs
        job_id, pieces = jobs.create_job(session, plan, submitter, idempotency_key, most)
    if pieces:
        wake_workers(service)
    return job_id


def upload_document(service: Service, body: IO[bytes], submitter: str) -> Receipt:
    """Stores a results document, and its own schemes as the submitter's."""
    document = read_document(body)
    drafts = check_own_schemes(document)
    with service.sessions.begin() as session:
        if drafts:
            store.take_turn(session)  # so that no other request takes the same version
        catalog = brought.with_schemes(load_catalog(), session)
        upload = read_upload(document, drafts, submitter, catalog)
        brought.add_schemes(session, (s for s in upload.schemes if s.id not in catalog.schemes))
        for circuit in read_circuits(document):
            brought.add_circuit(session, circuit, submitter)
        return uploads.add_upload(session, upload)


def has_jobs(service: Service) -> bool:
    with service.sessions() as session:
        return jobs.any_job(session)
