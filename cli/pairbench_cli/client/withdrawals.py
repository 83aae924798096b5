"""`pairbench withdraw`, `restore`, `list-scheme` and `unlist-scheme`."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

from pairbench_cli.client.server import Server
from pairbench_cli.terminal import say

Kind = Annotated[str, Argument(metavar="job|upload|scheme")]
Id = Annotated[str, Argument(metavar="ID")]


def withdraw(
    kind: Kind,
    target: Id,
    server: Server,
    reason: Annotated[str, Option(metavar="TEXT", help="Provenance shows it.")] = "",
) -> None:
    """Take the rounds of a job, an upload or a scheme out of every figure.

    Nothing is deleted, and snapshots stay as they are. An admin may withdraw anything, and a
    submitter their own upload or scheme.
    """
    body = {"kind": kind, "target": target, "reason": reason}
    done = server.request("POST", "/withdrawals", json=body, timeout=600).json()
    say(
        "The {kind} is withdrawn. `pairbench restore {kind} {target}` undoes that.".format_map(done)
    )


def restore(kind: Kind, target: Id, server: Server) -> None:
    """Undo a withdrawal."""
    body = {"kind": kind, "target": target}
    done = server.request("POST", "/restorations", json=body, timeout=600).json()
    say("The {kind} {target} counts again.".format_map(done))


def list_scheme(scheme: Id, server: Server) -> None:
    """Let a submitted scheme take part in everyone's comparisons, as an admin."""
    done = server.request("POST", "/listings", json={"scheme": scheme}).json()
    say(f"{done['id']} takes part in every comparison where it is measured.")


def unlist_scheme(scheme: Id, server: Server) -> None:
    """Undo `list-scheme`."""
    done = server.request("POST", "/listings", json={"scheme": scheme, "listed": False}).json()
    say(f"{done['id']} takes part only where a question names it or its owner.")


COMMANDS: dict[str, Callable[..., None]] = {
    "withdraw": withdraw,
    "restore": restore,
    "list-scheme": list_scheme,
    "unlist-scheme": unlist_scheme,
}
