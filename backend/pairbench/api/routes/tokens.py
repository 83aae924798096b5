"""Creating, listing, checking and revoking tokens."""

from fastapi import APIRouter, HTTPException, Response

from pairbench.api.access import ADMINS_ONLY, Submitter
from pairbench.api.bodies import Body
from pairbench.api.dependencies import NO_PARAMETERS, CurrentService, Reader
from pairbench.api.openapi import json_body
from pairbench.api.problems import problem_response
from pairbench.common.inputs import read_json
from pairbench.common.paging import Page
from pairbench.model.tokens import OWNER, Holder, NewToken, Token, TokenRequest
from pairbench.store import tokens

router = APIRouter(tags=["tokens"], dependencies=[NO_PARAMETERS])

_EXAMPLES = {"A pipeline": {"name": "ci"}, "An admin": {"name": "operations", "role": "admin"}}


@router.post(
    "/tokens",
    status_code=201,
    dependencies=[ADMINS_ONLY],
    responses={
        409: problem_response("The name is taken"),
        422: problem_response("The name or the role is malformed"),
    },
    openapi_extra=json_body(TokenRequest, _EXAMPLES),
)
def create_token(body: Body, service: CurrentService, response: Response) -> NewToken:
    """Only this answer has the token. The server keeps its hash."""
    request = read_json(TokenRequest, body)
    response.headers["Cache-Control"] = "no-store"
    with service.sessions.begin() as session:
        if token := tokens.create_token(session, request):
            return token
    raise HTTPException(
        409, f"The name {request.name} is taken, and none is given out twice. Choose another."
    )


@router.get("/tokens", dependencies=[ADMINS_ONLY])
def list_tokens(session: Reader) -> Page[Token]:
    """All in one page, by name, with the revoked ones. PAIRBENCH_TOKEN is not among them."""
    return Page(items=tokens.list_tokens(session), next=None)


@router.get("/tokens/current")
def get_current_token(holder: Submitter, response: Response) -> Holder:
    """The name and role of the token that is sent. A wrong or revoked one gets a 401."""
    response.headers["Cache-Control"] = "no-store"
    return Holder(name=holder.name, role=holder.role)


@router.post(
    "/tokens/{name}/revoke",
    dependencies=[ADMINS_ONLY],
    responses={404: problem_response("No token has this name")},
)
def revoke_token(name: str, service: CurrentService) -> Token:
    """It is refused from the next request on. Its jobs go on. Revoking twice does no harm."""
    with service.sessions.begin() as session:
        if token := tokens.revoke_token(session, name.lower()):
            return token
    # The name is not repeated, since it may be a token that was pasted in its place.
    raise HTTPException(
        404,
        "No stored token has this name. `pairbench tokens list` shows them. "
        f"To replace {OWNER}'s, change PAIRBENCH_TOKEN.",
    )
