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


def tethered(command: Command, stop: signal.Signals) -> list[str]:
    """The command, changed so that the kernel sends it `stop` when the calling thread ends."""
    program, *arguments = command
    tether = [find_program("setpriv"), "--pdeathsig", stop.name, "--"]
    return [*tether, find_program(program), *map(str, arguments)]


def end(process: subprocess.Popen[str], stop: signal.Signals, patience: float = 5) -> None:
    process.send_signal(stop)
    try:
        process.wait(patience)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def describe_exit(status: int) -> str:
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def memory_limit_advice() -> str:
    """A sentence to add to a failure under `ulimit -v`, which programs seldom blame themselves."""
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
    """Run a command to its end and return its output. `what` is its name in a failure.

    It inherits the descriptors `keep`, so a lock on one lasts until its last descendant is gone.
    """
    with subprocess.Popen(
        tethered(command, stop),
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
            end(process, stop)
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
