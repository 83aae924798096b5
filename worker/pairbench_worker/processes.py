"""Child processes that cannot outlive their parent, and the locks that they share with it."""

import fcntl
import resource
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from pairbench_worker.errors import ExitError, HostError, KilledError

Command = Sequence[str | Path]

# No fault of a program's own raises one of these.
FROM_OUTSIDE = {signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM}


def find_program(name: str | Path) -> str:
    found = shutil.which(name)
    if found is None:
        raise HostError(
            f"The program {name} was not found. Install it; in a checkout, `make setup` does."
        )
    return found


def with_parent_death_signal(command: Command, stop: signal.Signals) -> list[str]:
    """Wraps the command so that the kernel sends it `stop` when the calling thread ends."""
    program, *arguments = command
    prefix = [find_program("setpriv"), "--pdeathsig", stop.name, "--"]
    return [*prefix, find_program(program), *map(str, arguments)]


def stop_process(
    process: subprocess.Popen[str], stop: signal.Signals, grace_seconds: float = 5
) -> None:
    """Sends `stop`, and kills the process if it has not ended after `grace_seconds`."""
    process.send_signal(stop)
    try:
        process.wait(grace_seconds)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def describe_exit(status: int) -> str:
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def memory_limit_advice() -> str:
    """Returns a sentence to add to a failure under `ulimit -v`, which programs seldom mention."""
    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit == resource.RLIM_INFINITY:
        return ""
    return (
        f" It may have run out of memory, which `ulimit -v` limits to {limit >> 20:,} MiB here. "
        "Lift that limit."
    )


def run(
    what: str,
    command: Command,
    *,
    seconds: float,
    stdin: str = "",
    stop: signal.Signals = signal.SIGTERM,
    keep: Sequence[int] = (),
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> str:
    """Runs a command to its end and returns its output. `what` is its name in a failure.

    It inherits the descriptors `keep`, so a lock on one lasts until its last descendant is gone.
    """
    with subprocess.Popen(
        with_parent_death_signal(command, stop),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        pass_fds=keep,
        cwd=cwd,
        env=env,
        # Ctrl-C is for the parent: it must not look as if the child had crashed.
        process_group=0,
    ) as process:
        try:
            output, errors = process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired as expired:
            log = (expired.stderr or expired.stdout or b"").decode(errors="replace")
            raise HostError(f"{what} did not finish within {seconds:g} s.", log) from None
        finally:
            stop_process(process, stop)
    if status := process.returncode:
        kind = KilledError if -status in FROM_OUTSIDE else ExitError
        raise kind(
            f"{what} {describe_exit(status)}.{memory_limit_advice()}", output + errors, status
        )
    return output


def try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
