"""Jobs while PostgreSQL is frozen or out of space, or memory is short."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import pytest
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from pairbench.model.workers import DATABASE_FROZEN, DATABASE_FULL
from pairbench.store import open_database, pieces, watchdog
from pairbench.store.migration import migrate
from pairbench_cli.children import child
from pairbench_cli.services import SupervisedPostgres, private_postgres
from pairbench_worker.errors import HostError
from tests.service.disks import small_disk
from tests.service.rig import SMALL, open_rig
from tests.service.steps import OVER, call, claim, job, problem, record, submit
from tests.support import PAIRBENCH, descendants, eventually

# A heartbeat usually fits in its old page. With this, each needs new room.
NEEDS_ROOM = """
CREATE TABLE ballast (bytes text);
ALTER TABLE ballast ALTER bytes SET STORAGE EXTERNAL;
CREATE FUNCTION grow() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO ballast VALUES (repeat(''x'', 100000)); RETURN NULL; END';
CREATE TRIGGER grow AFTER INSERT OR UPDATE ON workers EXECUTE FUNCTION grow();
"""


@contextmanager
def frozen(server):
    pid = server.child.process.pid
    os.kill(pid, signal.SIGSTOP)
    processes = [*descendants(pid), pid]

    def send(number):
        for each in processes:
            with suppress(ProcessLookupError):
                os.kill(each, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


@contextmanager
def job_under_way(settings, url, folder):
    """A rig on that database, its API, a held worker, its job, and `--wait` following that."""
    migrate(url)
    with open_rig(settings.model_copy(update={"database_url": url}), folder) as rig:
        rig.beat()
        _, api = rig.serve()
        job_id = submit(rig.service, **SMALL)
        worker = rig.worker(gated=True, lease=4)
        rig.held(worker, job_id)
        command = [PAIRBENCH, "jobs", job_id, "--wait", f"--server={api.base_url}"]
        with child("The command", command, folder / "wait.log") as waiting:
            eventually(lambda: "running" in waiting.log.read_text())
            yield rig, api, worker, job_id, waiting
            rig.assert_stored_once(job_id)
            assert waiting.process.wait() == 0
            assert rig.pieces()[0].lost_leases == 0


def test_a_frozen_postgres_is_named_and_the_job_goes_on_when_it_thaws(settings, tmp_path):
    with (
        private_postgres(tmp_path / "postgres") as server,
        job_under_way(settings, server.url, tmp_path) as (_, api, worker, job_id, waiting),
        frozen(server),
    ):
        worker.open_gate()
        # More than the API has threads or connections.
        with ThreadPoolExecutor(60) as pool:
            answers = pool.map(api.get, [f"/jobs/{job_id}", "/health"] * 30)
            assert {problem(answer, 503) for answer in answers} == {DATABASE_FROZEN}
        eventually(lambda: DATABASE_FROZEN in waiting.log.read_text())
        eventually(lambda: worker.said("The work waits for the database"))


def test_a_slow_statement_is_not_taken_for_a_frozen_server(service, monkeypatch):
    monkeypatch.setattr(watchdog, "SILENCE_SECONDS", 0)
    with service.sessions() as session:
        assert session.scalar(text("SELECT 1 FROM pg_sleep(0.5)")) == 1


def test_a_full_disk_under_postgres_is_named_though_no_heartbeat_can_be_stored(settings, tmp_path):
    with (
        small_disk(tmp_path, 160) as disk,
        private_postgres(disk.folder) as server,
        job_under_way(settings, server.url, tmp_path) as (rig, api, worker, job_id, waiting),
    ):
        call(rig.service, lambda session: session.execute(text(NEEDS_ROOM)))
        disk.fill()
        eventually(lambda: not api.get("/workers").json()["items"][0]["alive"])
        assert api.get(f"/jobs/{job_id}").json()["obstacle"] == DATABASE_FULL
        worker.open_gate()
        eventually(lambda: worker.said("The work waits for the database"))
        eventually(lambda: DATABASE_FULL in waiting.log.read_text())
        large = SMALL | {"workloads": [{"attributes": n} for n in range(1, 200)]}
        assert problem(api.post("/jobs", json=large), 503) == DATABASE_FULL
        disk.free()
        rig.ended(job_id)
        again = api.post("/jobs", json=SMALL).json()["id"]
        assert rig.ended(again).status == "succeeded"


def test_up_starts_a_postgres_again_that_a_full_disk_has_stopped_and_no_other(tmp_path):
    said = []
    with small_disk(tmp_path, 160) as disk, ExitStack() as stack:
        postgres = SupervisedPostgres(stack, disk.folder, said.append)
        engine = open_database(postgres.server.url)
        stack.callback(engine.dispose)

        def write():
            with engine.begin() as connection:
                connection.execute(text("UPDATE kept SET n = n"))
                connection.execute(text("SELECT pg_switch_wal()"))

        def stopped():
            # PostgreSQL gives up when it cannot make the next file of its write-ahead log.
            with suppress(OperationalError):
                write()
            postgres.check()
            return said

        with engine.begin() as connection:
            connection.execute(text("CREATE TABLE kept AS SELECT 7 AS n"))
        disk.fill()
        eventually(stopped)
        postgres.check()
        assert ["is full" in sentence for sentence in said] == [True]
        disk.free()
        postgres.check()
        with engine.connect() as connection:
            assert connection.scalar(text("SELECT n FROM kept")) == 7

        postgres.server.child.process.terminate()
        engine.dispose()
        with pytest.raises(HostError, match="PostgreSQL exited"):
            eventually(postgres.check)


def test_leases_that_a_living_worker_lost_in_outages_fail_no_cell(service):
    job_id = submit(service)
    for _ in range(pieces.MAX_LOST_LEASES + 1):
        claimed = claim(service, lease=OVER)
        call(service, pieces.expire_leases)
        call(service, pieces.release_piece, claimed)
    assert record(service, claim(service))
    assert job(service, job_id).status == "succeeded"


def test_a_failure_under_a_limit_on_addresses_names_memory(rig):
    # A program reserves addresses for all of the machine's memory.
    limit = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") - (1 << 20)
    job_id = submit(rig.service, **SMALL)
    rig.start(["sh", "-c", f'ulimit -v {limit >> 10}; exec "$0" worker', PAIRBENCH])
    [failure] = rig.ended(job_id).failures
    assert f"memory, which `ulimit -v` limits to {limit >> 20:,} MiB" in failure.message
