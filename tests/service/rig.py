"""The service's parts as real processes, with a gate that holds a worker in the middle of a job."""

import fcntl
import os
import shutil
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import IO

import httpx
from sqlalchemy import func, select

from pairbench.model import EFFORTS
from pairbench.services.connections import connect
from pairbench.store.models.jobs import PieceRow
from pairbench.store.models.results import MeasurementRow, RoundRow
from pairbench.store.rounds import ROUND_COUNT
from pairbench_cli.children import Child, child, reserved_port
from pairbench_worker.measuring import Measurer
from tests.service import hasty_worker
from tests.service.steps import job
from tests.support import PAIRBENCH, alive, api_client, command_line, descendants, eventually

SMALL = {
    "schemes": "rw13",
    "variants": "OE",
    "curves": "bn254",
    "arithmetic": "reference",
    "workloads": {"attributes": 1},
    "effort": "quick",
}
ROUNDS = EFFORTS["quick"].rounds

# A worker starts every program through setpriv. From the second round on, this one gives the real
# native program its request only when the gate is open.
_GATE = """#!/bin/bash
if [[ $4 == */bin/rw13 ]] && ! mkdir "{gate}.passed" 2>/dev/null; then
  exec {setpriv} "$@" < <(exec {setpriv} --pdeathsig KILL flock --shared --no-fork "{gate}" cat)
fi
exec {setpriv} "$@"
"""


@cache
def _build():
    """Beforehand, so that no worker's gate or short lease meets a build."""
    measurer = Measurer.open()
    measurer.builds.build(measurer.catalog.curve("bn254"), ["rw13", "ac17-lu"])


@dataclass
class RunningWorker:
    child: Child
    gate: IO[str]

    def open_gate(self):
        fcntl.flock(self.gate, fcntl.LOCK_UN)

    def programs(self):
        found = descendants(self.child.process.pid)
        return {pid for pid in found if command_line(pid).partition(" ")[0].endswith("/bin/rw13")}

    def said(self, words):
        return words in self.child.log.read_text()


class Rig:
    def __init__(self, settings, folder, stack):
        self.settings, self.folder, self.stack = settings, folder, stack
        self.service = stack.enter_context(connect(settings))
        self.children, self.seen = [], set()

    def start(self, command, **variables):
        given = {
            "PAIRBENCH_DATABASE_URL": self.settings.database_url,
            "PAIRBENCH_REDIS_URL": self.settings.redis_url,
            "PAIRBENCH_TOKEN": "the-token",
        }
        log, env = self.folder / f"part-{len(self.children)}.log", os.environ | given | variables
        self.children.append(self.stack.enter_context(child("A part", command, log, env=env)))
        return self.children[-1]

    def beat(self):
        return self.start([PAIRBENCH, "beat"])

    def worker(self, *, gated=False, lease=20, another_cpu=False, **variables):
        """As if on a host of its own, unless it is given another's PAIRBENCH_LOCK_FILE."""
        _build()
        host = self.folder / f"host-{len(self.children)}"
        host.mkdir()
        gate = self.stack.enter_context((host / "gate").open("w"))
        own = {"PAIRBENCH_LOCK_FILE": str(host / "lock"), "PAIRBENCH_LEASE_SECONDS": str(lease)}
        if gated:
            fcntl.flock(gate, fcntl.LOCK_EX)
            (host / "setpriv").write_text(
                _GATE.format(gate=gate.name, setpriv=shutil.which("setpriv"))
            )
            (host / "setpriv").chmod(0o755)
            own["PATH"] = f"{host}:{os.environ['PATH']}"
        command = [*hasty_worker.COMMAND, *([hasty_worker.ANOTHER_CPU] if another_cpu else [])]
        worker = RunningWorker(self.start(command, **own | variables), gate)
        self.stack.callback(worker.open_gate)
        return worker

    def serve(self):
        """The API's process, and a client of it."""
        port = self.stack.enter_context(reserved_port())
        server = self.start([PAIRBENCH, "serve", f"--port={port}"])
        client = api_client(port, "the-token")

        def answers():
            with suppress(httpx.TransportError):
                return client.get("/health").is_success

        self.stack.enter_context(client)
        server.wait_ready(answers)
        return server, client

    def held(self, worker, job_id):
        """Waits until the job is part done and the worker is at its gate. Gives the program."""
        eventually(lambda: worker.child.check() or job(self.service, job_id).progress.fraction > 0)
        eventually(worker.programs)
        self.seen |= descendants(worker.child.process.pid)
        now = job(self.service, job_id)
        assert (now.status, self.rounds(job_id)) == ("running", {})
        (program,) = worker.programs()
        return program

    def ended(self, job_id):
        eventually(lambda: job(self.service, job_id).finished_at)
        return job(self.service, job_id)

    def rows(self, query):
        with self.service.sessions() as session:
            return session.execute(query).all()

    def pieces(self):
        columns = PieceRow.status, PieceRow.attempt, PieceRow.lost_leases
        return self.rows(select(*columns).order_by(PieceRow.id))

    def rounds(self, job_id):
        """How many the job has stored, by cell and operation."""
        key = MeasurementRow.cell, MeasurementRow.operation
        query = select(*key, func.sum(ROUND_COUNT)).join(RoundRow).where(RoundRow.job_id == job_id)
        return {(cell, name): count for cell, name, count in self.rows(query.group_by(*key))}

    def assert_stored_once(self, job_id, cells=1):
        ended, rounds = self.ended(job_id), self.rounds(job_id)
        assert (ended.status, ended.progress.succeeded, ended.failures) == ("succeeded", cells, [])
        assert set(rounds.values()) == {ROUNDS}
        assert [name for _, name in rounds].count("decrypt") == cells


@contextmanager
def open_rig(settings, folder):
    """Stops its parts afterwards, and checks that nothing of theirs is left."""
    with ExitStack() as stack:
        rig = Rig(settings, folder, stack)
        yield rig
        for part in rig.children:
            if part.process.poll() is None:
                rig.seen |= descendants(part.process.pid)
    eventually(lambda: not alive(rig.seen))
