"""All the SQL. A function here takes a session, and its caller owns the commit."""

from typing import Any

from psycopg.errors import ConnectionTimeout, DiskFull
from sqlalchemy import Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from pairbench.store.watchdog import Watchdog

# A key of PostgreSQL's advisory locks.
_WRITE_LOCK = 2


def open_database(url: str) -> Engine:
    engine = create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        pool_pre_ping=True,
        # A process that freezes inside a transaction must not keep its locks.
        connect_args={"options": "-c idle_in_transaction_session_timeout=60s"},
    )
    watchdog = Watchdog()

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, _arguments: Any, parameters: dict[str, Any]) -> Any:
        return watchdog.connect(parameters)

    return engine


def is_disk_full(error: DBAPIError) -> bool:
    return isinstance(error.orig, DiskFull)


def is_frozen(error: DBAPIError) -> bool:
    return isinstance(error.orig, ConnectionTimeout)


def ping(session: Session) -> None:
    session.execute(select(1))


def acquire_write_lock(session: Session) -> None:
    """Waits until no other transaction is changing pieces or measurements.

    These transactions are few and short, so one lock costs little. It rules out deadlocks and
    lost rounds, and measurements commit in the order of their ids, which a cursor relies on.
    """
    session.execute(select(func.pg_advisory_xact_lock(_WRITE_LOCK)))
