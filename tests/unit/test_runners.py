"""The container runner without an engine. tests/containers has it with one."""

import os
import shutil
from pathlib import Path

import pytest

from pairbench_worker.errors import HostError
from pairbench_worker.runners import ContainerRunner, HostRunner, Step
from pairbench_worker.settings import HostSettings
from tests.support import pairbench, script

SANDBOX = {
    "--network=none",
    "--read-only",
    "--cap-drop=ALL",
    "--security-opt=no-new-privileges",
    "--memory=4096m",
    "--memory-swap=4096m",
    "--pids-limit=128",
    "--pull=never",
}


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """A PATH with no engine, and with a compiler that leaves a mark."""
    folder = script(tmp_path / "bin/cc", f': >"{tmp_path}/compiled on the host"').parent
    (folder / "setpriv").symlink_to(shutil.which("setpriv"))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("PAIRBENCH_LOCK_FILE", str(tmp_path / "lock"))
    return folder


@pytest.mark.parametrize("engine", ["docker", "podman"])
@pytest.mark.parametrize(("uid", "user"), [(0, "65534:65534"), (1000, "1000:1000")])
def test_a_step_is_confined_and_never_root(engine, uid, user, monkeypatch, tmp_path):
    for name in ("geteuid", "getegid"):
        monkeypatch.setattr(os, name, lambda: uid)
    step = Step("A step", ["ninja", "--privileged"], 60, reads=[tmp_path / "a,b"], writes=tmp_path)
    command = ContainerRunner(HostSettings(runner=engine), "the-id").command(step)
    flags, inner = command[: command.index("the-id")], command[command.index("the-id") + 1 :]
    assert flags[:2] == [engine, "run"]
    assert SANDBOX | {f"--user={user}", "--entrypoint=timeout"} <= set(flags)
    assert f"--cpuset-cpus={max(os.sched_getaffinity(0))}" in flags
    assert ("--userns=keep-id" in flags) == (engine == "podman" and uid != 0)
    assert inner == ["--signal=KILL", "90", "ninja", "--privileged"]


def test_mounts_have_the_shared_selinux_label_wherever_the_engine_can_give_one():
    def mounts(engine):
        step = Step("A step", ["true"], 60, reads=[Path("/a,b"), Path("/c:d")], writes=Path("/e"))
        command = ContainerRunner(HostSettings(runner=engine), "the-id").command(step)
        return [flag for flag in command if flag.startswith(("--mount", "--volume"))]

    assert mounts("podman") == [
        '--mount=type=bind,"source=/a,b","target=/a,b",readonly,relabel=shared',
        "--mount=type=bind,source=/c:d,target=/c:d,readonly,relabel=shared",
        "--mount=type=bind,source=/e,target=/e,relabel=shared",
    ]
    assert mounts("docker") == [
        "--volume=/a,b:/a,b:ro,z",
        "--mount=type=bind,source=/c:d,target=/c:d,readonly",
        "--volume=/e:/e:rw,z",
    ]


@pytest.mark.parametrize(
    ("runner", "engine", "message"),
    [
        ("docker", None, "the program docker was not found"),
        ("docker", "echo Cannot connect to the daemon >&2; exit 1", "Cannot connect to the daemon"),
        ("podman", '[ "$1" = version ]', "`podman build --target toolchain"),
        ("podman", '[ "$1" != image ] || echo the-id', "has no package manifest"),
        ("dokcer", None, "PAIRBENCH_RUNNER: Input should be 'host', 'docker' or 'podman'"),
    ],
)
def test_a_runner_that_cannot_work_is_an_error_and_the_host_is_not_used(
    runner, engine, message, tools
):
    if engine:
        script(tools / runner, engine)
    done = pairbench("bench", "--scheme", "rw13", env=os.environ | {"PAIRBENCH_RUNNER": runner})
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tools.parent / "compiled on the host").exists()


def test_nothing_runs_beside_an_orphan_that_cannot_be_removed(tools):
    script(tools / "docker", 'case $1 in ps) echo orphan;; rm) echo "stuck: $*"; exit 1;; esac')
    runner = ContainerRunner(HostSettings(runner="docker"), "the-id")
    with pytest.raises(HostError, match="stuck: rm --force orphan"):
        runner.run(Step("A step", ["true"], 60), 0)


def test_no_variable_turns_off_openssls_instructions_behind_the_testbeds_back(monkeypatch):
    monkeypatch.setenv("OPENSSL_ia32cap", "0")
    names = HostRunner().run(Step("It", ["env"], 60), lock=2)
    assert "LC_ALL=C" in names and "OPENSSL_ia32cap" not in names
