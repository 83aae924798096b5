"""Bodies, read only once the token is accepted, and only up to their limit."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from pairbench.api.access import Submitter
from pairbench.api.dependencies import CurrentService


async def _read(request: Request, limit: int, setting: str) -> bytes:
    too_long = HTTPException(
        413, f"The body is past the limit of {limit:,} bytes ({setting}). Send it in parts."
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_long
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_long
    return bytes(body)


async def _public_body(request: Request, service: CurrentService) -> bytes:
    return await _read(request, service.settings.max_body_bytes, "PAIRBENCH_MAX_BODY_BYTES")


async def _body(request: Request, service: CurrentService, _: Submitter) -> bytes:
    return await _public_body(request, service)


async def _upload(request: Request, service: CurrentService, _: Submitter) -> bytes:
    return await _read(request, service.settings.max_upload_bytes, "PAIRBENCH_MAX_UPLOAD_BYTES")


PublicBody = Annotated[bytes, Depends(_public_body)]
Body = Annotated[bytes, Depends(_body)]
UploadBody = Annotated[bytes, Depends(_upload)]
