"""Keeping a lease while measuring, and taking back those that others have lost."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from pairbench.service import Service, wake_workers
from pairbench.store import pieces

# So that several renewals in a row may fail before the lease runs out.
RENEWALS_PER_LEASE = 8

log = logging.getLogger(__name__)


def lease_time(service: Service) -> timedelta:
    return timedelta(seconds=service.settings.lease_seconds)


def recover(service: Service) -> None:
    """Expires leases, and publishes again if any piece waits. Safe at any time, from anywhere."""
    with service.sessions.begin() as session:
        pieces.expire_leases(session)
        waiting = pieces.count_waiting_pieces(session)
    # One message is enough: a worker that is woken goes on until nothing is left for it.
    wake_workers(service, min(waiting, 1))


@dataclass
class Lease:
    """What the measuring thread and the renewing thread tell each other."""

    rounds_done: int = 0
    lost: Event = field(default_factory=Event)


@contextmanager
def keep_lease(service: Service, claim: pieces.Claim) -> Iterator[Lease]:
    """Renews from a thread, because one build or round can outlast the lease."""
    lease, finished = Lease(), Event()

    def renew() -> None:
        while not finished.wait(service.settings.lease_seconds / RENEWALS_PER_LEASE):
            try:
                with service.sessions.begin() as session:
                    held = pieces.renew_lease(
                        session, claim, lease_time(service), lease.rounds_done
                    )
                if not held:
                    lease.lost.set()
                    return
                # A worker that is measuring cannot also take the periodic task off the queue.
                recover(service)
            except OperationalError as error:
                log.warning("The lease on piece %d was not renewed: %s", claim.piece_id, error)

    thread = Thread(target=renew, name="lease", daemon=True)
    thread.start()
    try:
        yield lease
    finally:
        finished.set()
        thread.join()
