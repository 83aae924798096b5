"""The container runner on a real engine, with its limits seen from inside."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from pairbench_worker import runners
from pairbench_worker.errors import HostError
from pairbench_worker.lock import host_lock
from pairbench_worker.relic import DIGEST
from pairbench_worker.runners import MAX_PROCESSES, ContainerRunner, Step
from pairbench_worker.settings import HostSettings
from pairbench_worker.toolchain import MANIFEST
from tests.containers.sweeps import SUBMITTED
from tests.running import SWEEP, up
from tests.support import command_line, eventually, output, pairbench

IMAGE = HostSettings().toolchain_image
# With a child, which a signal to the first process alone would leave.
SLEEPER = ["sh", "-c", "sleep 31415 & sleep 31415"]
SLEEP_IN_A_CONTAINER = f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts deaf to it.
from pairbench_worker.runners import Step, open_runner
from pairbench_worker.settings import HostSettings
open_runner(HostSettings()).run(Step("The step", {SLEEPER}, 600), 0)
"""
FORK_UNTIL_REFUSED = """
import os, time
for children in range(1000):
    try:
        os.fork() or time.sleep(600)
    except BlockingIOError:
        break
print(children)
"""


@pytest.fixture(autouse=True)
def environment(tmp_path, monkeypatch):
    monkeypatch.setenv("PAIRBENCH_LOCK_FILE", str(tmp_path / "lock"))
    monkeypatch.setenv("PAIRBENCH_CACHE_DIR", str(tmp_path / "a cache"))
    yield
    output("podman", "rm", "--all", "--force", "--time=0")


@pytest.fixture
def runner(engine, monkeypatch):
    monkeypatch.setenv("PAIRBENCH_RUNNER", engine)
    return ContainerRunner.open(HostSettings(container_memory_mib=256))


@pytest.fixture
def inside(runner):
    def run(*command, seconds=300, **step):
        with host_lock(runner.settings.lock_file, print) as lock:
            return runner.run(Step("The step", command, seconds, **step), lock)

    return run


def containers(which="--all"):
    return output("podman", "ps", which, "--quiet", "--no-trunc").split()


def nothing_runs():
    return not sleepers() and not containers("--filter=status=running")


def sleepers():
    pids = (path.name for path in Path("/proc").glob("[0-9]*"))
    return [pid for pid in pids if command_line(pid) == "sleep 31415 "]


@contextmanager
def sleeping_parent():
    with subprocess.Popen([sys.executable, "-c", SLEEP_IN_A_CONTAINER]) as parent:
        try:
            eventually(lambda: len(sleepers()) == 2)
            yield parent
        finally:
            parent.kill()


def test_a_step_has_no_privilege_no_network_and_one_cpu(inside):
    lines = (line.partition(":") for line in inside("cat", "/proc/self/status").splitlines())
    status = {name: value.strip() for name, _, value in lines}
    assert set(status["Uid"].split()) == set(status["Gid"].split()) == {"65534"}
    assert int(status["CapBnd"], 16) == int(status["CapEff"], 16) == 0
    assert status["NoNewPrivs"] == "1"
    assert inside("ls", "/sys/class/net").split() == ["lo"]
    assert inside("readlink", "/proc/self/ns/net").strip() != str(
        Path("/proc/self/ns/net").readlink()
    )
    assert inside("taskset", "--cpu-list", f"0-{os.cpu_count()}", "nproc") == "1\n"


def test_a_step_writes_only_where_it_may_whatever_the_folders_are_called(inside, engine, tmp_path):
    # Podman's imitation of Docker's interface refuses commas and quotes.
    odd = ',"b",readonly' if engine == "podman" else ""
    given, made = tmp_path / f"given: a{odd}", tmp_path / f"made: a{odd}"
    for folder in (given, made):
        folder.mkdir()
        folder.chmod(0o777)
    (given / "file").write_text("text")
    inside("cp", given / "file", made, reads=[given], writes=made)
    assert (made / "file").read_text() == "text"
    for path in (given / "new", "/etc/new"):
        with pytest.raises(HostError, match="Read-only file system"):
            inside("touch", path, reads=[given], writes=made)
    with pytest.raises(HostError, match="No such file"):
        inside("cat", given / "file")


def test_memory_and_processes_are_limited(inside):
    assert inside("python3", "-c", "print(len(b'x' * 100_000_000))") == "100000000\n"
    with pytest.raises(HostError, match="more memory than PAIRBENCH_CONTAINER_MEMORY_MIB=256"):
        inside("python3", "-c", "b'x' * 400_000_000")
    assert MAX_PROCESSES - 10 < int(inside("python3", "-c", FORK_UNTIL_REFUSED)) < MAX_PROCESSES


def test_input_exit_statuses_and_signals_come_through(inside):
    assert inside("cat", stdin="é\n" * 100_000) == "é\n" * 100_000
    with pytest.raises(HostError, match=r"exited with status 3\.\nlast words"):
        inside("sh", "-c", "echo last words >&2; exit 3")
    with pytest.raises(HostError, match="Segmentation fault"):
        inside("sh", "-c", "kill -SEGV $$")


def test_nothing_survives_a_time_out_even_if_it_ignores_signals(inside):
    with pytest.raises(HostError, match="did not finish within 5 s"):
        inside("sh", "-c", f"trap '' TERM; {SLEEPER[-1]}", seconds=5)
    assert (containers(), sleepers()) == ([], [])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_nothing_survives_its_parent(runner, stop):
    with sleeping_parent() as parent:
        parent.send_signal(stop)
        parent.wait()
    eventually(nothing_runs, 120)


def orphan(runner, seconds):
    """A step's container, with no one waiting for it."""
    engine, verb, *rest = runner.command(Step("The step", SLEEPER, seconds))
    return output(engine, verb, "--detach", *rest).strip()


def test_its_own_orphans_are_cleared_before_a_step_and_no_others(runner, inside, tmp_path):
    other = ContainerRunner.open(HostSettings(lock_file=tmp_path / "lock of another"))
    own, foreign = orphan(runner, 600), orphan(other, 600)
    assert set(containers()) == {own, foreign}
    inside("true")
    assert containers() == [foreign]


def test_an_orphan_ends_itself(runner, monkeypatch):
    monkeypatch.setattr(runners, "ORPHAN_SECONDS", 1)
    orphan(runner, 1)
    eventually(nothing_runs, 120)


def test_a_missing_image_is_an_error(runner, monkeypatch):
    monkeypatch.setenv("PAIRBENCH_TOOLCHAIN_IMAGE", "localhost/absent")
    done = pairbench("bench", "--scheme", "rw13")
    assert (done.returncode, done.stdout) == (1, "")
    assert "has no image localhost/absent" in done.stderr


def test_a_job_and_bench_measure_on_the_testbed_of_the_host_runner_in_the_image(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PAIRBENCH_RUNNER", "podman")
    # The host's compiler has no part in it.
    monkeypatch.setenv("CC", "false")
    with up(tmp_path / "data", "--no-starter", umask=0o077) as running:
        assert "decrypt" in {item["operation"] for item in running.finish(running.submit())}
        own = running.api.post("/jobs", json=SUBMITTED).raise_for_status().json()
        assert {item["scheme"] for item in running.finish(own["id"])} == {*own["sweep"]["schemes"]}
        [worker] = running.get("/workers")["items"]
    testbed = worker["testbed"]
    in_image = "podman", "run", "--rm", "--interactive", "--network=none"
    manifest = output(*in_image, IMAGE, "cat", MANIFEST, input="")
    assert "libgmp-dev=" in manifest
    assert testbed["package_manifest"] == hashlib.sha256(manifest.encode()).hexdigest()
    assert testbed["relic_digest"] == DIGEST

    bench, sweep = ("bench", "-", "--json"), json.dumps(SWEEP)
    outside = json.loads(pairbench(*bench, input=sweep).stdout)
    within = json.loads(output(*in_image, "localhost/pairbench", *bench, input=sweep))
    assert outside["testbed"]["id"] == within["testbed"]["id"] == testbed["id"]
    assert len(outside["measurements"]) == len(within["measurements"]) > 0
    assert not containers()
