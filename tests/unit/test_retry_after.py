"""The command waits as `Retry-After` asks, for a bounded time."""

import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from pairbench_cli.client import server
from pairbench_cli.client.files import open_input
from pairbench_cli.commands import CommandError, ExitStatus


class PuttingOff(httpx.BaseTransport):
    def __init__(self):
        self.refusals, self.bodies, self.waits = [], [], []

    def handle_request(self, request):
        self.bodies.append(b"".join(request.stream))
        if not self.refusals:
            return httpx.Response(200, json={})
        status, seconds = self.refusals.pop(0)
        headers = {"Content-Type": "application/problem+json"}
        headers |= {"Retry-After": seconds} if seconds else {}
        return httpx.Response(status, headers=headers, text=json.dumps({"detail": "It is full."}))


@pytest.fixture
def remote(monkeypatch):
    remote = PuttingOff()
    monkeypatch.setattr(server, "sleep", remote.waits.append)
    monkeypatch.setattr(
        server.Server, "_client", lambda _: httpx.Client(base_url="http://test", transport=remote)
    )
    return remote


@pytest.mark.parametrize("source", ["file", "pipe"])
def test_an_upload_is_sent_again_whole(remote, source, tmp_path, monkeypatch, capsys):
    remote.refusals += [(503, "2"), (429, "30")]
    (path := tmp_path / "results.json").write_bytes(b"the results")
    if source == "pipe":
        out, into = os.pipe()
        os.write(into, path.read_bytes())
        os.close(into)
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=os.fdopen(out, "rb")))
        path = Path("-")
    with open_input(path) as content:
        assert server.Server().request("POST", "/uploads", content=content).json() == {}
    assert (remote.bodies, remote.waits) == ([b"the results"] * 3, [2, 30])
    assert capsys.readouterr().err.count("It is full. Waiting") == 1


@pytest.mark.parametrize(
    ("seconds", "waits"),
    [("50", [50, 50]), ("0", [1] * 120), ("121", []), (None, []), ("soon", [])],
)
def test_the_wait_is_bounded_and_only_where_it_is_asked_for(remote, seconds, waits):
    remote.refusals += [(503, seconds)] * 200
    with pytest.raises(CommandError, match="It is full") as caught:
        server.Server().request("GET", "/scaling")
    assert (caught.value.status, remote.waits) == (ExitStatus.UNREACHABLE, waits)
