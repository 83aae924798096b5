"""`pairbench tokens`. Each of its commands takes an admin's token."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

from pairbench_cli.client.server import Server, path_segment
from pairbench_cli.terminal import printable, say

Name = Annotated[str, Argument(metavar="NAME")]


def create(
    name: Name,
    server: Server,
    role: Annotated[str, Option(metavar="NAME", help="submitter or admin.")] = "submitter",
) -> None:
    """Print a new token. Its name is shown with its jobs."""
    made = server.request("POST", "/tokens", json={"name": name, "role": role}).json()
    say(f"This is the {made['role']} token {made['name']}. It cannot be shown again.")
    print(printable(made["token"]))


def list_(server: Server) -> None:
    """List the names, with their roles."""
    from pairbench_cli.tables import print_listing

    records = []
    for token in server.request("GET", "/tokens").json()["items"]:
        revoked = f"  revoked {token['revoked_at'][:10]}" if token["revoked_at"] else ""
        records.append(
            [token["name"], token["role"], f"created {token['created_at'][:10]}{revoked}"]
        )
    print_listing(["Name", "Role", "History"], records)


def revoke(name: Name, server: Server) -> None:
    """Refuse a token from now on. Its jobs go on, and its name stays taken."""
    token = server.request("POST", f"/tokens/{path_segment(name)}/revoke").json()
    say(f"The token {token['name']} is revoked.")


COMMANDS: dict[str, Callable[..., None]] = {"create": create, "list": list_, "revoke": revoke}
