"""The host's lock: one build or measurement at a time, among all users."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pairbench_worker.errors import ObstacleError
from pairbench_worker.processes import try_lock

Report = Callable[[str], None]


@contextmanager
def host_lock(file: Path, report: Report) -> Iterator[int]:
    """Waits for the lock and yields its descriptor, for children to inherit."""
    try:
        # Created apart: in /tmp, Linux refuses O_CREAT on another user's file.
        with suppress(FileExistsError):
            file.touch(exist_ok=False)
            file.chmod(0o444)
        descriptor = os.open(file, os.O_RDONLY | os.O_NOFOLLOW)
    except OSError as error:
        raise ObstacleError(
            f"Cannot open the host's lock {file}: {error.strerror}. "
            "Set PAIRBENCH_LOCK_FILE to a file that every user who measures here can read."
        ) from None
    with exclusive(descriptor, report):
        yield descriptor


@contextmanager
def exclusive(descriptor: int, report: Report) -> Iterator[None]:
    """Waits for the lock on an open file or folder, and closes it afterwards."""
    try:
        if not try_lock(descriptor):
            report("Waiting for another build or measurement on this host")
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
