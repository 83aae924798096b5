"""Every error is an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from pairbench.common import InputError
from pairbench.common.errors import QueueFullError
from pairbench.common.inputs import first_problem
from pairbench.model.workers import DATABASE_AWAY, DATABASE_FROZEN, DATABASE_FULL
from pairbench.planning.jobs import PIECE_SECONDS
from pairbench.store import is_disk_full, is_frozen

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    """`detail` is fit to show as it stands. `field` is the input at fault, if one is."""

    type: str = "about:blank"
    title: str = Field(examples=["Unprocessable Entity"])
    status: int = Field(examples=[422])
    detail: str = Field(examples=["schemes: unknown scheme 'rw14'. Did you mean rw13?"])
    field: str | None = Field(examples=["schemes"])


def problem_response(description: str) -> dict[str, Any]:
    """Describes an error's answer in the OpenAPI document."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {"description": description, "content": content}


PROBLEM_RESPONSES: dict[int | str, dict[str, Any]] = {
    "default": problem_response("A problem document") | {"model": Problem}
}


def problem(
    status: int, detail: str, field: str | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    document = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, field=field)
    return Response(document.model_dump_json(), status, headers, MEDIA_TYPE)


def _answer(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = first_problem(error.errors())
    match error:
        case InputError():
            return problem(422, str(error), error.field)
        case QueueFullError():
            return problem(429, str(error), headers={"Retry-After": str(PIECE_SECONDS)})
        case HTTPException():
            return problem(error.status_code, error.detail, headers=error.headers)
        case OperationalError() if is_disk_full(error):
            return problem(503, DATABASE_FULL)
        case OperationalError():
            return problem(503, DATABASE_FROZEN if is_frozen(error) else DATABASE_AWAY)
        case _:
            return problem(500, "The server failed. Its log has the cause.")


def answer_with_problems(app: FastAPI) -> None:
    refusals = InputError, QueueFullError, RequestValidationError, HTTPException
    for kind in (*refusals, OperationalError, Exception):
        app.add_exception_handler(kind, _answer)
