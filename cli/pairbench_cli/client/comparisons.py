"""`pairbench leaderboard`, the other comparisons, and `pairbench snapshot`."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

from typer import Argument, Option

from pairbench.common import InputError, resolve, shorten
from pairbench_cli.client.files import Output, format_of, open_output, require_format
from pairbench_cli.client.jobs import JobFlags, show_job_sweep
from pairbench_cli.client.server import Server, path_segment
from pairbench_cli.commands import CommandError, ExitStatus
from pairbench_cli.terminal import printable, say

_KINDS = {
    "leaderboard": "Rank the schemes for a goal.",
    "scaling": "Show cost against workload size, or --by negated or --by authorities.",
    "head-to-head": "Compare two results, --a ID and --b ID.",
    "layers": "Show what each optimisation saves for one --scheme.",
    "trade-offs": "Show the Pareto front over two costs, --x and --y.",
    "libraries": "Rank the outside libraries for a --task, beside what each promises.",
}
_FORMATS = "json", "csv", "markdown", "latex", "bibtex"
_PARAMETERS_HELP = """

    Every parameter of its route is a flag, as in `--goal OD --uses 100 --unit us`. The server's
    /docs page lists them. Those of `leaderboard` include --curve, --security, --attributes,
    --policy, --arithmetic, --sharing, --universe, --negation, --multi-authority, --security-model,
    --scheme, --weights and --testbed.
    """
_LIBRARY_HELP = """

    Every parameter of its route is a flag, as in `--task g1_multi_mul --batch 100 --security 128`
    or `--task decrypt --attributes 10 --cca-security yes`. Others are --family, --curve, --scheme,
    --library, --policy, --constant-time, --validation, --unit and --testbed.
    """

Query = dict[str, list[str]]
# Gives the answer to a query, and why its figures are not current, if they are not.
Ask = Callable[[Query], tuple[str, str | None]]


@dataclass(frozen=True)
class ComparisonFlags:
    words: Annotated[list[str] | None, Argument(metavar="[--PARAMETER VALUE]...")] = None
    format_name: Annotated[
        str | None,
        Option(
            "--format",
            metavar="NAME",
            help="json, csv, markdown or latex. By default, as -o's suffix says, or markdown.",
        ),
    ] = None
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False
    output: Output = None
    require_complete: Annotated[
        bool,
        Option("--require-complete", help="Exit 5 if it is empty or lacks a current measurement."),
    ] = False
    renew: Annotated[
        bool, Option("--renew", help="If its figures are earlier, first measure them anew.")
    ] = False
    documents: Annotated[
        list[Path] | None,
        Option(
            "--from", metavar="FILE", help="Ask this results document, and no server. Repeatable."
        ),
    ] = None

    def __post_init__(self) -> None:
        """Refuses flags that disagree, before anything is measured or frozen."""
        if self.documents and self.renew:
            raise InputError(
                "it has a server measure, and --from asks none. Run `pairbench bench` again.",
                "--renew",
            )
        if self.as_json and self.format != "json":
            raise InputError(f"--json and --format {self.format} disagree. Keep one.")
        require_format(self.output, *([self.format] if self.format in _FORMATS else _FORMATS))

    @property
    def format(self) -> str | None:
        if self.format_name:
            return self.format_name.strip().lower()
        if self.as_json:
            return "json"
        return by_suffix if (by_suffix := format_of(self.output)) in _FORMATS else None

    def parse_words(self) -> tuple[list[str], Query]:
        """Splits the words into positional arguments and a query, which the server checks."""
        positional, query = [], Query()
        words = iter(self.words or [])
        for word in words:
            if not word.startswith("-"):
                positional.append(word)
                continue
            flag, has_value, value = word.partition("=")
            if not has_value and (value := next(words, "--")).startswith("--"):
                raise InputError(f"give it a value, as in `{flag} VALUE`, or see --help.", flag)
            query.setdefault(flag.lstrip("-").replace("-", "_"), []).append(value)
        return positional, query

    def prepare(self, server: Server, ask: Ask, query: Query) -> Query:
        """Carries out --renew and --require-complete. Returns the query to send afterwards."""
        if _names_testbed_or_revision(query):
            if self.renew:
                raise InputError(
                    "it measures with today's code, so name neither a testbed nor a revision.",
                    "--renew",
                )
            if self.require_complete:
                _require_complete(_as_json(ask, query))
            return query
        if not (self.renew or self.require_complete):
            return query
        comparison = _as_json(ask, query)
        current, sweep = query | {"current": ["true"]}, comparison.get("renewing_sweep")
        if sweep and self.renew:
            _renew(server, sweep)
        if self.require_complete:
            why = "" if self.renew else self._why_uncounted(comparison)
            if comparison.get("stale"):
                comparison = _current_answer(ask, current, comparison)
            _require_complete(comparison, why)
        return current

    def _why_uncounted(self, comparison: dict[str, Any]) -> str:
        """Says that figures which are not current do not count, and what to do about it."""
        if not (reason := comparison.get("stale_reason")):
            return ""
        renew = "Run `pairbench bench` again" if self.documents else "Add --renew to measure here"
        testbed = comparison.get("a", comparison)["conditions"]["testbed"]
        has_gaps = comparison.get("completing_sweep") and not comparison.get("renewal_only")
        narrower = " and a question narrow enough for them to be complete" if has_gaps else ""
        return (
            f"{reason} They do not count for --require-complete. {renew}, or accept them with "
            f"--testbed {testbed}{narrower}.\n"
        )

    def fetch(self, ask: Ask, query: Query) -> bytes:
        text, stale_reason = ask(query | {"format": [self.format or "markdown"]})
        if stale_reason:
            renewable = not (self.documents or _names_testbed_or_revision(query))
            renewal = " Add --renew to measure them anew." if renewable else ""
            say(stale_reason + renewal)
        return text.encode()

    def write(self, content: bytes) -> None:
        with open_output(self.output) as file:
            file.write(printable(content.decode()).encode() if file.isatty() else content)


def _server_route(server: Server, path: str) -> Ask:
    def ask(query: Query) -> tuple[str, str]:
        answer = server.request("GET", path, params=query)
        return answer.content.decode(), unquote(answer.headers.get("Pairbench-Stale-Reason", ""))

    return ask


def _documents_route(paths: list[Path], kind: str, query: Query) -> Ask:
    from pairbench_cli.client.results_files import answer, read_files

    results = read_files(paths)
    if len(testbeds := results.source.testbeds()) > 1 and "testbed" not in query:
        names = (f"{each.id} ({each.cpu_model})" for each in testbeds)
        say(f"Testbeds are never ranked together. --testbed chooses from {', '.join(names)}.")
    if kind == "libraries":
        return partial(answer, results, kind)
    families = sorted({m.family for d in results.documents for m in d.measurements})
    named = query.keys() & {"family", "scheme", "a"}
    if not families:
        say("The documents have only outside libraries. `pairbench libraries` compares those.")
    elif not named and results.catalog.default_family.id not in families:
        say(f"The documents have only {' and '.join(families)}. --family asks for one.")
    return partial(answer, results, kind)


def _as_json(ask: Ask, query: Query) -> Any:
    return json.loads(ask(query)[0])


def _refuse_positional(positional: list[str]) -> None:
    if positional:
        raise InputError(
            f"{shorten(positional[0])!r} follows no flag. Put quotes round a value's words."
        )


def _names_testbed_or_revision(query: Query) -> bool:
    return any(value.strip() for name in ("testbed", "revision") for value in query.get(name, []))


def _renew(server: Server, sweep: dict[str, object]) -> None:
    show_job_sweep(sweep, {})
    flags = JobFlags(wait=True, skip_measured=True)
    job = flags.post(server, "/jobs", json.dumps(sweep))
    with redirect_stdout(sys.stderr):
        flags.follow(server, job, f"Submitted job {job['id']}.")


def _current_answer(ask: Ask, query: Query, stale: dict[str, Any]) -> Any:
    renewal = {"completing_sweep": stale.get("renewing_sweep")}
    try:
        current = _as_json(ask, query)
    except CommandError as error:
        if error.status != ExitStatus.BAD_INPUT:
            raise
        # Head to head has no answer at all without figures.
        return renewal
    # With no current figures, an open workload falls back on another than the one that was shown.
    shown, now = (each.get("conditions", {}).get("workload_id") for each in (stale, current))
    unanswered = current["completing_sweep"] and not current.get("conditions", {}).get("revision")
    return renewal if unanswered and shown != now and renewal["completing_sweep"] else current


def _require_complete(comparison: dict[str, Any], why: str = "") -> None:
    if sweep := comparison["completing_sweep"]:
        raise CommandError(
            ExitStatus.INCOMPLETE,
            f"{why}The comparison is incomplete. Submit this sweep to complete it:\n"
            + json.dumps(sweep),
        )
    if any(comparison.get(entries) == [] for entries in ("rows", "series", "points")):
        raise CommandError(
            ExitStatus.INCOMPLETE, f"{why}The comparison is empty: nothing fits its filters."
        )


def _comparison_command(kind: str, summary: str) -> Callable[..., None]:
    def compare(flags: ComparisonFlags, server: Server) -> None:
        positional, query = flags.parse_words()
        if positional and flags.documents:
            raise InputError(
                f"{shorten(positional[0])!r} follows no flag. Put --from before each document, and "
                "quotes round a value's words."
            )
        _refuse_positional(positional)
        if flags.documents:
            ask = _documents_route(flags.documents, kind, query)
        else:
            ask = _server_route(server, f"/{kind}")
        flags.write(flags.fetch(ask, flags.prepare(server, ask, query)))

    compare.__doc__ = summary + (_LIBRARY_HELP if kind == "libraries" else _PARAMETERS_HELP)
    return compare


def snapshot(
    flags: ComparisonFlags,
    server: Server,
    kind: Annotated[
        str, Option(metavar="NAME", help="The comparison, as its command is named.")
    ] = "leaderboard",
) -> None:
    """Freeze a comparison and print its id, or fetch a snapshot.

    To freeze one, give the comparison's flags, as in `snapshot --goal OD --curve bls12-381`. With
    a format, it prints that and not the id. To fetch one, give its id, as in
    `snapshot ID -o table.tex --unit us`. A snapshot also has the format bibtex.
    """
    if flags.documents:
        raise InputError(
            "only a server keeps snapshots. Keep the document, whose figures never change, and ask "
            "it with a command such as `pairbench leaderboard`.",
            "--from",
        )
    positional, query = flags.parse_words()
    unit: Query = {
        name: query.pop(name) for name in ("unit", "document_class", "bare") if name in query
    }
    if positional and not query:
        _refuse_positional(positional[1:])
        if flags.renew:
            raise InputError("a snapshot never changes. Give a comparison's flags.", "--renew")
        path = f"/snapshots/{path_segment(positional[0])}"
        if flags.require_complete:
            frozen = server.request("GET", path).json()
            if frozen["testbed"] and frozen["testbed"].get("source") == "shipped":
                raise CommandError(
                    ExitStatus.INCOMPLETE,
                    "Its figures are from another machine, the pairbench developers' "
                    f"{frozen['testbed']['cpu_model']}. "
                    "Make a snapshot with --renew, or fetch this one without --require-complete.",
                )
            if frozen["comparison"].get("renewal_only"):
                raise CommandError(
                    ExitStatus.INCOMPLETE,
                    f"{frozen['comparison']['stale_reason']} "
                    "Make a snapshot with --renew, or fetch this one without --require-complete.",
                )
            _require_complete(frozen["comparison"])
        flags.write(flags.fetch(_server_route(server, path), unit))
        return
    _refuse_positional(positional)
    kind = resolve(kind, _KINDS, "kind", "--kind")
    query = flags.prepare(server, _server_route(server, f"/{kind}"), query)
    body = {name: values if values[1:] else values[0] for name, values in query.items()}
    created = server.request("POST", "/snapshots", json=body | {"kind": kind}).json()
    say(f"Snapshot {created['id']}. {created['title']}")
    if created["comparison"]["completing_sweep"] and not created["comparison"].get("renewal_only"):
        say("It is incomplete, and stays so. --require-complete refuses to make such a one.")
    if reason := created["comparison"].get("stale_reason"):
        say(f"{reason} It says so. --renew measures them anew first.")
    if flags.format:
        flags.write(flags.fetch(_server_route(server, f"/snapshots/{created['id']}"), unit))
    else:
        flags.write(f"{created['id']}\n".encode())


COMMANDS = {kind: _comparison_command(kind, summary) for kind, summary in _KINDS.items()}
COMMANDS["snapshot"] = snapshot
