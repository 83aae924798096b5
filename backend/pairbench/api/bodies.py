"""Bodies, read only once the token is accepted, and only up to their limit.

A body is received before its request waits in the pool, so a slow sender holds no place there.
"""

from tempfile import SpooledTemporaryFile
from typing import IO, Annotated

from fastapi import Depends, HTTPException, Request
from starlette.requests import ClientDisconnect

from pairbench.api.access import Submitter
from pairbench.api.dependencies import CurrentService
from pairbench.common import spend
from pairbench.common.metering import declare_heavy

# A longer body waits on disk.
_IN_MEMORY_BYTES = 256 << 10
_BYTES_PER_STEP = 25


async def receive_body(request: Request, limit: int | None = None, setting: str = "") -> IO[bytes]:
    """Saves the body in a file. A request that starts again in the pool gets the same one."""
    if not hasattr(request.state, "body"):
        file = request.state.resources.enter_context(SpooledTemporaryFile(_IN_MEMORY_BYTES))  # noqa: SIM115
        _check_length(int(request.headers.get("content-length", 0)), limit, setting)
        try:
            async for chunk in request.stream():
                _check_length(file.tell() + len(chunk), limit, setting)
                file.write(chunk)
            file.flush()
        except ClientDisconnect:
            raise HTTPException(400, "The body was cut short. Send it again.") from None
        except OSError as error:
            raise HTTPException(
                507, f"The server cannot keep the body: {error.strerror}. Tell its admin."
            ) from None
        request.state.body, request.state.body_bytes = file, file.tell()
    body: IO[bytes] = request.state.body
    body.seek(0)
    return body


def _check_length(length: int, limit: int | None, setting: str) -> None:
    if limit is not None and length > limit:
        raise HTTPException(
            413, f"The body is past the limit of {limit:,} bytes ({setting}). Send it in parts."
        )


async def _public_body(request: Request, service: CurrentService) -> bytes:
    file = await receive_body(request, service.settings.max_body_bytes, "PAIRBENCH_MAX_BODY_BYTES")
    spend(request.state.body_bytes // _BYTES_PER_STEP, "reading the body")
    return file.read()


async def _heavy_body(request: Request, service: CurrentService) -> bytes:
    body = await _public_body(request, service)
    declare_heavy()
    return body


async def _body(request: Request, service: CurrentService, _: Submitter) -> bytes:
    """Reads a write's body, as heavy work: it may wait for the store's lock."""
    return await _heavy_body(request, service)


async def _upload(request: Request, service: CurrentService, _: Submitter) -> IO[bytes]:
    limit = service.settings.max_upload_bytes
    file = await receive_body(request, limit, "PAIRBENCH_MAX_UPLOAD_BYTES")
    declare_heavy()
    return file


PublicBody = Annotated[bytes, Depends(_public_body)]
HeavyBody = Annotated[bytes, Depends(_heavy_body)]
Body = Annotated[bytes, Depends(_body)]
UploadBody = Annotated[IO[bytes], Depends(_upload)]
