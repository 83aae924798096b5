"""The connections to PostgreSQL and Redis."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from celery import Celery
from kombu.common import Broadcast
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from sqlalchemy.orm import Session, sessionmaker

from pairbench import store
from pairbench.services.settings import Settings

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
    """Opens the service. Neither server is contacted until it is needed."""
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
