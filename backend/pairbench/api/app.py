"""The application: `uvicorn --factory pairbench.api.app:create_app`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI

from pairbench.api import catalog, jobs, leaderboard
from pairbench.api.dashboard import serve_dashboard
from pairbench.api.dependencies import check_url
from pairbench.api.problems import PROBLEM_RESPONSES, answer_with_problems
from pairbench.service import connect
from pairbench.settings import Settings


def create_app(settings: Settings | None = None) -> FastAPI:
    """Without `settings`, the environment is read at start-up; the schema needs neither."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with connect(settings or Settings()) as app.state.service:
            yield

    app = FastAPI(
        title="pairbench",
        version=version("pairbench"),
        lifespan=lifespan,
        responses=PROBLEM_RESPONSES,
        dependencies=[Depends(check_url)],
        generate_unique_id_function=lambda route: route.name,
        # These pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    for module in (catalog, jobs, leaderboard):
        app.include_router(module.router, prefix="/api/v1")
    app.router.default = serve_dashboard
    answer_with_problems(app)
    return app
