"""All the SQL. A function here takes a session, and its caller owns the commit."""

from sqlalchemy import Engine, create_engine, func, make_url, select
from sqlalchemy.orm import Session

# A key of PostgreSQL's advisory locks.
_WRITE_LOCK = 2


def open_database(url: str) -> Engine:
    return create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        pool_pre_ping=True,
        # A process that freezes inside a transaction must not keep its locks.
        connect_args={
            "connect_timeout": 5,
            "options": "-c idle_in_transaction_session_timeout=60s",
        },
    )


def ping(session: Session) -> None:
    session.execute(select(1))


def take_turn(session: Session) -> None:
    """Waits until no other transaction is changing pieces or measurements.

    These transactions are few and short, so one lock costs little. It rules out deadlocks and
    lost rounds, and measurements commit in the order of their ids, which a cursor relies on.
    """
    session.execute(select(func.pg_advisory_xact_lock(_WRITE_LOCK)))
