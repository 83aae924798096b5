"""Serves the built dashboard on every path that the API does not have."""

import gzip
from functools import lru_cache
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send


async def serve_dashboard(scope: Scope, receive: Receive, send: Send) -> None:
    path: str = scope["path"]
    if scope["type"] != "http" or f"{path}/".startswith("/api/") or "\0" in path:
        raise HTTPException(404, "There is no such route. /openapi.json lists them.")
    folder: Path = scope["app"].state.service.settings.dashboard_dir
    if not (folder / "index.html").exists():
        raise HTTPException(404, "The dashboard is not built. `make run` builds it.")
    files = StaticFiles(directory=folder)
    # The dashboard routes its own pages. A missing script must stay a 404, not become HTML.
    name = files.get_path(scope) if Path(path).suffix else "index.html"
    response = await files.get_response(name, scope)
    # An asset's name has a digest of its content. The page that names the assets has none.
    lasting = name.startswith("assets/")
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-cache"
    headers = Headers(scope=scope)
    whole = isinstance(response, FileResponse) and "range" not in headers
    response.headers.add_vary_header("Accept-Encoding")
    if whole and "gzip" in headers.get("accept-encoding", ""):
        body = await run_in_threadpool(_compressed, folder / name, response.headers["ETag"])
        packed = {"content-encoding": "gzip", "content-length": str(len(body))}
        response = Response(body, headers={**response.headers, **packed})
    await response(scope, receive, send)


@lru_cache(maxsize=128)
def _compressed(file: Path, etag: str) -> bytes:
    """Compresses a file once for each of its states, since anyone may ask without limit."""
    return gzip.compress(file.read_bytes(), compresslevel=6)
