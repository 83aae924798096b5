"""The Compose stack, used as docs/guides/deployment.md says, on its default ports."""

import json
import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psycopg
import pytest
import redis

from pairbench_worker.lock import host_lock
from tests.containers.sweeps import SUBMITTED
from tests.running import Running
from tests.support import ROOT, eventually, output
from tests.toy_adapters import toy_adapter

SECRETS = {
    name: secrets.token_hex(24)
    for name in ("POSTGRES_PASSWORD", "REDIS_PASSWORD", "PAIRBENCH_TOKEN")
}
OWN_PATH = """
services:
  postgres:
    environment: { PGDATA: /var/lib/postgresql/data }
    volumes: !override [database:/var/lib/postgresql/data]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    for file in ROOT.glob("docker-compose*.yml"):
        shutil.copy(file, folder)
    (folder / "lock").touch()
    settings = dict(SECRETS)
    # Into the file, where a test can change it.
    if image := os.environ.pop("POSTGRES_IMAGE", None):
        settings["POSTGRES_IMAGE"] = image
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    return folder


@pytest.fixture(scope="module")
def compose(folder, health_checks):
    def run(line, **env):
        # `--wait` has no end while a service keeps restarting.
        command = f"timeout 600 docker-compose {line}"
        # Not in `.env`, since the suite's own lock in the environment would come before it.
        env["PAIRBENCH_LOCK_FILE"] = str(folder / "lock")
        return output("sh", "-c", command, cwd=folder, env=os.environ | env)

    yield run
    print(run("logs"))
    run("down --volumes")


def api_answers():
    with suppress(httpx.TransportError):
        return httpx.get("http://127.0.0.1:8000/api/v1/health", trust_env=False).is_success


def up(compose, **env):
    """On Podman, `--wait` may return before a new container's first health check."""
    compose("up --detach --wait", **env)
    eventually(api_answers)


@pytest.fixture(scope="module")
def stack(compose):
    up(compose)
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


def test_a_submitted_scheme_is_generated_built_and_measured(stack):
    job = stack.api.post("/jobs", json=SUBMITTED).raise_for_status().json()
    assert {item["scheme"] for item in stack.finish(job["id"])} == set(job["sweep"]["schemes"])


def test_an_operators_adapter_is_measured_and_one_that_lacks_a_tool_is_declined(
    stack, compose, folder
):
    toy_adapter(folder / "mine")
    up(compose, PAIRBENCH_ADAPTERS_DIR="./mine")
    sweep = {"schemes": "bsw07", "workloads": {"attributes": 2}, "effort": "quick"}
    try:
        toy, rabe = (
            stack.api.post("/jobs", json=sweep | {"implementations": name}).json()["id"]
            for name in ("toy-none", "rabe")
        )
        assert {item["implementation"] for item in stack.finish(toy)} == {"toy-none"}
        eventually(lambda: stack.get(f"/jobs/{rabe}")["progress"]["declined"])
        declined = stack.get(f"/jobs/{rabe}")["left_out"][0]
    finally:
        up(compose)
    assert declined.startswith("A worker declined BSW07 of rabe")
    assert "set LIBRARY_TOOLS=1 in .env" in declined


def test_the_worker_restarts_and_takes_turns_after_a_reboot_has_removed_the_lock(
    stack, compose, folder
):
    lock, container = folder / "lock", compose("ps --quiet worker")

    def restart_and_measure():
        compose("start worker")
        with host_lock(lock, print):
            job = stack.submit()
            eventually(lambda: any("another build" in w["activity"] for w in live_workers(stack)))
        assert stack.finish(job)

    compose("stop worker")
    lock.unlink()
    # Docker does this itself when it starts a container. Podman does it only when it creates one.
    lock.mkdir()
    restart_and_measure()

    compose("stop worker")
    lock.rmdir()
    # This time someone measured on the host before the engine started.
    lock.touch()
    restart_and_measure()
    assert compose("ps --quiet worker") == container


def test_visitors_behind_a_proxy_on_the_host_are_counted_apart(stack, compose):
    def visit(address):
        headers = {"X-Forwarded-For": address, "Authorization": ""}
        return stack.api.get("/workers", headers=headers).status_code

    up(compose, PAIRBENCH_MAX_REQUESTS_PER_MINUTE="1")
    try:
        eventually(lambda: visit("192.0.2.1") == 429)
        assert visit("192.0.2.2") == 200
    finally:
        up(compose)


def test_the_volume_opens_that_postgres_15_wrote_at_its_own_path(stack, compose, folder):
    (folder / "own-path.yml").write_text(OWN_PATH)
    compose("down")
    output("podman", "volume", "rm", "pairbench_database")
    compose("-f docker-compose.yml -f own-path.yml up --detach --wait postgres")
    psql = "exec -T postgres psql -U pairbench -At"
    compose(f"{psql} -c 'CREATE TABLE kept AS SELECT 31415'")
    compose("down")
    up(compose)
    assert compose(f"{psql} -c 'TABLE kept'") == "31415\n"
    assert compose(f"{psql} -c 'SHOW server_version'").startswith("15.")


def test_a_backup_restored_into_a_newer_postgres_serves_the_same_bytes(stack, compose, folder):
    job = stack.submit()
    stack.finish(job)
    snapshot = stack.api.post("/snapshots", json={"attributes": 2, "curve": "bn254"})
    paths = f"/measurements?job={job}", f"/snapshots/{snapshot.raise_for_status().json()['id']}"
    before = [stack.api.get(path).raise_for_status().content for path in paths]

    compose("exec -T postgres pg_dump -U pairbench --format=custom >pairbench.dump")
    compose("down")
    output("podman", "volume", "rm", "pairbench_database")
    with (folder / ".env").open("a") as settings:
        print(f"POSTGRES_IMAGE={os.environ['NEW_POSTGRES_IMAGE']}", file=settings)
    compose("up --detach --wait postgres")
    compose("exec -T postgres pg_restore -U pairbench -d pairbench -1 <pairbench.dump")
    up(compose)
    assert [stack.api.get(path).content for path in paths] == before
    assert stack.finish(stack.submit())


@contextmanager
def joined_worker(database_url, redis_url, folder):
    urls = {"PAIRBENCH_DATABASE_URL": database_url, "PAIRBENCH_REDIS_URL": redis_url}
    (folder / "worker.env").write_text("".join(f"{name}={url}\n" for name, url in urls.items()))
    container = output(
        *("podman", "run", "--detach", "--network=host", f"--env-file={folder}/worker.env"),
        *("--tmpfs=/tmp:mode=1777", f"--volume={folder}/lock:/tmp/pairbench.lock:ro,z"),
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
    up(compose, COMPOSE_FILE=files, PRIVATE_ADDRESS=address)
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(f"postgresql://pairbench:wrong@{address}/pairbench")
    with pytest.raises(redis.AuthenticationError):
        redis.Redis(address).ping()

    compose("stop worker")
    database_url = f"postgresql://pairbench:{SECRETS['POSTGRES_PASSWORD']}@{address}/pairbench"
    with joined_worker(database_url, f"redis://:{SECRETS['REDIS_PASSWORD']}@{address}/0", folder):
        assert stack.finish(stack.submit())
