"""One real PostgreSQL for many tests, each of which gets a database of its own."""

import secrets
from contextlib import contextmanager
from dataclasses import dataclass

import psycopg
from sqlalchemy import URL, make_url

from pairbench.store.migration import migrate
from pairbench_cli.services import private_postgres

TEMPLATE = "migrated"


@dataclass(frozen=True)
class Databases:
    server: URL

    def url(self, name):
        return self.server.set(database=name).render_as_string(hide_password=False)

    def execute(self, *statements):
        with psycopg.connect(
            self.url("postgres").replace("+psycopg", ""), autocommit=True
        ) as admin:
            for statement in statements:
                admin.execute(statement)

    @contextmanager
    def new(self):
        """The URL of an empty database at the newest schema."""
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {TEMPLATE}")
        try:
            yield self.url(name)
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def open_databases(folder):
    """The server does not wait for the disk. A test that stops a server starts its own."""
    with private_postgres(folder) as server:
        databases = Databases(make_url(server.url))
        databases.execute(
            "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()", f"CREATE DATABASE {TEMPLATE}"
        )
        migrate(databases.url(TEMPLATE))
        yield databases
