"""A private PostgreSQL and a private Redis, on loopback and behind passwords."""

import os
import pwd
import re
import secrets
import shutil
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from pairbench_cli.children import LOOPBACK, Child, child, reserved_port, wait_until
from pairbench_worker.errors import HostError
from pairbench_worker.lock import Report
from pairbench_worker.processes import Command, run, try_lock
from pairbench_worker.space import is_full, tells_of_full_disk

DEBIAN_POSTGRES = Path("/usr/lib/postgresql")


@dataclass(frozen=True)
class PrivateServer:
    url: str
    child: Child


def read_or_create_secret(file: Path, prefix: str = "") -> str:
    """Returns the secret in a file that only its owner can read, creating it on first use."""
    file.touch(mode=0o600)
    file.chmod(0o600)
    if not file.read_text().strip():
        file.write_text(f"{prefix}{secrets.token_hex(24)}\n")
    return file.read_text().strip()


class SupervisedPostgres:
    """A private PostgreSQL that is started again, on the same port, if a full disk stops it."""

    def __init__(self, stack: ExitStack, folder: Path, report: Report) -> None:
        self._folder, self._report = folder, report
        self._port = stack.enter_context(reserved_port())
        self._running = stack.enter_context(ExitStack())
        self.server = self._running.enter_context(private_postgres(folder, self._port))
        self._waits_for_space = False

    def check(self) -> None:
        """Restarts the server once a full disk has space. Raises if anything else ended it."""
        try:
            if not self._waits_for_space:
                self.server.child.check()
            elif not is_full(self._folder / "postgres"):
                self._running.close()
                restart = private_postgres(self._folder, self._port)
                self.server, self._waits_for_space = self._running.enter_context(restart), False
                self._report("PostgreSQL is running again.")
        except HostError as error:
            if not (is_full(self._folder / "postgres") or tells_of_full_disk(error.log)):
                raise
            if not self._waits_for_space:
                self._waits_for_space = True
                self._report(
                    f"PostgreSQL has stopped, because the disk of {self._folder} is full. "
                    "Free some space there, and it starts again."
                )


@contextmanager
def private_redis(folder: Path, port: int = 0) -> Iterator[PrivateServer]:
    """Runs Redis, with its log in `folder`. It saves nothing, as PostgreSQL holds the truth."""
    folder = folder.absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    password = read_or_create_secret(folder / "redis.password")
    with reserved_port(port) as port:
        # On standard input, because every user can read a process's arguments.
        config = f'bind {LOOPBACK}\nport {port}\nrequirepass {password}\nsave ""\n'
        log = folder / "redis.log"
        with child("Redis", ["redis-server", "-"], log, stdin=config, cwd=folder) as server:
            url = f"redis://:{password}@{LOOPBACK}:{port}/0"
            server.wait_ready(lambda: _redis_answers(url))
            yield PrivateServer(url, server)


@contextmanager
def private_postgres(folder: Path, port: int = 0) -> Iterator[PrivateServer]:
    """Runs PostgreSQL, with its data, password and log in `folder`. The URL is for SQLAlchemy."""
    folder = folder.absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    cluster, log = folder / "postgres", folder / "postgres.log"
    password = read_or_create_secret(folder / "postgres.password")
    programs = _postgres_programs(cluster)
    if not cluster.exists():
        _create_cluster(programs, cluster, password, log)
    with reserved_port(port) as port:
        options = ["-h", LOOPBACK, "-p", str(port), "-c", "unix_socket_directories="]
        with _run_as_cluster_owner(cluster, [programs / "postgres", *options], log) as server:
            address = f"pairbench:{password}@{LOOPBACK}:{port}/postgres"
            server.wait_ready(lambda: _postgres_answers(f"postgresql://{address}"))
            yield PrivateServer(f"postgresql+psycopg://{address}", server)


def _postgres_programs(cluster: Path) -> Path:
    """Finds the programs of the version that wrote the cluster, or for a new one the first."""
    installed = _installed_postgres()
    version_file = cluster / "PG_VERSION"
    if not version_file.exists():
        if not installed:
            raise HostError("PostgreSQL was not found. Install it, or put its initdb on PATH.")
        return next(iter(installed.values()))
    version = version_file.read_text().strip()
    if version not in installed:
        found = ", ".join(f"{other} in {folder}" for other, folder in installed.items())
        raise HostError(
            f"PostgreSQL {version} wrote {cluster}, and no other major version can open it. "
            f"This machine has {found or 'none'}. The data is untouched. Install PostgreSQL "
            f"{version}, from your system's packages or with `micromamba create -p DIR -c "
            f"conda-forge postgresql={version}`, add its bin folder to PATH, and start again. "
            "`pairbench export` and `pairbench import` can then move the data to a new --data-dir "
            "under another version."
        )
    return installed[version]


def _installed_postgres() -> dict[str, Path]:
    """Finds each major version's programs: Debian's, the newest first, and then those on PATH."""
    debian = sorted(DEBIAN_POSTGRES.glob("[0-9]*/bin"), key=lambda path: -float(path.parent.name))
    installed: dict[str, Path] = {}
    for folder in [*map(str, debian), *os.get_exec_path()]:
        if initdb := shutil.which("initdb", path=folder):
            programs = Path(initdb).resolve().parent
            # A system's upgrade can leave programs whose libraries are gone.
            with suppress(HostError):
                output = run("PostgreSQL", [programs / "postgres", "--version"], seconds=60)
                if version := re.search(r"\(PostgreSQL\) (\d+)", output):
                    installed.setdefault(version[1], programs)
    return installed


def _create_cluster(programs: Path, cluster: Path, password: str, log: Path) -> None:
    draft = cluster.with_suffix(".new")
    if draft.exists():
        with _lock_cluster(draft):
            shutil.rmtree(draft)
    draft.mkdir(mode=0o700)
    # A file in memory: initdb opens it by name, and may be another user.
    with os.fdopen(os.memfd_create("password"), "w") as secret:
        print(password, file=secret, flush=True)
        options = ["--username=pairbench", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        options.append(f"--pwfile=/proc/self/fd/{secret.fileno()}")
        with _run_as_cluster_owner(
            draft, [programs / "initdb", *options], log, secret.fileno()
        ) as initdb:
            if initdb.process.wait() != 0:
                raise initdb.failure("could not create its database")
    draft.rename(cluster)


@contextmanager
def _run_as_cluster_owner(
    cluster: Path, command: Command, log: Path, *pass_fds: int
) -> Iterator[Child]:
    """Runs one of PostgreSQL's programs as the owner of a cluster.

    PostgreSQL refuses to run as root, and another user may be unable to reach the folder. So it
    inherits the folder already open, as /proc/self/fd/N. That needs no right on the folders
    above, no capability and no namespace.
    """
    identity = _unprivileged_owner(cluster) if os.geteuid() == 0 else {}
    with _lock_cluster(cluster) as descriptor:
        # With the lock ours this file is stale, though its process id may be in use again.
        (cluster / "postmaster.pid").unlink(missing_ok=True)
        with child(
            "PostgreSQL",
            [*command, "-D", f"/proc/self/fd/{descriptor}"],
            log,
            # Its fast shutdown, which does not wait for clients.
            stop=signal.SIGINT,
            if_orphaned=signal.SIGINT,
            pass_fds=[descriptor, *pass_fds],
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
            **identity,
        ) as server:
            yield server


def _unprivileged_owner(cluster: Path) -> dict[str, Any]:
    """Returns Popen's arguments for running as the cluster's owner.

    A new or copied cluster belongs to root, so it is first given to an unprivileged user.
    """
    if cluster.stat().st_uid == 0:
        accounts = {account.pw_name: account for account in pwd.getpwall()}
        account = accounts.get("postgres") or accounts["nobody"]
        for path in [*cluster.rglob("*"), cluster]:
            os.lchown(path, account.pw_uid, account.pw_gid)
    owner = cluster.stat()
    return {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}


@contextmanager
def _lock_cluster(cluster: Path) -> Iterator[int]:
    """Opens and locks a cluster's folder, and yields the descriptor.

    Every process of a server inherits the lock, so this waits for a server that is still shutting
    down after its parent was killed.
    """
    with ExitStack() as stack:
        descriptor = os.open(cluster, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        if not wait_until(lambda: try_lock(descriptor), 30):
            raise HostError(f"Another PostgreSQL is using {cluster}. Stop it first.")
        yield descriptor


def _postgres_answers(url: str) -> bool:
    try:
        psycopg.connect(url, connect_timeout=5).close()
    except psycopg.OperationalError:
        return False
    return True


def _redis_answers(url: str) -> bool:
    try:
        with redis.Redis.from_url(url, retry=Retry(NoBackoff(), 0)) as client:
            return bool(client.ping())
    except redis.ConnectionError:
        return False
