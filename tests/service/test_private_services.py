import os
import shutil
import socket
import stat
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from pairbench_cli import services
from pairbench_cli.services import private_postgres, private_redis
from pairbench_worker.errors import HostError
from tests.support import alive, descendants, script


def query(service, statement):
    with psycopg.connect(service.url.replace("+psycopg", "")) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def test_data_stays_inside_an_awkward_private_folder_and_moves_with_it(tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "xx_XX.ISO-8859-1")
    folder = Path("my 'données' " + "x" * 120)
    with private_postgres(folder) as postgres:
        query(postgres, "create table kept as select 'größe 属性' as word")
    assert stat.S_IMODE(tmp_path.stat().st_mode) == stat.S_IMODE(folder.stat().st_mode) == 0o700

    shutil.copytree(folder, "copy")
    shutil.rmtree(folder)
    with private_postgres(Path("copy")) as postgres:
        assert query(postgres, "select word, length(word) from kept") == [("größe 属性", 8)]


def test_servers_need_their_password_and_listen_on_one_loopback_address(tmp_path):
    with private_postgres(tmp_path) as postgres, private_redis(tmp_path) as broker:
        database, queue = urlsplit(postgres.url), urlsplit(broker.url)
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(f"postgresql://pairbench:wrong@127.0.0.1:{database.port}/postgres")
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", queue.port).ping()
        assert query(postgres, "show listen_addresses") == [("127.0.0.1",)]
        assert query(postgres, "show unix_socket_directories") == [("",)]
        with redis.Redis.from_url(broker.url, decode_responses=True) as client:
            assert client.config_get("bind") == {"bind": "127.0.0.1"}
    assert stat.S_IMODE((tmp_path / "postgres.password").stat().st_mode) == 0o600


def test_leaving_the_block_ends_every_process(tmp_path):
    with private_postgres(tmp_path) as postgres, private_redis(tmp_path) as broker:
        servers = {postgres.child.process.pid, broker.child.process.pid}
        started = servers.union(*map(descendants, servers))
        assert servers < alive(started)
    assert not alive(started)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(postgres.url).port))


def test_an_interrupted_creation_and_a_stale_pid_file_are_no_obstacle(tmp_path):
    (tmp_path / "postgres.new/base").mkdir(parents=True)
    with private_postgres(tmp_path):
        pass
    (tmp_path / "postgres/postmaster.pid").write_text("")
    with private_postgres(tmp_path) as postgres:
        assert query(postgres, "select 1") == [(1,)]


def test_a_server_that_cannot_start_is_reported_with_its_log(tmp_path):
    with private_postgres(tmp_path):
        pass
    (tmp_path / "postgres/postgresql.auto.conf").write_text("no_such_setting = 1\n")
    with pytest.raises(HostError, match="no_such_setting") as raised, private_postgres(tmp_path):
        pass
    assert str(tmp_path / "postgres.log") in raised.value.message


def test_data_of_another_major_version_is_refused_until_that_version_is_on_path(
    tmp_path, monkeypatch
):
    data = tmp_path / "data"
    with private_postgres(data) as postgres:
        query(postgres, "create table kept as select 7")
        [(real,)] = query(postgres, "select setting from pg_config where name = 'BINDIR'")
    version = (data / "postgres/PG_VERSION").read_text().strip()

    newer = script(tmp_path / "newer/postgres", "echo 'postgres (PostgreSQL) 99.1'").parent
    script(newer / "initdb", "exit 1")
    monkeypatch.setattr(services, "DEBIAN_POSTGRES", tmp_path / "not Debian")
    monkeypatch.setattr(os, "get_exec_path", lambda *_: [str(newer)])
    with pytest.raises(HostError) as refusal, private_postgres(data):
        pass
    for words in (f"PostgreSQL {version} wrote", f"has 99 in {newer}", f"postgresql={version}"):
        assert words in refusal.value.message

    monkeypatch.setattr(os, "get_exec_path", lambda *_: [str(newer), real])
    with private_postgres(data) as postgres:
        assert query(postgres, "table kept") == [(7,)]
