"""Several users of one real, private `pairbench up`."""

import json
import os
import re
import socket
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pairbench_cli.children import LOOPBACK
from tests.running import SWEEP, up
from tests.service.steps import new_token
from tests.support import command_line, descendants, eventually, pairbench_in_process


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def lab(folder):
    with up(folder, "--no-starter", env=os.environ | {"PAIRBENCH_PRIVATE_READS": "1"}) as running:
        yield running


def lines(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def test_the_command_creates_lists_and_revokes_a_token_which_it_sends_on_reads(lab):
    def run(token, *words):
        return pairbench_in_process(*words, "--server", f"{LOOPBACK}:{lab.port}", "--token", token)

    token = run(lab.token, "tokens", "create", "ci").stdout.strip()
    assert run("", "jobs").returncode == 3
    assert run(token, "jobs").returncode == 0
    assert "admin" in run(token, "tokens", "list").stderr
    assert run(lab.token, "tokens", "revoke", "ci").returncode == 0
    assert run(token, "jobs").returncode == 3
    listed = [line.split() for line in run(lab.token, "tokens", "list").stdout.splitlines()]
    assert ["ci", "submitter", "revoked"] in [words[:2] + words[4:5] for words in listed]


def test_one_users_long_jobs_do_not_starve_anothers_short_one(lab, folder):
    alice, bob = new_token(lab.api, "alice"), new_token(lab.api, "bob")
    sizes = [{"attributes": n} for n in range(2, 102)]
    long = SWEEP | {"workloads": sizes}
    hers = [lab.api.post("/jobs", json=long, headers=alice).json()["id"] for _ in range(3)]
    eventually(lambda: lab.get(f"/jobs/{hers[0]}")["status"] == "running")
    his = lab.api.post("/jobs", json=SWEEP, headers=bob).json()
    assert lab.finish(his["id"])
    for job in hers:
        # A job that had ended could not be cancelled.
        lab.api.post(f"/jobs/{job}/cancel", headers=alice).raise_for_status()
    claims = [line for line in lines(folder / "worker.log") if "claimed" in line["message"]]
    assert all(claim["piece"] for claim in claims)
    before_his = claims[: [claim["job"] for claim in claims].index(his["id"])]
    assert before_his
    # One of hers may have been claimed while his job was being committed.
    submitted = datetime.fromisoformat(his["created_at"])
    assert sum(datetime.fromisoformat(claim["time"]) > submitted for claim in before_his) <= 1


def test_no_log_has_a_token_or_a_password_even_after_refused_and_malformed_requests(lab, folder):
    carol = new_token(lab.api, "carol")
    tokens = [lab.token, carol["Authorization"].split()[1], "a-mistyped-token"]
    for token in tokens:
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": token}
        for path in (f"/jobs/{token}", f"/jobs?token={token}", f"/{token}", f"/../../{token}"):
            lab.api.get(path, headers=headers)
        for path in ("/jobs", "/tokens", "/uploads", "/import", f"/tokens/{token}/revoke"):
            assert lab.api.post(path, content=f'{{"{token}', headers=headers).is_client_error
        for raw in (
            f"{token} / HTTP/1.1\r\nHost: x\r\n\r\n",
            f"GET /{token} HTTP/9\r\n\r\n",
            f"GET / HTTP/1.1\r\nHost: x\r\nAuthorization Bearer {token}\r\n\r\n",
            f"GET /?{token} HTTP/1.0\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n",
        ):
            with socket.create_connection((LOOPBACK, lab.port)) as connection:
                connection.sendall(raw.encode())
                assert connection.recv(9) == b"HTTP/1.1 "
    lab.api.get("/workers", headers=carol).raise_for_status()
    expected = {"route": "/workers", "method": "GET", "status": 200, "token_name": "carol"}
    eventually(lambda: expected.items() <= lines(folder / "api.log")[-1].items())
    assert lines(folder / "api.log")[-1]["ms"] > 0

    [api] = (pid for pid in descendants(lab.process.pid) if " serve " in command_line(pid))
    variables = Path(f"/proc/{api}/environ").read_text().split("\0")
    urls = [v.partition("=")[2] for v in variables if re.match("PAIRBENCH_.*_URL=", v)]
    passwords = [urlsplit(url).password for url in urls]
    assert len(passwords) == 2
    logs = {log.name: log.read_text() for log in folder.glob("*.log")}
    assert len(logs) == 5
    for secret in tokens + passwords:
        assert [name for name, text in logs.items() if secret.removeprefix("pb_") in text] == []
