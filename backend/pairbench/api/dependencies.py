"""What endpoints ask for: connections, the submitter, the body and checked parameters."""

import secrets
from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import Field, model_validator
from sqlalchemy.orm import Session

from pairbench.catalog import Catalog, load_catalog
from pairbench.errors import InputError, shorten
from pairbench.inputs import Input
from pairbench.service import Service

MAX_BODY_BYTES = 4 << 20
# There is one token, so there is one submitter behind the API.
TOKEN_HOLDER = "owner"
_REPEATABLE = ("curve", "holds", "operation", "scheme", "sizes", "status", "variant")


class Parameters(Input):
    """Query parameters. An empty one takes its default, as a blank field of a form should."""

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, fields: dict[str, object]) -> dict[str, object]:
        return {
            name: value
            for name, value in fields.items()
            if value not in ("", [""]) or name not in cls.model_fields
        }


class PageParameters(Parameters):
    cursor: str | None = Field(None, pattern="^[0-9]{1,18}$", description="An answer's `next`")

    @property
    def position(self) -> int | None:
        return int(self.cursor) if self.cursor else None


def check_url(request: Request) -> None:
    for name, value in [*request.path_params.items(), *request.query_params.multi_items()]:
        if "\0" in value:
            raise InputError("a NUL character is not text. Remove it.", shorten(name))
        if name not in _REPEATABLE and request.query_params.get(name, value) != value:
            raise InputError("this is given twice, with different values. Keep one.", shorten(name))


def _no_parameters(_: Annotated[Parameters, Query()]) -> None:
    """Refuses every query parameter."""


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


CurrentService = Annotated[Service, Depends(_service)]


def _session(service: CurrentService) -> Iterator[Session]:
    with service.sessions() as session:
        # An answer reads a figure and its rounds as they were at one moment.
        session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
        yield session


def _catalog() -> Catalog:
    return load_catalog()


def _submitter(
    service: CurrentService,
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    token = service.settings.token
    if token is None:
        cause = "This server takes no writes, because PAIRBENCH_TOKEN is not set."
    elif given is None:
        cause = "Writing takes a token. Send it as `Authorization: Bearer TOKEN`."
    elif secrets.compare_digest(given.credentials.encode(), token.get_secret_value().encode()):
        return TOKEN_HOLDER
    else:
        cause = "The token is wrong. `pairbench up` prints it, and keeps it in its data folder."
    raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


Submitter = Annotated[str, Depends(_submitter)]


async def read_body(request: Request, limit: int) -> bytes:
    too_long = HTTPException(413, f"The body is past the limit of {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_long
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_long
    return bytes(body)


async def _public_body(request: Request) -> bytes:
    return await read_body(request, MAX_BODY_BYTES)


async def _body(request: Request, _: Submitter) -> bytes:
    """Read only once the token is accepted."""
    return await _public_body(request)


NO_PARAMETERS = Depends(_no_parameters)
Body = Annotated[bytes, Depends(_body)]
PublicBody = Annotated[bytes, Depends(_public_body)]
CurrentCatalog = Annotated[Catalog, Depends(_catalog)]
Reader = Annotated[Session, Depends(_session, scope="function")]
