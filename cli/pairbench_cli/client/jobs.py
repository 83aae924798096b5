"""`pairbench submit` and `pairbench jobs`."""

import json
import math
import string
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Annotated, Any
from urllib.parse import quote

from typer import Argument, Option

from pairbench.common import InputError
from pairbench.common.numbers import format_count
from pairbench.model.workers import DATABASE_OBSTACLES
from pairbench_cli.client.server import Server, path_segment
from pairbench_cli.commands import CommandError, ExitStatus
from pairbench_cli.sweep_flags import SweepFlags
from pairbench_cli.terminal import printable, say

POLL_SECONDS = 0.5
OUTAGE_SECONDS = 120

Job = dict[str, Any]


@dataclass(frozen=True)
class JobFlags:
    wait: Annotated[bool, Option("--wait", help="Until it ends. Exit 1 unless it succeeds.")] = (
        False
    )
    timeout: Annotated[
        float | None, Option(min=0, metavar="SECONDS", help="Wait, but no longer than this.")
    ] = None
    skip_measured: Annotated[
        bool, Option("--skip-measured", help="Leave out cells that already have the effort.")
    ] = False
    testbed: Annotated[
        str, Option(metavar="ID", help="Measure on this testbed, and not on the default.")
    ] = ""
    idempotency_key: Annotated[
        str, Option(metavar="TEXT", help="The same key and sweep give the same job again.")
    ] = ""
    as_json: Annotated[bool, Option("--json", help="Print the server's answer.")] = False

    def post(self, server: Server, path: str, sweep: str | None = None) -> dict[str, Any]:
        """Posts a sweep or an action with these flags, and returns the server's answer."""
        key = quote(
            self.idempotency_key.strip(), f"{string.punctuation} ", errors="surrogateescape"
        )
        answer: dict[str, Any] = server.request(
            "POST",
            path,
            content=sweep,
            params={"skip_measured": self.skip_measured, "testbed": self.testbed},
            headers={"Idempotency-Key": key, "Content-Type": "application/json"},
        ).json()
        return answer

    def follow(self, server: Server, job: Job, text: str) -> None:
        """Prints `text`, and waits for the job if the flags ask for that.

        With --json it prints the job in place of `text`, once the waiting is over.
        """
        waiting = self.wait or self.timeout is not None
        for sentence in (said := job["left_out"]):
            say(sentence)
        if not self.as_json:
            print(printable(text), flush=True)
        if waiting:
            job = _wait(server, job, math.inf if self.timeout is None else self.timeout)
        elif job["obstacle"]:
            say(job["obstacle"])
        if self.as_json:
            print(json.dumps(job))
        for sentence in job["left_out"]:
            if sentence not in said:
                say(sentence)
        _report_failures(job["failures"])
        if waiting and job["status"] != "succeeded":
            if job["finished_at"]:
                raise CommandError(ExitStatus.FAILED, f"Job {job['id']} ended as {job['status']}.")
            advice = f"The job goes on: `pairbench jobs {job['id']} --wait` follows it."
            raise CommandError(ExitStatus.TIMED_OUT, f"The time is up. {advice}")


def show_job_sweep(fields: dict[str, object], files: dict[str, bytes]) -> None:
    """Shows how a sweep for a server is read. `files` has its workloads' files, by id."""
    from pairbench.families.registry import load_catalog
    from pairbench.planning.sweeps import read_sweep
    from pairbench_cli.sweep_text import show_sweep

    # A server of another release may have written fields that this one does not know.
    with suppress(InputError):
        show_sweep(read_sweep(fields), replace(load_catalog(), files=files))


def submit(
    sweep: SweepFlags,
    flags: JobFlags,
    server: Server,
    estimate: Annotated[bool, Option("--estimate", help="Only say what it would take.")] = False,
) -> None:
    """Submit a sweep to a server, and print the job's id.

    A flag replaces that field of the file. For several values, repeat it or use commas.
    """
    grid, files = sweep.read()
    show_job_sweep(grid.model_dump(), {key: file.canonical for key, file in files.items()})
    for file in files.values():
        # The API's one route for a workload's file.
        server.request("POST", "/circuits", content=file.path.read_bytes())
    body = json.dumps(grid.model_dump())
    if not estimate:
        job = flags.post(server, "/jobs", body)
        flags.follow(server, job, job["id"])
        return
    answer = flags.post(server, "/jobs/estimate", body)
    cells, skipped = format_count(answer["cells"]), format_count(answer["skipped"])
    text = f"Cells: {cells}, of which {skipped} skipped."
    print(json.dumps(answer) if flags.as_json else f"{text} About {_duration(answer['seconds'])}.")
    for sentence in filter(None, [*answer["left_out"], answer["obstacle"]]):
        say(sentence)


def jobs(
    flags: JobFlags,
    server: Server,
    words: Annotated[list[str] | None, Argument(metavar="[[cancel|again] ID]")] = None,
    status: Annotated[
        list[str] | None, Option(metavar="NAMES", help="List only these, such as queued,running.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="List at most this many.")] = 20,
) -> None:
    """List the newest jobs, or show one, cancel it or run it again."""
    match words or []:
        case [] | ["list"] if not flags.wait and flags.timeout is None:
            _print_jobs(_fetch_jobs(server, status or [], limit), flags.as_json)
        case ["again", name]:
            job = flags.post(server, f"/jobs/{path_segment(name)}/again")
            show_job_sweep(job["sweep"], {})
            flags.follow(server, job, job["id"])
        case ["cancel", name]:
            job = server.request("POST", f"/jobs/{path_segment(name)}/cancel").json()
            flags.follow(server, job, _summary_line(job))
        case [name] if name not in ("list", "cancel", "again"):
            job = server.request("GET", f"/jobs/{path_segment(name)}").json()
            flags.follow(server, job, _summary_line(job))
        case _:
            raise InputError("name a job, as in `jobs ID`, `jobs cancel ID` or `jobs again ID`.")


def _fetch_jobs(server: Server, statuses: list[str], limit: int) -> list[Job]:
    found: list[Job] = []
    cursor = ""
    while cursor is not None and len(found) < limit:
        query = {"status": statuses, "cursor": cursor, "limit": min(limit - len(found), 100)}
        page = server.request("GET", "/jobs", params=query).json()
        found += page["items"]
        cursor = page["next"]
    return found


def _wait(server: Server, job: Job, seconds: float) -> Job:
    """Polls the job until it ends or the time is up, and returns it.

    It keeps trying through a short outage of the server, and any outage of its database.
    """
    started = last_answer = time.monotonic()
    reported = None
    while True:
        update = _describe_state(job), job["obstacle"] or job["activity"]
        if update != reported:
            left = job["progress"]["seconds_left"]
            about = f", about {_duration(left)} left" if left else ""
            say(f"Job {job['id']}: {update[0]}{about}. {update[1] or ''}".rstrip())
            reported = update
        if job["finished_at"] or time.monotonic() - started >= seconds:
            return job
        time.sleep(POLL_SECONDS)
        try:
            job = server.request("GET", f"/jobs/{job['id']}", timeout=15).json()
            last_answer = time.monotonic()
        except CommandError as error:
            if str(error) in DATABASE_OBSTACLES:
                job, last_answer = job | {"obstacle": str(error)}, time.monotonic()
            elif (
                error.status == ExitStatus.UNREACHABLE
                and time.monotonic() - last_answer <= OUTAGE_SECONDS
            ):
                away = f"The server is away. Trying for up to {OUTAGE_SECONDS} s."
                job = job | {"obstacle": away}
            else:
                raise


def _duration(seconds: float) -> timedelta:
    return timedelta(seconds=math.ceil(seconds))


def _describe_state(job: Job) -> str:
    progress = job["progress"]
    parts = [job["status"], "{succeeded} of {cells} cells measured".format_map(progress)]
    parts += [f"{progress[n]} {n}" for n in ("skipped", "declined", "failed") if progress.get(n)]
    parts += [f"number {job['queue_position']} in the queue"] if job["queue_position"] else []
    parts += ["withdrawn"] if job["withdrawal"] else []
    return ", ".join(parts)


def _summary_fields(job: Job) -> list[str]:
    submitted = job["created_at"][:16].replace("T", " ")
    return [job["id"], submitted, f"{_describe_state(job)}: {', '.join(job['sweep']['schemes'])}"]


def _summary_line(job: Job) -> str:
    return "  ".join(_summary_fields(job))


def _print_jobs(found: list[Job], as_json: bool) -> None:
    from pairbench_cli.tables import print_listing

    if as_json:
        print(json.dumps(found))
    else:
        print_listing(["Job", "Submitted", "State and schemes"], map(_summary_fields, found))


def _report_failures(failures: list[dict[str, Any]]) -> None:
    by_cause: dict[str, list[str]] = {}
    for cell in failures:
        where = (cell[key] for key in ("curve", "arithmetic", "sharing", "workload_label"))
        name = f"Failed: {cell['scheme']} on {', '.join(filter(None, where))}"
        by_cause.setdefault("{message}\n{log}".format_map(cell), []).append(name)
    for cause, cells in by_cause.items():
        say("\n".join([*cells, cause]).rstrip())
