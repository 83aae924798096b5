"""A worker tells the database that it is alive, and what it is doing."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy.exc import OperationalError

from pairbench.service import Service
from pairbench.store import workers
from pairbench.workers import Announcement
from pairbench_worker.leases import lease_time, repeating


@contextmanager
def heartbeat(service: Service, announcement: Announcement) -> Iterator[None]:
    """Sends `announcement` as it stands at each beat. A worker that stops in order is unlisted."""
    worker_id = secrets.token_hex(4)

    def beat() -> None:
        with service.sessions.begin() as session:
            workers.announce_worker(session, worker_id, announcement, lease_time(service))

    with suppress(OperationalError):
        beat()
    with repeating(service, "The heartbeat", beat):
        yield
    with suppress(OperationalError), service.sessions.begin() as session:
        workers.remove_worker(session, worker_id)
