"""Requests to a server. Whatever goes wrong becomes a message and an exit status."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from time import sleep
from typing import Annotated, Any
from urllib.parse import quote

import httpx
from typer import Option

from pairbench.common import InputError, shorten
from pairbench_cli.commands import CommandError, ExitStatus
from pairbench_cli.terminal import printable, say

DEFAULT_SERVER = "http://127.0.0.1:8000"
_API = "/api/v1"
_PROBLEM_TYPE = "application/problem+json"
# The total wait for one request that the server answers with `Retry-After`.
MOST_WAIT_SECONDS = 120


def path_segment(name: str) -> str:
    """Quotes an id as one segment of a URL's path, whatever was typed."""
    if not name.strip(". \t\r\n"):
        raise InputError(f"{name!r} is not an id. If it comes from a variable, check that one.")
    return quote(name.strip(), safe="", errors="replace")


@dataclass(frozen=True)
class Server:
    server: Annotated[
        str, Option(envvar="PAIRBENCH_SERVER", metavar="URL", help="Or the link that `up` prints.")
    ] = DEFAULT_SERVER
    token: Annotated[
        str, Option(envvar="PAIRBENCH_TOKEN", metavar="TEXT", help="For writes and private reads.")
    ] = ""

    def _client(self) -> httpx.Client:
        address, _, linked_token = self.server.strip().partition("#token=")
        try:
            url = httpx.URL(address if "://" in address else f"http://{address}")
        except (httpx.InvalidURL, UnicodeError):
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise InputError(f"expected an address such as {DEFAULT_SERVER}.", "--server")
        token = self.token.strip() or linked_token
        if not re.fullmatch("[!-~]*", token):
            raise CommandError(
                ExitStatus.TOKEN_REFUSED, "A token has no spaces, and is plain ASCII."
            )
        path = url.path.rstrip("/").removesuffix(_API) + _API
        return httpx.Client(
            base_url=url.copy_with(path=path, query=None, fragment=None),
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=httpx.Timeout(120, connect=10),
            # A proxy cannot reach this machine's loopback, and must not see the token.
            trust_env=url.host not in ("127.0.0.1", "localhost", "::1"),
        )

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        with self._client() as client:
            base_url = client.base_url.copy_with(userinfo=b"")
            try:
                with closing(_send_with_retries(client, method, path, options)) as response:
                    _raise_for_status(response, base_url)
                    yield response
            except (httpx.InvalidURL, UnicodeEncodeError) as error:
                raise InputError(f"this cannot be sent in a URL: {error}.") from None
            except httpx.RequestError as error:
                raise CommandError(
                    ExitStatus.UNREACHABLE,
                    f"No whole answer came from {base_url}: {str(error).rstrip('.')}. "
                    "Is it running? --server or PAIRBENCH_SERVER names another.",
                ) from None

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        with self.stream(method, path, **options) as response:
            response.read()
        return response


def _retry_after(response: httpx.Response) -> int | None:
    """Returns the seconds to wait, if the request did nothing and may be sent again."""
    seconds = response.headers.get("retry-after", "")
    ours = response.headers.get("content-type") == _PROBLEM_TYPE
    if ours and response.status_code in (429, 503) and re.fullmatch("[0-9]{1,9}", seconds):
        return max(int(seconds), 1)
    return None


def _send_with_retries(
    client: httpx.Client, method: str, path: str, options: dict[str, Any]
) -> httpx.Response:
    """Sends the request again for as long as `Retry-After` asks, within `MOST_WAIT_SECONDS`."""
    waited = 0
    while True:
        response = client.send(client.build_request(method, path, **options), stream=True)
        seconds = _retry_after(response)
        if seconds is None or waited + seconds > MOST_WAIT_SECONDS:
            return response
        with closing(response):
            response.read()
        if not waited:
            say(f"{printable(_detail(response))} Waiting for up to {MOST_WAIT_SECONDS} s.")
        sleep(seconds)
        waited += seconds


def _detail(response: httpx.Response) -> str:
    return str(response.json().get("detail", response.reason_phrase))


def _raise_for_status(response: httpx.Response, base_url: httpx.URL) -> None:
    kind = response.headers.get("content-type", "")
    # A wrong path in the address gets the dashboard's page, with status 200.
    if response.is_success and not kind.startswith("text/html"):
        return
    if kind != _PROBLEM_TYPE:
        answer = shorten(f"{response.status_code} {response.reason_phrase} {kind}".strip())
        status = (
            ExitStatus.BAD_INPUT if response.status_code in (413, 414) else ExitStatus.UNREACHABLE
        )
        raise CommandError(
            status, f"{base_url} did not answer as pairbench does, but with {answer}."
        )
    response.read()
    detail = _detail(response)
    if response.status_code in (401, 403):
        advice = "This command takes it from --token or PAIRBENCH_TOKEN."
        raise CommandError(ExitStatus.TOKEN_REFUSED, f"{detail} {advice}")
    busy = response.is_server_error or response.status_code == 429
    raise CommandError(ExitStatus.UNREACHABLE if busy else ExitStatus.BAD_INPUT, detail)
