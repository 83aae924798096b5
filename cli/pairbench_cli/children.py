"""Servers as child processes: started with a log, watched, and stopped with their parent."""

import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pairbench_worker.errors import HostError
from pairbench_worker.processes import (
    Command,
    describe_exit,
    memory_limit_advice,
    stop_process,
    with_parent_death_signal,
)

LOOPBACK = "127.0.0.1"
START_SECONDS = 120


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@dataclass(frozen=True)
class Child:
    name: str
    process: subprocess.Popen[str]
    log: Path
    log_start: int

    def failure(self, what: str) -> HostError:
        with self.log.open("rb") as log:
            log.seek(self.log_start)
            text = log.read().decode(errors="replace")
        return HostError(f"{self.name} {what}.{memory_limit_advice()} Its log is {self.log}", text)

    def check(self) -> None:
        """Raises with the log if the server has ended."""
        if (status := self.process.poll()) is not None:
            raise self.failure(describe_exit(status))

    def wait_ready(self, answers: Callable[[], bool]) -> None:
        def ready() -> bool:
            self.check()
            return answers()

        if not wait_until(ready, START_SECONDS):
            raise self.failure(f"did not answer within {START_SECONDS} s")


@contextmanager
def child(
    name: str,
    command: Command,
    log: Path,
    *,
    stop: signal.Signals = signal.SIGTERM,
    if_orphaned: signal.Signals = signal.SIGKILL,
    stdin: str = "",
    **popen: Any,
) -> Iterator[Child]:
    """Runs a server. It gets `stop` when the block ends, or `if_orphaned` if this thread dies."""
    with log.open("ab") as output, tempfile.TemporaryFile() as source:
        source.write(stdin.encode())
        source.seek(0)
        log_start = output.tell()
        process = subprocess.Popen(
            with_parent_death_signal(command, if_orphaned),
            stdin=source,
            stdout=output,
            stderr=output,
            encoding="utf-8",
            # Out of reach of Ctrl-C, so that the parent stops its children in order.
            start_new_session=True,
            **popen,
        )
    try:
        yield Child(name, process, log, log_start)
    finally:
        stop_process(process, stop)


@contextmanager
def reserved_port(port: int = 0) -> Iterator[int]:
    """Holds a loopback port, any free one for 0, so that the kernel gives it to no one else.

    A server can still take it, because this socket allows reuse and never listens.
    """
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((LOOPBACK, port))
        yield holder.getsockname()[1]
