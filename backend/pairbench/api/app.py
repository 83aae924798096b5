"""The application: `uvicorn --factory pairbench.api.app:create_app`."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi_offline import FastAPIOffline

from pairbench.api import catalog, comparisons, jobs, measurements, snapshots, transfers
from pairbench.api.dashboard import serve_dashboard
from pairbench.api.dependencies import check_url
from pairbench.api.etags import ETags
from pairbench.api.openapi import DESCRIPTION, complete_openapi
from pairbench.api.problems import PROBLEM_RESPONSES, answer_with_problems
from pairbench.service import connect
from pairbench.settings import Settings


def create_app(settings: Settings | None = None) -> FastAPI:
    """Without `settings`, the environment is read at start-up; the schema needs neither."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # At the default of 700, collections take a quarter of a large upload's time.
        gc.set_threshold(50_000)
        with connect(settings or Settings()) as app.state.service:
            yield

    app = FastAPIOffline(
        title="pairbench",
        version=version("pairbench"),
        lifespan=lifespan,
        responses=PROBLEM_RESPONSES,
        dependencies=[Depends(check_url)],
        generate_unique_id_function=lambda route: route.name,
        description=DESCRIPTION,
        static_url="/docs/static",
        # By default the page has another host check the schema.
        swagger_ui_parameters={"validatorUrl": None},
        redoc_url=None,
    )
    for module in (catalog, jobs, measurements, comparisons, snapshots, transfers):
        app.include_router(module.router, prefix="/api/v1")
    app.router.default = serve_dashboard
    app.add_middleware(ETags)
    answer_with_problems(app)
    complete_openapi(app)
    return app
