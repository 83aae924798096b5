"""A scratch database of synthetic measurements, and a real API process in front of it."""

import os
import re
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.synthetic import seed
from pairbench.comparisons.conditions import Conditions
from pairbench.store.migration import migrate
from pairbench_cli.children import LOOPBACK, Child, child, reserved_port
from pairbench_cli.services import private_postgres, private_redis


@dataclass
class Scratch:
    """`client` has the token, `pid` is the API's, and `comparisons` are those that have data."""

    client: httpx.Client
    token: str
    database_url: str
    comparisons: list[Conditions]
    _start: Callable[[], AbstractContextManager[Child]]
    _running: ExitStack
    pid: int = 0

    def restart(self) -> None:
        """A new API process, with nothing in its caches."""
        self._running.close()
        api = self._running.enter_context(self._start())
        api.wait_ready(lambda: _answers(self.client))
        self.pid = api.process.pid


@contextmanager
def scratch_service(measurements: int, rounds: int = 0) -> Iterator[Scratch]:
    """`rounds` is the number of raw rounds, of nine samples, that each measurement gets."""
    with (
        TemporaryDirectory() as folder,
        private_postgres(Path(folder)) as postgres,
        private_redis(Path(folder)) as redis,
        reserved_port() as port,
    ):
        migrate(postgres.url)
        comparisons = seed(postgres.url, measurements, rounds)
        token = secrets.token_hex(16)
        settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "TOKEN": token}
        environment = os.environ | {f"PAIRBENCH_{name}": value for name, value in settings.items()}
        command = [sys.executable, "-m", "uvicorn", "--factory", "pairbench.api.app:create_app"]
        command += ["--host", LOOPBACK, "--port", str(port)]
        start = partial(child, "The API", command, Path(folder, "api.log"), env=environment)
        with (
            ExitStack() as running,
            httpx.Client(
                base_url=f"http://{LOOPBACK}:{port}/api/v1",
                headers={"Authorization": f"Bearer {token}"},
                timeout=None,
                trust_env=False,
            ) as client,
        ):
            scratch = Scratch(client, token, postgres.url, comparisons, start, running)
            scratch.restart()
            yield scratch


def _answers(client: httpx.Client) -> bool:
    with suppress(httpx.TransportError):
        return client.get("/health").is_success
    return False


def memory_mib(pid: int, figure: str = "VmHWM") -> float:
    """By default the peak. Not from `getrusage`, which starts a child at its parent's peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{figure}:\s*(\d+)", status)[0]) / 1024


def cpu_seconds(pid: int) -> float:
    """Of all its threads, in user and in kernel mode."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
