"""A small disk that a test can really fill."""

import errno
import os
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

_MOUNT = 'mount -t tmpfs -o "size=$1m" tmpfs "$2" && echo mounted && read -r _'


@dataclass(frozen=True)
class Disk:
    folder: Path

    def fill(self):
        with (
            (self.folder / "filler").open("ab", buffering=0) as filler,
            pytest.raises(OSError, match=os.strerror(errno.ENOSPC)),
        ):
            while True:
                filler.write(bytes(1 << 20))

    def free(self):
        (self.folder / "filler").unlink()


@contextmanager
def small_disk(tmp_path, mib):
    """A tmpfs in a mount namespace of its own, which goes with the test however that ends."""
    (folder := tmp_path / "disk").mkdir()
    rights = [] if os.geteuid() == 0 else ["--map-root-user"]
    command = ["unshare", "--mount", *rights, "sh", "-c", _MOUNT, "-", str(mib), folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not make a mount namespace")
        yield Disk(Path(f"/proc/{holder.pid}/root{folder}"))
