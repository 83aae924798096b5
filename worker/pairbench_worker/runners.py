"""Where builds and programs run: on this host, or in containers of the toolchain image."""

import csv
import io
import os
import shlex
import shutil
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from pairbench_worker.cores import measuring_cpu
from pairbench_worker.errors import ExitError, HostError, KilledError
from pairbench_worker.processes import FROM_OUTSIDE, Command, describe_exit, run
from pairbench_worker.settings import HostSettings

NOBODY = 65534
MAX_PROCESSES = 128
ENGINE_SECONDS = 120
# A container ends itself this long after its step's limit, in case no one is left to end it.
ORPHAN_SECONDS = 30


@dataclass(frozen=True)
class Step:
    """A command, the paths that it needs, and its name in a failure."""

    what: str
    command: Command
    seconds: int
    stdin: str = ""
    reads: Sequence[Path] = ()
    writes: Path | None = None


class Runner(Protocol):
    @property
    def compiler(self) -> list[str]:
        """The C compiler's command."""

    def run(self, step: Step, lock: int) -> str:
        """Runs the step and returns its output. The caller holds the host's lock, as `lock`."""


def open_runner(settings: HostSettings) -> Runner:
    return HostRunner() if settings.runner == "host" else ContainerRunner.open(settings)


class HostRunner:
    @property
    def compiler(self) -> list[str]:
        return shlex.split(os.environ.get("CC") or "cc")

    def run(self, step: Step, lock: int) -> str:
        # The user's environment, without what would change the code behind the testbed's back.
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.endswith("FLAGS")
            and name not in ("OPENSSL_ia32cap", "OPENSSL_armcap")
            and (not name.startswith("CMAKE_") or name == "CMAKE_PREFIX_PATH")
        }
        return run(
            step.what,
            step.command,
            seconds=step.seconds,
            stdin=step.stdin,
            # A build must live to stop its compilers.
            stop=signal.SIGTERM if step.writes else signal.SIGKILL,
            keep=[lock],
            env=env | {"CC": os.environ.get("CC") or "cc", "LC_ALL": "C"},
        )


@dataclass(frozen=True)
class ContainerRunner:
    """Each step gets a new container. The lock is not passed on: an engine's helpers can stay."""

    settings: HostSettings
    # The id, so that moving the tag cannot change the image under an open testbed.
    image: str

    @staticmethod
    def open(settings: HostSettings) -> "ContainerRunner":
        engine, name = settings.runner, settings.toolchain_image
        if shutil.which(engine) is None:
            raise HostError(
                f"PAIRBENCH_RUNNER is {engine}, and the program {engine} was not found. "
                "Install it, or set PAIRBENCH_RUNNER=host to measure without containers."
            )
        _run_engine(engine, f"`{engine} version`", "version")
        try:
            image = _run_engine(engine, engine, "image", "inspect", "--format={{.Id}}", "--", name)
        except ExitError as error:
            raise HostError(
                f"{engine} has no image {name}. Build it in pairbench's checkout with "
                f"`{engine} build --target toolchain --tag {name} .`, "
                "or name another with PAIRBENCH_TOOLCHAIN_IMAGE.",
                error.log,
            ) from None
        return ContainerRunner(settings, image.strip())

    @property
    def compiler(self) -> list[str]:
        return ["cc"]

    @property
    def _label(self) -> str:
        return f"pairbench.lock={self.settings.lock_file}"

    def run(self, step: Step, lock: int) -> str:
        self._remove_containers()
        if step.writes and os.geteuid() == 0:
            os.chown(step.writes, NOBODY, NOBODY)
        try:
            return run(step.what, self.command(step), seconds=step.seconds, stdin=step.stdin)
        except ExitError as error:
            kind = KilledError if error.status - 128 in FROM_OUTSIDE else type(error)
            message = f"{step.what} {self._describe_exit(error.status)}."
            raise kind(message, error.log, error.status) from None
        finally:
            # Not `run --rm`, whose removal can go on after the lock is released, and which loses
            # the exit status where Docker's client talks to Podman.
            self._remove_containers()

    def command(self, step: Step) -> Command:
        settings, is_root = self.settings, os.geteuid() == 0
        user = f"{NOBODY}:{NOBODY}" if is_root else f"{os.geteuid()}:{os.getegid()}"
        return [
            *(settings.runner, "run", "--interactive", "--pull=never", "--log-driver=none"),
            f"--label={self._label}",
            *("--network=none", "--read-only", "--tmpfs=/tmp:mode=1777"),
            *("--cap-drop=ALL", "--security-opt=no-new-privileges", f"--user={user}"),
            # Else rootless Podman makes that user someone who cannot write to the cache.
            *(["--userns=keep-id"] if settings.runner == "podman" and not is_root else []),
            f"--cpuset-cpus={measuring_cpu()}",
            f"--memory={settings.container_memory_mib}m",
            f"--memory-swap={settings.container_memory_mib}m",
            f"--pids-limit={MAX_PROCESSES}",
            *(_mount_flag(settings.runner, path, "ro") for path in step.reads),
            *([_mount_flag(settings.runner, step.writes, "rw")] if step.writes else []),
            *("--env=LC_ALL=C", "--entrypoint=timeout", self.image),
            *("--signal=KILL", str(step.seconds + ORPHAN_SECONDS), *step.command),
        ]

    def _remove_containers(self) -> None:
        """Removes the containers with the lock's label. Under the lock, any is left over."""
        engine, what = self.settings.runner, "Clearing containers"
        if left := _run_engine(
            engine, what, "ps", "--all", "--quiet", f"--filter=label={self._label}"
        ):
            _run_engine(engine, what, "rm", "--force", *left.split())

    def _describe_exit(self, status: int) -> str:
        if status == 125:
            return f"could not be started by {self.settings.runner}"
        if status == 128 + signal.SIGKILL:
            limit = f"PAIRBENCH_CONTAINER_MEMORY_MIB={self.settings.container_memory_mib}"
            return f"was killed, most likely for needing more memory than {limit}"
        return describe_exit(128 - status if status - 128 in signal.valid_signals() else status)


def _run_engine(engine: str, what: str, *arguments: str) -> str:
    return run(what, [engine, *arguments], seconds=ENGINE_SECONDS)


def _mount_flag(engine: str, path: Path, access: Literal["ro", "rw"]) -> str:
    """Returns the flag that mounts a path as itself, with the shared SELinux label.

    Builds record their paths. Docker labels only a `--volume`, whose path can have no colon.
    `--mount` is read as CSV, so there any name is safe.
    """
    if engine == "docker" and ":" not in str(path):
        return f"--volume={path}:{path}:{access},z"
    fields = ["type=bind", f"source={path}", f"target={path}"]
    fields += ["readonly"] if access == "ro" else []
    fields += ["relabel=shared"] if engine == "podman" else []
    line = io.StringIO()
    csv.writer(line).writerow(fields)
    return f"--mount={line.getvalue().rstrip()}"
