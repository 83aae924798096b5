"""`pairbench reproduce`. It imports what it needs, so that start-up is quick."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from pairbench.common import InputError
from pairbench_cli.client.files import require_format
from pairbench_cli.commands import ExitStatus
from pairbench_cli.terminal import printable

File = Path | None


def _at_most_one(flags: dict[str, object]) -> None:
    if len(given := [flag for flag, value in flags.items() if value]) > 1:
        raise InputError(f"{given[0]} and {given[1]} do not go together. Keep one.")


def reproduce(
    names: Annotated[
        list[str] | None, Argument(metavar="[PAPER|CLAIM]...", help="By default, all.")
    ] = None,
    list_only: Annotated[bool, Option("--list", help="Only name the papers and claims.")] = False,
    effort: Annotated[
        str | None, Option(metavar="NAME", help="quick (the default), standard, thorough.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the verdicts as JSON.")] = False,
    markdown: Annotated[bool, Option("--markdown", help="Print them as Markdown.")] = False,
    save: Annotated[
        File, Option(dir_okay=False, metavar="FILE", help="Keep the results document here.")
    ] = None,
    results: Annotated[
        File, Option(metavar="FILE", help="Judge this results document, and measure nothing.")
    ] = None,
    server: Annotated[
        str, Option(metavar="URL", help="Have this server measure what it lacks, and wait.")
    ] = "",
    token: Annotated[
        str, Option(envvar="PAIRBENCH_TOKEN", metavar="TEXT", help="For --server.")
    ] = "",
) -> None:
    """Run the papers' experiments on this machine, and judge their claims.

    It exits 0 whatever the verdicts are, and 1 if a cell fails.
    """
    _at_most_one({"--json": as_json, "--markdown": markdown, "--list": list_only})
    _at_most_one({"--results": results, "--server": server, "--save": save, "--list": list_only})
    if str(save) == "-":
        raise InputError("standard output is for the verdicts. Name a file.", "--save")
    require_format(save, "json")

    from pairbench.common import resolve
    from pairbench.model import EFFORTS
    from pairbench.reproduction.documents import render
    from pairbench.reproduction.measured import DEFAULT_EFFORT
    from pairbench.reproduction.papers import choose
    from pairbench_cli import reproduce_text
    from pairbench_cli.client.server import Server
    from pairbench_cli.reproduce_sources import judge_file, judge_locally, judge_on_server

    papers = choose([name for word in names or [] for name in word.split(",") if name.strip()])
    wanted = resolve(effort or DEFAULT_EFFORT, EFFORTS, "effort", "--effort")
    level = next(name for name in EFFORTS if name == wanted)
    if list_only:
        reproduce_text.print_claims(papers, level)
        return
    if results:
        report, succeeded = judge_file(papers, level, results), True
    elif server:
        report, succeeded = judge_on_server(papers, level, Server(server, token))
    else:
        report, succeeded = judge_locally(papers, level, save)
    if as_json:
        print(report.model_dump_json())
    elif markdown:
        print(printable(render(report, "markdown")), end="")
    else:
        reproduce_text.print_verdicts(report)
    if not succeeded:
        raise typer.Exit(ExitStatus.FAILED)
