"""Serves the built dashboard on every path that the API does not have."""

from pathlib import Path

from starlette.exceptions import HTTPException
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
    response = await files.get_response(
        files.get_path(scope) if Path(path).suffix else "index.html", scope
    )
    response.headers["Cache-Control"] = "no-cache"
    await response(scope, receive, send)
