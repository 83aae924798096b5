"""The `pairbench` command: the list of its commands."""

import atexit
import gc
from typing import Annotated

import typer

from pairbench import RELEASE
from pairbench_cli import local, parts, plan, reproduce
from pairbench_cli.client import comparisons, jobs, tokens, transfers, withdrawals
from pairbench_cli.commands import command

app = typer.Typer(
    help="Fair benchmarks of pairing-based cryptography.",
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_release(wanted: bool) -> None:
    if wanted:
        print(f"pairbench {RELEASE}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_release, is_eager=True, help="Print the release."
        ),
    ] = False,
) -> None:
    """Declares the flags that come before a command."""
    # Imports make many objects and little garbage. Collecting it, meanwhile and at the exit, takes
    # a third of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


for function in (
    local.bench,
    local.up,
    local.build,
    plan.plan,
    reproduce.reproduce,
    jobs.submit,
    jobs.jobs,
):
    app.command()(command(function))
for name, asking in comparisons.COMMANDS.items():
    app.command(name, context_settings={"ignore_unknown_options": True})(command(asking))
app.command()(command(transfers.upload))
app.command()(command(transfers.uploads))
app.command()(command(transfers.export))
app.command("import")(command(transfers.import_))
for name, changing in withdrawals.COMMANDS.items():
    app.command(name)(command(changing))
token_commands = typer.Typer(
    help="Create, list and revoke tokens, as an admin.", no_args_is_help=True
)
for name, managing in tokens.COMMANDS.items():
    token_commands.command(name)(command(managing))
app.add_typer(token_commands, name="tokens")
for part in (parts.migrate, parts.serve, parts.worker, parts.beat):
    app.command()(command(part))
