"""A worker tells the database that it is alive, and what it is doing."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event

from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from pairbench.model.workers import Announcement
from pairbench.services.connections import Service
from pairbench.store import workers
from pairbench_worker.leases import lease_time, repeat_in_background
from pairbench_worker.outages import commit_with_retries


@contextmanager
def heartbeat(service: Service, announcement: Announcement) -> Iterator[None]:
    """Sends `announcement` as it stands at each beat. A worker that stops in order is unlisted."""
    worker_id = secrets.token_hex(4)
    leaving = Event()

    def announce(session: Session) -> None:
        workers.announce_worker(session, worker_id, announcement, lease_time(service))

    with suppress(OperationalError), service.sessions.begin() as session:
        announce(session)
    # Through `commit_with_retries`, or on a full disk the worker would only seem to be dead.
    with repeat_in_background(
        service, "The heartbeat", lambda: commit_with_retries(service, leaving, announce)
    ):
        try:
            yield
        finally:
            leaving.set()
    with suppress(OperationalError), service.sessions.begin() as session:
        workers.remove_worker(session, worker_id)
