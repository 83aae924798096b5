"""Deciding where a request runs, and how much work it may do."""

from contextlib import ExitStack
from dataclasses import dataclass

from fastapi import Depends, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pairbench.api.pool import RETRY_SECONDS, Pool, PoolFullError
from pairbench.api.problems import problem
from pairbench.common.metering import LIGHT_STEPS, WorkLimitError, declare_heavy, metered
from pairbench.services.settings import Settings


async def _heavy() -> None:
    declare_heavy()


# For a route that is heavy whatever it is asked.
HEAVY = Depends(_heavy)


async def _has_left(request: Request) -> bool:
    """Whether the client has gone. This consumes a message, so the body must have been read."""
    whole = request.method in ("GET", "HEAD") or hasattr(request.state, "body")
    return whole and await request.is_disconnected()


@dataclass
class Scheduled:
    """Every request starts as a light one. If it turns out to be heavy, it is given up, which
    rolls back its transaction, and starts again when its turn in the pool comes."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        # What must outlast the first attempt, such as the body.
        with ExitStack() as request.state.resources:
            try:
                with metered(LIGHT_STEPS):
                    await self.app(scope, receive, send)
                return
            except WorkLimitError:
                pass  # Leaving the handler frees what the attempt had loaded.
            if refusal := await self._in_pool(request, send):
                await refusal(scope, receive, send)

    async def _in_pool(self, request: Request, send: Send) -> Response | None:
        pool: Pool = request.app.state.pool
        settings: Settings = request.app.state.service.settings
        token = getattr(request.state, "token_name", None)
        lane = pool.tokens if token else pool.public
        limit = settings.max_steps if token else settings.max_public_steps
        request.state.heavy = True
        try:
            async with lane.turn(token or (request.client.host if request.client else "")):
                if await _has_left(request):
                    return problem(400, "The sender left while this waited, so nothing was done.")
                with metered(limit):
                    await self.app(request.scope, request.receive, send)
        except PoolFullError as error:
            detail = f"{error} Nothing was done. Try again in {RETRY_SECONDS} s."
            return problem(503, detail, headers={"Retry-After": str(RETRY_SECONDS)})
        except WorkLimitError as error:
            setting = "PAIRBENCH_MAX_STEPS" if token else "PAIRBENCH_MAX_PUBLIC_STEPS"
            return problem(
                422,
                f"While {error.activity}, this request passed the limit of {limit:,} steps of work "
                f"({setting}). Ask for less at once{'' if token else ', or send a token'}.",
            )
        return None
