"""Who sent a request, whether it is admitted, and what its token allows."""

import math
import secrets
import time
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Security
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from pairbench.api.dependencies import CurrentService
from pairbench.model.tokens import OWNER, Holder
from pairbench.services.connections import Service
from pairbench.store.tokens import find_token

_BEARER = HTTPBearer(auto_error=False)
_Given = HTTPAuthorizationCredentials | None


class RequestRate:
    """Counted in this process, so that no request depends on Redis."""

    def __init__(self, per_minute: int) -> None:
        self.limit = RateLimitItemPerMinute(per_minute)
        self.limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, kind: str, sender: str) -> None:
        if not self.limiter.hit(self.limit, kind, sender):
            end = self.limiter.get_window_stats(self.limit, kind, sender).reset_time
            seconds = max(1, math.ceil(end - time.time()))
            raise HTTPException(
                429,
                f"This {kind} is past the limit of {self.limit.amount:,} requests a minute "
                f"(PAIRBENCH_MAX_REQUESTS_PER_MINUTE). Try again in {seconds} s.",
                {"Retry-After": str(seconds)},
            )


def _stored_holder(service: Service, secret: str) -> Holder | None:
    with service.sessions() as session:
        return find_token(session, secret)


async def _holder(
    service: CurrentService, given: Annotated[_Given, Depends(_BEARER)]
) -> Holder | None:
    """Finds the token's holder. A wrong token counts as none, so it spoils no public read."""
    if given is None:
        return None
    first = service.settings.token
    if first and secrets.compare_digest(
        given.credentials.encode(), first.get_secret_value().encode()
    ):
        return Holder(name=OWNER, role="admin")
    return await run_in_threadpool(_stored_holder, service, given.credentials)


_MaybeHolder = Annotated[Holder | None, Depends(_holder)]


def _unauthorised(service: Service, given: _Given, rule: str) -> HTTPException:
    cause = "The token is wrong or revoked." if given else f"{rule}, sent as a bearer token."
    advice = (
        "`pairbench up` prints one, and an admin makes more with `pairbench tokens create`."
        if service.settings.token
        else "This server has no first token, because PAIRBENCH_TOKEN is not set."
    )
    return HTTPException(401, f"{cause} {advice}", {"WWW-Authenticate": "Bearer"})


async def admit(
    request: Request,
    service: CurrentService,
    holder: _MaybeHolder,
    given: Annotated[_Given, Depends(_BEARER)],
) -> None:
    """Comes first on every route but health."""
    rate: RequestRate = request.app.state.rate
    address = request.client.host if request.client else ""
    if holder:
        request.state.token_name = holder.name
    # One that starts again in the pool has been counted.
    if not hasattr(request.state, "heavy"):
        rate.count(*(("token", holder.name) if holder else ("address", address)))
    if service.settings.private_reads and not holder:
        raise _unauthorised(service, given, "This server is private. Even reading takes a token")


# The scopes put each route's role in the OpenAPI document.
async def _submitter(
    service: CurrentService,
    holder: _MaybeHolder,
    given: Annotated[_Given, Security(_BEARER, scopes=["submitter"])],
) -> Holder:
    if holder is None:
        raise _unauthorised(service, given, "This takes a token")
    return holder


Submitter = Annotated[Holder, Depends(_submitter)]


async def _admin(
    holder: Submitter, _: Annotated[_Given, Security(_BEARER, scopes=["admin"])]
) -> None:
    if holder.role != "admin":
        raise HTTPException(403, f"This takes an admin's token, and {holder.name} is a submitter.")


ADMINS_ONLY = Depends(_admin)
