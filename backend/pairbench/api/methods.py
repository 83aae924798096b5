"""`HEAD` on every route that has `GET`, and the `Allow` of a refused method."""

from dataclasses import dataclass
from functools import cached_property
from re import Pattern

from fastapi import FastAPI
from starlette.datastructures import MutableHeaders
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send


@dataclass
class Methods:
    """`HEAD` is answered as `GET`, so that it has the same headers, and the body is dropped."""

    app: ASGIApp
    api: FastAPI

    @cached_property
    def _routes(self) -> list[tuple[Pattern[str], set[str]]]:
        paths = self.api.openapi()["paths"].items()
        return [(compile_path(path)[0], set(map(str.upper, own))) for path, own in paths]

    def _allowed(self, path: str) -> str:
        """The methods of the first route that fits. Any other path is a page or a file."""
        methods = next((own for pattern, own in self._routes if pattern.match(path)), {"GET"})
        return ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        head = scope.get("method") == "HEAD"

        async def complete(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 405:
                MutableHeaders(scope=message)["Allow"] = self._allowed(scope["path"])
            await send({**message, "body": b""} if head and "body" in message else message)

        if not head:
            await self.app(scope, receive, complete)
            return
        # A copy, since the server reads the method again to see whether a body is due.
        as_get = {**scope, "method": "GET"}
        as_get.setdefault("state", {})["head"] = True
        try:
            await self.app(as_get, receive, complete)
        finally:
            scope.update(as_get, method="HEAD")
