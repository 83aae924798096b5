"""The Compose stack, used as docs/deployment.md says, on its default ports."""

import json
import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager

import httpx
import psycopg
import pytest
import redis

from pairbench_worker.lock import host_lock
from tests.running import Running
from tests.support import ROOT, eventually, output

SECRETS = {
    name: secrets.token_hex(24)
    for name in ("POSTGRES_PASSWORD", "REDIS_PASSWORD", "PAIRBENCH_TOKEN")
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    for file in ROOT.glob("docker-compose*.yml"):
        shutil.copy(file, folder)
    settings = SECRETS | {"PAIRBENCH_LOCK_FILE": folder / "lock"}
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    return folder


@pytest.fixture(scope="module")
def compose(folder, health_checks):
    def run(line, **env):
        # `--wait` has no end while a service keeps restarting.
        command = f"timeout 600 docker-compose {line}"
        return output("sh", "-c", command, cwd=folder, env=os.environ | env)

    yield run
    print(run("logs"))
    run("down --volumes")


@pytest.fixture(scope="module")
def stack(compose):
    compose("up --detach --wait")
    token = SECRETS["PAIRBENCH_TOKEN"]
    with httpx.Client(
        base_url="http://127.0.0.1:8000/api/v1",
        headers={"Authorization": f"Bearer {token}"},
        trust_env=False,
        timeout=60,
    ) as api:
        yield Running(None, 8000, token, api)


def live_workers(stack):
    return [worker for worker in stack.get("/workers")["items"] if worker["alive"]]


def test_all_is_healthy_the_dashboard_is_served_and_only_the_api_is_published(stack, compose):
    services = map(json.loads, compose("ps --format json").splitlines())
    names = {service["Service"]: service["ID"] for service in services}
    assert set(names) == {"postgres", "redis", "api", "beat", "worker"}
    for container in names.values():
        output("podman", "healthcheck", "run", container)
    assert "<script" in stack.api.get("http://127.0.0.1:8000/").raise_for_status().text
    for port in (5432, 6379):
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))


def test_a_job_waits_for_the_hosts_lock_and_runs_in_the_toolchain_image(stack, folder):
    with host_lock(folder / "lock", print):
        job = stack.submit()
        eventually(lambda: "another build or measurement" in live_workers(stack)[0]["activity"])
    assert "decrypt" in {item["operation"] for item in stack.finish(job)}
    [worker] = live_workers(stack)
    assert worker["testbed"]["package_manifest"]


def test_a_backup_restored_into_an_empty_database_serves_the_same_bytes(stack, compose):
    job = stack.submit()
    stack.finish(job)
    snapshot = stack.api.post("/snapshots", json={"attributes": 2, "curve": "bn254"})
    paths = f"/measurements?job={job}", f"/snapshots/{snapshot.raise_for_status().json()['id']}"
    before = [stack.api.get(path).raise_for_status().content for path in paths]

    compose("exec -T postgres pg_dump -U pairbench --format=custom >pairbench.dump")
    compose("down")
    output("podman", "volume", "rm", "pairbench_database")
    compose("up --detach --wait postgres")
    compose("exec -T postgres pg_restore -U pairbench -d pairbench -1 <pairbench.dump")
    compose("up --detach --wait")
    assert [stack.api.get(path).content for path in paths] == before
    assert stack.finish(stack.submit())


@contextmanager
def joined_worker(database_url, redis_url, folder):
    urls = {"PAIRBENCH_DATABASE_URL": database_url, "PAIRBENCH_REDIS_URL": redis_url}
    (folder / "worker.env").write_text("".join(f"{name}={url}\n" for name, url in urls.items()))
    container = output(
        *("podman", "run", "--detach", "--network=host", f"--env-file={folder}/worker.env"),
        f"--volume={folder}/lock:/tmp/pairbench.lock:ro",
        "--volume=pairbench_cache:/var/cache/pairbench",
        *("localhost/pairbench", "worker"),
    ).strip()
    try:
        yield
    finally:
        subprocess.run(["podman", "logs", container], check=False)
        output("podman", "rm", "--force", container)


def test_with_the_override_a_worker_joins_by_two_urls_and_no_one_without_passwords(
    stack, compose, folder
):
    address = "127.0.0.2"
    files = "docker-compose.yml:docker-compose.workers.yml"
    compose("up --detach --wait", COMPOSE_FILE=files, PRIVATE_ADDRESS=address)
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(f"postgresql://pairbench:wrong@{address}/pairbench")
    with pytest.raises(redis.AuthenticationError):
        redis.Redis(address).ping()

    compose("stop worker")
    database_url = f"postgresql://pairbench:{SECRETS['POSTGRES_PASSWORD']}@{address}/pairbench"
    with joined_worker(database_url, f"redis://:{SECRETS['REDIS_PASSWORD']}@{address}/0", folder):
        assert stack.finish(stack.submit())
