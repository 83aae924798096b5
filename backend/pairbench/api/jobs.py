"""Submitting and following jobs, and reading what they measured."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field

from pairbench.api.dependencies import (
    NO_PARAMETERS,
    Body,
    CurrentService,
    PageParameters,
    Reader,
    Submitter,
)
from pairbench.errors import shorten
from pairbench.jobs import Job, JobDetail
from pairbench.paging import Page
from pairbench.results import Measurement
from pairbench.service import submit_sweep
from pairbench.store import jobs, measurements
from pairbench.sweep import read_sweep

router = APIRouter(tags=["jobs"])

# The body is read by hand, so that `pairbench bench` and the API refuse a sweep in the same words.
_SWEEP_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Sweep"}}},
    }
}


class JobsParameters(PageParameters):
    limit: int = Field(20, ge=1, le=100)


class MeasurementsParameters(PageParameters):
    job: str | None = None
    limit: int = Field(500, ge=1, le=1000)
    rounds: bool = Field(False, description="Also give the raw samples and yardsticks")


def _no_such_job(job_id: str) -> HTTPException:
    return HTTPException(404, f"There is no job {shorten(job_id)!r}. GET /api/v1/jobs lists them.")


@router.post("/jobs", status_code=201, dependencies=[NO_PARAMETERS], openapi_extra=_SWEEP_BODY)
def submit_job(
    submitter: Submitter,
    body: Body,
    service: CurrentService,
    session: Reader,
    request: Request,
    response: Response,
) -> JobDetail:
    job_id = submit_sweep(service, read_sweep(body), submitter)
    response.headers["Location"] = request.url_for("get_job", id=job_id).path
    return get_job(job_id, session)


@router.get("/jobs")
def list_jobs(query: Annotated[JobsParameters, Query()], session: Reader) -> Page[Job]:
    return jobs.list_jobs(session, query.position, query.limit)


@router.get("/jobs/{id}", dependencies=[NO_PARAMETERS])
def get_job(id: str, session: Reader) -> JobDetail:
    if job := jobs.get_job(session, id):
        return job
    raise _no_such_job(id)


@router.get("/measurements")
def list_measurements(
    query: Annotated[MeasurementsParameters, Query()], session: Reader
) -> Page[Measurement]:
    if query.job and not jobs.job_exists(session, query.job):
        raise _no_such_job(query.job)
    return measurements.list_measurements(
        session, query.job, query.position, query.limit, query.rounds
    )
