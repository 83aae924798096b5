"""The application: `uvicorn --factory pairbench.api.app:create_app`."""

import gc
import sys
from asyncio import Semaphore
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI
from starlette.types import ASGIApp

from pairbench import RELEASE
from pairbench.api import monitoring, routes
from pairbench.api.access import RequestRate, admit
from pairbench.api.dashboard import serve_dashboard
from pairbench.api.dependencies import API, MOST_READERS, check_url
from pairbench.api.docs_page import add_docs_page
from pairbench.api.etags import ETags
from pairbench.api.headers import SecurityHeaders
from pairbench.api.methods import Methods
from pairbench.api.openapi import DESCRIPTION, complete_openapi
from pairbench.api.pool import Pool
from pairbench.api.problems import PROBLEM_RESPONSES, answer_with_problems
from pairbench.api.scheduling import Scheduled
from pairbench.services.connections import connect
from pairbench.services.settings import Settings


class _Application(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        """Wraps the whole stack, so that even an answer of 500 passes through these."""
        return monitoring.Observed(Methods(SecurityHeaders(super().build_middleware_stack()), self))


def create_app(settings: Settings | None = None) -> FastAPI:
    """Builds the API. Without `settings`, it reads the environment when it starts."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # At the default of 700, collections take a quarter of a large upload's time.
        gc.set_threshold(50_000)
        # A cheap request gives up the interpreter at each query, and with heavy work running it
        # waits this long to get it back. The default is 5 ms.
        sys.setswitchinterval(0.0002)
        with connect(settings or Settings()) as service:
            app.state.service = service
            app.state.rate = RequestRate(service.settings.max_requests_per_minute)
            app.state.readers = Semaphore(MOST_READERS)
            app.state.pool = Pool()
            app.state.metrics = monitoring.Metrics()
            yield

    app = _Application(
        title="pairbench",
        version=RELEASE,
        lifespan=lifespan,
        responses=PROBLEM_RESPONSES,
        generate_unique_id_function=lambda route: route.name,
        description=DESCRIPTION,
        docs_url=None,
        redoc_url=None,
    )
    first = [Depends(admit), Depends(check_url)]
    for module in routes.MODULES:
        app.include_router(module.router, prefix=API, dependencies=first)
    app.include_router(monitoring.router)
    add_docs_page(app)
    app.router.default = serve_dashboard
    app.add_middleware(Scheduled)
    app.add_middleware(ETags)
    answer_with_problems(app)
    complete_openapi(app)
    return app
