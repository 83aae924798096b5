"""ETags on the API's reads, and 304 for a client that has the answer already."""

import hashlib
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


@dataclass
class ETags:
    """The tag is a digest of the body, so it cannot go stale. A streamed answer has none."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not scope["path"].startswith("/api/"):
            await self.app(scope, receive, send)
            return
        held: list[Message] = []

        async def tag(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 200:
                held.append(message)
                return
            if held:
                start = held.pop()
                if not message.get("more_body"):
                    _tag(Headers(scope=scope), start, message)
                await send(start)
            await send(message)

        await self.app(scope, receive, tag)


def _tag(request: Headers, start: Message, body: Message) -> None:
    headers = MutableHeaders(scope=start)
    headers["ETag"] = tag = f'"{hashlib.sha256(body.get("body", b"")).hexdigest()[:32]}"'
    headers.setdefault("Cache-Control", "no-cache")
    known = ",".join(request.getlist("If-None-Match")).split(",")
    if {tag, "*"} & {each.strip().removeprefix("W/") for each in known}:
        start["status"], body["body"] = 304, b""
        del headers["Content-Length"], headers["Content-Type"]
