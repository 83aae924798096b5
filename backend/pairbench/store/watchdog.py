"""Notices a frozen PostgreSQL, whose connections stay open and never answer.

No time limit on a statement can: the server enforces those, and a sound statement may be long.
So a connection that has heard nothing for a while asks whether a new one is answered.
"""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import ConnectionTimeout

SILENCE_SECONDS = 2
CONNECT_SECONDS = 4
# For this long after a time-out, connecting fails at once, so that requests do not queue up.
FAIL_FAST_SECONDS = 1

T = TypeVar("T")


class Watchdog:
    """Opens one engine's connections. Each raises `ConnectionTimeout` if the server freezes."""

    def __init__(self) -> None:
        self._frozen_until = 0.0

    def connect(self, parameters: dict[str, Any]) -> "_WatchedConnection":
        if time.monotonic() < self._frozen_until:
            raise ConnectionTimeout("PostgreSQL does not answer")
        parameters = {**parameters, "connect_timeout": CONNECT_SECONDS}
        try:
            connection = _WatchedConnection.connect(**parameters)
        except ConnectionTimeout:
            self._frozen_until = time.monotonic() + FAIL_FAST_SECONDS
            raise
        connection.watchdog, connection.parameters = self, parameters
        return connection


class _WatchedConnection(psycopg.Connection[Any]):
    watchdog: Watchdog
    parameters: dict[str, Any]

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(self._watched(gen), *arguments, **options)

    def _watched(self, exchange: PQGen[T]) -> PQGen[T]:
        """Psycopg resumes an exchange ten times a second, with whether the socket is ready."""
        heard = time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > SILENCE_SECONDS:
                    self._check_server()
                    heard = time.monotonic()
                wanted = exchange.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _check_server(self) -> None:
        try:
            self.watchdog.connect(self.parameters).close()
        except ConnectionTimeout:
            self.pgconn.finish()
            raise
        except psycopg.OperationalError:
            pass  # A refusal, as for too many connections, is an answer too.
