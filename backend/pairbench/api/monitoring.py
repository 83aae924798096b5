"""Readiness, metrics, and a log line for each request."""

import logging
import time
from dataclasses import dataclass
from http import HTTPMethod
from typing import Literal, get_args

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from pydantic import BaseModel
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pairbench import store
from pairbench.api.access import admit
from pairbench.api.dependencies import API, NO_PARAMETERS, CurrentService, Reader, check_url
from pairbench.api.problems import problem_response
from pairbench.planning.jobs import Status
from pairbench.services.connections import redis_answers
from pairbench.store import jobs, pieces, workers

log = logging.getLogger("pairbench.requests")
router = APIRouter(tags=["monitoring"], dependencies=[Depends(check_url)])


class Metrics:
    """No label takes a user's text, so the number of series is bounded."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        labels = ["method", "route"]
        self.requests = Counter(
            "pairbench_requests", "Requests answered", [*labels, "status"], registry=registry
        )
        self.seconds = Histogram(
            "pairbench_request_seconds", "Time to answer", labels, registry=registry
        )
        self.heavy = Counter(
            "pairbench_heavy_requests", "Requests sent to the pool", ["route"], registry=registry
        )
        self.jobs = Gauge("pairbench_jobs", "Jobs", ["status"], registry=registry)
        self.pieces = Gauge("pairbench_waiting_pieces", "Pieces to claim", registry=registry)
        self.workers = Gauge("pairbench_live_workers", "Workers alive", registry=registry)
        self.unable = Gauge(
            "pairbench_unable_workers", "Live workers that cannot measure", registry=registry
        )


@dataclass
class Observed:
    """Takes a route's template, and nothing of the path or the query, which may hold a token."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        started, status = time.perf_counter(), 500

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, note_status)
        finally:
            _record(scope, status, time.perf_counter() - started)


def _record(scope: Scope, status: int, seconds: float) -> None:
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
    route = scope["route"].path if "route" in scope else "other"
    metrics: Metrics = scope["app"].state.metrics
    metrics.requests.labels(method, route, status).inc()
    metrics.seconds.labels(method, route).observe(seconds)
    fields = {"method": method, "route": route, "status": status}
    state = scope.get("state", {})
    if state.get("heavy"):
        metrics.heavy.labels(route).inc()
    token = state.get("token_name")
    log.info("request", extra=fields | {"ms": round(1000 * seconds, 1), "token_name": token})


class Health(BaseModel):
    status: Literal["ok"]


@router.get(
    f"{API}/health",
    dependencies=[NO_PARAMETERS],
    responses={503: problem_response("PostgreSQL or Redis cannot be reached")},
)
def get_health(service: CurrentService) -> Health:
    """Whether PostgreSQL and Redis answer. It takes no token and has no limit."""
    with service.sessions() as session:
        store.ping(session)
    if not redis_answers(service):
        raise HTTPException(503, "Redis cannot be reached. Reads work, and new jobs wait for it.")
    return Health(status="ok")


@router.get(
    "/metrics",
    dependencies=[Depends(admit), NO_PARAMETERS],
    response_class=Response,
    responses={
        200: {"content": {"text/plain": {"example": 'pairbench_jobs{status="queued"} 2.0\n'}}},
        503: problem_response("PostgreSQL cannot be reached"),
    },
)
def get_metrics(request: Request, session: Reader) -> Response:
    """For Prometheus: requests, jobs, pieces and workers."""
    metrics: Metrics = request.app.state.metrics
    counts, alive = jobs.count_jobs(session), workers.live_workers(session)
    for status in get_args(Status):
        metrics.jobs.labels(status).set(counts.get(status, 0))
    metrics.pieces.set(pieces.count_waiting_pieces(session))
    metrics.workers.set(len(alive))
    metrics.unable.set(sum(worker.problem is not None for worker in alive))
    return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
