"""Keeping a lease while measuring, and taking back those that others have lost."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from threading import Event, Thread

from sqlalchemy.exc import DBAPIError

from pairbench.services.connections import Service, wake_workers
from pairbench.store import pieces

# So that several renewals in a row may fail before the lease runs out.
RENEWALS_PER_LEASE = 8

log = logging.getLogger(__name__)


def lease_time(service: Service) -> timedelta:
    return timedelta(seconds=service.settings.lease_seconds)


def recover_lost_pieces(service: Service) -> None:
    """Expires leases, and publishes again if any piece waits. Safe at any time, from anywhere."""
    with service.sessions.begin() as session:
        pieces.expire_leases(session)
        waiting = pieces.count_waiting_pieces(session)
    if waiting:
        wake_workers(service)


@contextmanager
def repeat_in_background(service: Service, name: str, action: Callable[[], None]) -> Iterator[None]:
    """Repeats the action in a thread, because one build or round can outlast a lease."""
    finished = Event()

    def repeat() -> None:
        while not finished.wait(service.settings.lease_seconds / RENEWALS_PER_LEASE):
            try:
                action()
            # Not only OperationalError: a transaction that froze ends in an InternalError.
            except DBAPIError as error:
                log.warning("%s did not reach the database: %s", name, error)

    thread = Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


@dataclass
class Lease:
    """What the measuring thread and the renewing thread tell each other."""

    service: Service
    claim: pieces.ClaimedPiece
    lost: bool = False
    rounds_done: int = 0
    round_seconds: float | None = None
    first_round_ended: float = 0

    def count_rounds(self, done: int) -> None:
        """Records progress and the time per round, leaving out the first, which follows builds."""
        if done == 1:
            self.first_round_ended = time.monotonic()
        else:
            self.round_seconds = (time.monotonic() - self.first_round_ended) / (done - 1)
        self.rounds_done = done

    def renew(self) -> None:
        with self.service.sessions.begin() as session:
            progress = self.rounds_done, self.round_seconds
            if not pieces.renew_lease(session, self.claim, lease_time(self.service), *progress):
                self.lost = True
