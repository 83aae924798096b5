"""Serves the built dashboard on every path that the API does not have."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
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
    await GZipMiddleware(response, compresslevel=6)(scope, receive, send)
