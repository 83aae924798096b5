"""The `pairbench` command. Each command imports what it needs itself, so that start-up is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from pairbench.errors import InputError
from pairbench_cli.terminal import say
from pairbench_worker.errors import HostError

app = typer.Typer(
    help="Fair benchmarks of pairing-based cryptography.",
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Several = list[str] | None
Curves = Annotated[Several, Option("--curves", "--curve", metavar="NAMES", help="Such as bn382.")]


@contextmanager
def _exit_statuses() -> Iterator[None]:
    """Bad input exits 2, and a failure of the machine 1, each with one message."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (InputError, HostError, OSError) as error:
        say(f"Error: {error}")
        raise typer.Exit(2 if isinstance(error, InputError) else 1) from None


@app.command()
def bench(
    file: Annotated[
        str | None, Argument(metavar="[SWEEP.json]", help="A sweep, or - for standard input.")
    ] = None,
    schemes: Annotated[
        Several, Option("--schemes", "--scheme", metavar="NAMES", help="Such as rw13,ac17-lu.")
    ] = None,
    variants: Annotated[
        Several, Option("--variants", "--variant", metavar="NAMES", help="Such as OE; named; all.")
    ] = None,
    curves: Curves = None,
    arithmetic: Annotated[Several, Option(metavar="NAMES", help="plain, reference, tuned.")] = None,
    sharing: Annotated[Several, Option(metavar="NAMES", help="tree, lsss.")] = None,
    attributes: Annotated[
        Several, Option(metavar="SIZES", help="A workload: the AND of this many attributes.")
    ] = None,
    policy: Annotated[
        Several, Option(metavar="TEXT", help="A workload, such as 'a and (b or c)'.")
    ] = None,
    holds: Annotated[Several, Option(metavar="NAMES", help="The key's attributes.")] = None,
    universe_size: Annotated[
        int | None, Option(metavar="SIZE", help="The size of a bounded universe.")
    ] = None,
    effort: Annotated[str | None, Option(metavar="NAME", help="quick, standard, thorough.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the results document.")] = False,
) -> None:
    """Measure a sweep on this machine, with no server.

    A flag replaces that field of the file. For several values, repeat it or use commas.
    """
    from pairbench_cli.bench import run_bench
    from pairbench_cli.sweep_input import WorkloadFlags, gather_sweep

    fields: dict[str, object] = {
        "schemes": schemes,
        "variants": variants,
        "curves": curves,
        "arithmetic": arithmetic,
        "sharing": sharing,
        "effort": effort,
    }
    workloads = WorkloadFlags(attributes or [], policy or [], holds or [], universe_size)
    with _exit_statuses():
        succeeded = run_bench(gather_sweep(file, fields, workloads), as_json)
    raise typer.Exit(0 if succeeded else 1)


@app.command()
def up(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    data_dir: Annotated[
        Path | None,
        Option(file_okay=False, help="For the database, token and logs. [default: the user's]"),
    ] = None,
    starter: Annotated[bool, Option(help="Submit a first sweep if the database is empty.")] = True,
) -> None:
    """Run the whole service on this machine, until Ctrl-C."""
    from pairbench_cli.up import run_up

    with _exit_statuses():
        run_up(port, data_dir, starter)


@app.command()
def build(curves: Curves = None) -> None:
    """Fetch RELIC and build every scheme now, instead of on first use.

    The curves are by default those of the starter sweep.
    """
    from pairbench.catalog import load_catalog
    from pairbench.sweep import read_sweep
    from pairbench_cli.starter import starter_sweep
    from pairbench_worker.builds import BuildCache

    with _exit_statuses():
        catalog = load_catalog()
        sweep = starter_sweep(catalog)
        if curves:
            sweep = read_sweep({"schemes": sweep.schemes, "curves": curves})
        chosen = [catalog.curve(name) for name in sweep.curves]
        builds = BuildCache.open(say)
        for curve in chosen:
            builds.build(curve, list(catalog.schemes))
