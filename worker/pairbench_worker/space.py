"""Keeps the build cache within its size and its disk, by removing the least recently used entries.

An entry is a build, a source snapshot or a generated C file. A process that uses one holds a
shared lock on it, which ends with the process.
"""

import errno
import fcntl
import os
import shutil
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from pairbench_worker import checksums
from pairbench_worker.errors import ExitError, HostError, ObstacleError
from pairbench_worker.lock import Report, exclusive
from pairbench_worker.processes import try_lock

MIB = 1 << 20
# No build starts with less. CMake takes a write that failed for a feature that is missing.
MIN_FREE_BYTES = 16 * MIB

_ENTRIES = ("programs/*", "relic/*", "native-source/*", "relic-source/*", "generated/*/*")
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT)


def is_full(folder: Path) -> bool:
    """Whether the disk that holds the folder has too little room to work in."""
    return shutil.disk_usage(folder).free < MIN_FREE_BYTES


def tells_of_full_disk(log: str) -> bool:
    return any(os.strerror(number) in log for number in _NO_SPACE)


class CacheSpace:
    """The entries that it has used stay in the cache for as long as this object lives."""

    def __init__(self, folder: Path, max_bytes: int, report: Report) -> None:
        self.folder, self.max_bytes, self.report = folder, max_bytes, report
        self._in_use: dict[Path, int] = {}
        weakref.finalize(self, _close_all, self._in_use)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Locks the cache for the other methods, and makes a full disk an `ObstacleError`.

        The host's lock does not suffice: two that name different locks may share a cache.
        """
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with exclusive(os.open(self.folder, os.O_RDONLY), self.report):
                yield
        except OSError as error:
            # shutil.Error has no number, only the text of each failure.
            if tells_of_full_disk(str(error)):
                raise self._full_disk(str(error)) from None
            advice = "PAIRBENCH_CACHE_DIR names another folder for it."
            raise ObstacleError(f"Cannot fill the build cache: {error}. {advice}") from None
        except HostError as error:
            if self.ran_out(error):
                raise self._full_disk(error.log) from None
            raise

    def ran_out(self, error: HostError) -> bool:
        """Whether a step failed for want of room."""
        failed_when_full = isinstance(error, ExitError) and is_full(self.folder)
        return failed_when_full or tells_of_full_disk(error.log)

    def use(self, entry: Path) -> Path:
        """Marks an entry as in use, and as the most recently used."""
        descriptor = os.open(entry, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        if entry in self._in_use:
            os.close(self._in_use[entry])
        self._in_use[entry] = descriptor
        now = time.time_ns()
        # A new time of change on a C file would have Ninja compile it again.
        os.utime(entry, ns=(now, now if entry.is_dir() else entry.stat().st_mtime_ns))
        return entry

    def prune(self) -> None:
        """Removes unused entries, oldest first, until the cache fits its size and its disk."""
        found = (path for pattern in _ENTRIES for path in self.folder.glob(pattern))
        entries = sorted((path for path in found if not path.is_symlink()), key=_last_used)
        sizes = {entry: size_of(entry) for entry in entries}
        excess = sum(sizes.values()) - self.max_bytes
        for entry in entries:
            if excess <= 0 and not is_full(self.folder):
                return
            if _remove_if_unused(entry):
                excess -= sizes[entry]

    def make_room(self) -> None:
        """Raises `ObstacleError` if even pruning leaves no room for a build."""
        if is_full(self.folder):
            self.prune()
        if is_full(self.folder):
            raise self._full_disk()

    def _full_disk(self, log: str = "") -> ObstacleError:
        return ObstacleError(
            f"The disk is full under the build cache, {self.folder}, or the temporary folder. "
            "Free some space, or name another folder with PAIRBENCH_CACHE_DIR.",
            log,
        )


def size_of(entry: Path) -> int:
    """The bytes that it takes on the disk. A build is walked again only after it has changed."""
    try:
        record = (entry / checksums.RECORD).stat()
    except OSError:
        return _walked_size(entry)
    return _size_of_build(entry, record.st_ctime_ns)


@lru_cache(maxsize=4096)
def _size_of_build(folder: Path, _recorded_ns: int) -> int:
    return _walked_size(folder)


def _walked_size(entry: Path) -> int:
    # Through scandir, which is several times as fast as Path.rglob.
    blocks, folders = entry.lstat().st_blocks, [str(entry)] if entry.is_dir() else []
    while folders:
        with suppress(FileNotFoundError, PermissionError), os.scandir(folders.pop()) as children:
            for child in children:
                blocks += child.stat(follow_symlinks=False).st_blocks
                if child.is_dir(follow_symlinks=False):
                    folders.append(child.path)
    return 512 * blocks


def _last_used(entry: Path) -> int:
    # Not a folder's time of access, which taking its size would renew.
    return entry.stat().st_mtime_ns if entry.is_dir() else entry.stat().st_atime_ns


def _remove_if_unused(entry: Path) -> bool:
    with suppress(OSError):
        descriptor = os.open(entry, os.O_RDONLY)
        try:
            if try_lock(descriptor):
                (shutil.rmtree if entry.is_dir() else os.unlink)(entry)
                return True
        finally:
            os.close(descriptor)
    return False


def _close_all(descriptors: dict[Path, int]) -> None:
    for descriptor in descriptors.values():
        os.close(descriptor)
