import secrets
from contextlib import contextmanager

import pytest
import redis
from fastapi.testclient import TestClient
from sqlalchemy import make_url, text

from pairbench.api.app import create_app
from pairbench.service import connect
from pairbench.settings import Settings
from pairbench.store import open_database
from pairbench.store.migration import migrate
from pairbench_cli.services import private_postgres, private_redis
from tests.service.rig import open_rig


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with private_postgres(tmp_path_factory.mktemp("postgres")) as server:
        engine = open_database(server.url).execution_options(isolation_level="AUTOCOMMIT")
        with engine.connect() as connection:
            yield connection, make_url(server.url)
        engine.dispose()


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with private_redis(tmp_path_factory.mktemp("redis")) as server:
        yield server.url


@pytest.fixture
def messages(redis_url):
    """A client of an empty Redis."""
    with redis.Redis.from_url(redis_url) as client:
        client.flushall()
        yield client


@contextmanager
def new_settings(postgres, redis_url, tmp_path):
    connection, url = postgres
    name = f"test_{secrets.token_hex(6)}"
    connection.execute(text(f"CREATE DATABASE {name}"))
    database_url = url.set(database=name).render_as_string(hide_password=False)
    migrate(database_url)
    yield Settings(
        database_url=database_url,
        redis_url=redis_url,
        token="the-token",
        dashboard_dir=tmp_path / "dashboard",
    )
    connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture
def settings(postgres, redis_url, messages, tmp_path):
    """Settings for a new database."""
    with new_settings(postgres, redis_url, tmp_path) as settings:
        yield settings


@pytest.fixture
def service(settings):
    with connect(settings) as service:
        yield service


def client_of(settings):
    headers = {"Authorization": "Bearer the-token"}
    return TestClient(create_app(settings), "http://testserver/api/v1", headers=headers)


@pytest.fixture
def api(settings):
    """A client that has the token."""
    with client_of(settings) as client:
        yield client


@pytest.fixture
def other(postgres, redis_url, tmp_path):
    """The `api` and the `service` of a second database."""
    with new_settings(postgres, redis_url, tmp_path) as settings, client_of(settings) as client:
        yield client, client.app.state.service


@pytest.fixture
def rig(settings, tmp_path):
    with open_rig(settings, tmp_path) as rig:
        yield rig
