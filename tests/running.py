"""A real `pairbench up`, for as long as a test needs it."""

import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from tests.support import PAIRBENCH, api_client, eventually

SWEEP = {
    "schemes": ["rw13"],
    "variants": ["OE"],
    "curves": ["bn254"],
    "workloads": [{"attributes": 2}],
    "effort": "quick",
}


@dataclass
class Running:
    process: subprocess.Popen | None
    port: int
    token: str
    api: httpx.Client

    def get(self, path):
        return self.api.get(path).raise_for_status().json()

    def submit(self):
        return self.api.post("/jobs", json=SWEEP).raise_for_status().json()["id"]

    def finish(self, job):
        eventually(lambda: self.get(f"/jobs/{job}")["status"] not in ("queued", "running"))
        ended = self.get(f"/jobs/{job}")
        assert ended["status"] == "succeeded", ended["failures"]
        return self.get(f"/measurements?job={job}")["items"]


@contextmanager
def up(data_dir, *flags, port=0, program=PAIRBENCH, **popen):
    folder = ["--data-dir", data_dir] if data_dir else []
    command = [program, "up", *folder, "--port", str(port), *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes, **popen) as process:
        try:
            link = re.search(r"http://127\.0\.0\.1:(\d+)/#token=(\S+)", process.stdout.readline())
            assert link, process.stderr.read()
            with api_client(link[1], link[2]) as api:
                yield Running(process, int(link[1]), link[2], api)
        finally:
            process.terminate()
