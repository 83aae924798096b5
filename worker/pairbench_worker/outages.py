"""Retries a transaction until PostgreSQL can take it."""

import logging
from collections.abc import Callable
from threading import Event, current_thread
from typing import TypeVar

from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from pairbench.services.connections import Service
from pairbench.store import is_disk_full, workers

RETRY_SECONDS = 1

T = TypeVar("T")

log = logging.getLogger(__name__)


def commit_with_retries(service: Service, stopping: Event, action: Callable[[Session], T]) -> T:
    """Runs the action in a transaction, retrying while PostgreSQL is down, frozen or full.

    While it is out of space, jobs show that as their obstacle. If `stopping` is set, the error is
    raised instead.
    """
    signalling_session = service.sessions()
    try:
        while True:
            try:
                with service.sessions.begin() as session:
                    return action(session)
            except DBAPIError as error:
                if is_disk_full(error):
                    _signal_full_disk(signalling_session)
                elif not (error.connection_invalidated or error.statement is None):
                    raise
                log.warning("%s waits for the database: %s", current_thread().name, error.orig)
                if stopping.wait(RETRY_SECONDS):
                    raise
    finally:
        # Not a rollback, which would fail if PostgreSQL has restarted since.
        signalling_session.invalidate()


def _signal_full_disk(session: Session) -> None:
    try:
        workers.signal_full_disk(session)
    except DBAPIError:
        session.invalidate()
