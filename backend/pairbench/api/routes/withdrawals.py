"""Withdrawing results, undoing that, and listing a submitted scheme for everyone."""

from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import Field
from sqlalchemy.orm import Session

from pairbench.api.access import ADMINS_ONLY, Submitter
from pairbench.api.bodies import Body
from pairbench.api.dependencies import NO_PARAMETERS, CurrentService
from pairbench.api.openapi import json_body
from pairbench.api.problems import problem_response
from pairbench.common import one_of, shorten
from pairbench.common.inputs import Input, read_json
from pairbench.families.registry import load_catalog
from pairbench.model import Scheme
from pairbench.model.tokens import Holder
from pairbench.model.withdrawals import Withdrawal, WithdrawnKind
from pairbench.store import acquire_write_lock, jobs, user_content, withdrawals

router = APIRouter(
    tags=["withdrawals"],
    dependencies=[NO_PARAMETERS],
    responses={
        403: problem_response("The token may not do this"),
        404: problem_response("There is no such job, upload or submitted scheme"),
        409: problem_response("It is not in a state that allows this"),
        422: problem_response("The body is malformed"),
    },
)

_Text = Annotated[str, Field(max_length=500, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
_LISTS = {"job": "/jobs", "upload": "/uploads", "scheme": "/catalog"}


class Target(Input):
    kind: Annotated[WithdrawnKind, one_of(_LISTS, "kind")]
    target: _Text = Field(description="Its id", examples=["8009dfec6d6fe565", "alice/mine@1"])


class WithdrawalRequest(Target):
    reason: _Text = Field("", description="Provenance shows it", examples=["Ran beside a backup"])


class ListingRequest(Input):
    scheme: _Text = Field(examples=["alice/mine@1"])
    listed: bool = True


def _owner(session: Session, kind: WithdrawnKind, target: str) -> str:
    if owner := withdrawals.owner_of(session, kind, target):
        return owner
    noun = "submitted scheme" if kind == "scheme" else kind
    raise HTTPException(
        404, f"There is no {noun} {shorten(target)!r}. GET /api/v1{_LISTS[kind]} lists them."
    )


def _permitted(session: Session, holder: Holder, request: Target) -> tuple[str, Withdrawal | None]:
    """The target's id, and its withdrawal if one is in force."""
    acquire_write_lock(session)
    kind, target = request.kind, request.target.strip().lower()
    owner = _owner(session, kind, target)
    if holder.role != "admin" and kind == "job":
        raise HTTPException(
            403, "A job's rounds are in everyone's figures, so this takes an admin's token."
        )
    if holder.role != "admin" and holder.name != owner:
        raise HTTPException(403, f"This {kind} is {owner}'s. Only that token or an admin's may.")
    return target, withdrawals.in_force(session, kind, [target]).get(target)


@router.post("/withdrawals", openapi_extra=json_body(WithdrawalRequest, {}))
def withdraw(holder: Submitter, body: Body, service: CurrentService) -> Withdrawal:
    """Takes rounds out of every figure, and deletes nothing. An admin may withdraw a job that has
    ended, and an owner their upload or scheme. Withdrawing twice does no harm."""
    request = read_json(WithdrawalRequest, body)
    with service.sessions.begin() as session:
        target, in_force = _permitted(session, holder, request)
        if request.kind == "job" and (job := jobs.get_job(session, target)) and not job.finished_at:
            raise HTTPException(409, f"Job {target} is still {job.status}. Cancel it first.")
        return in_force or withdrawals.withdraw(
            session, request.kind, target, holder.name, request.reason.strip()
        )


@router.post("/restorations", openapi_extra=json_body(Target, {}))
def restore(holder: Submitter, body: Body, service: CurrentService) -> Withdrawal:
    """Undoes a withdrawal. One that an admin made takes an admin's token."""
    request = read_json(Target, body)
    with service.sessions.begin() as session:
        target, in_force = _permitted(session, holder, request)
        if in_force is None:
            raise HTTPException(409, f"The {request.kind} {target} is not withdrawn.")
        if holder.role != "admin" and in_force.withdrawn_by != holder.name:
            raise HTTPException(
                403, f"{in_force.withdrawn_by} withdrew it, so only an admin can restore it."
            )
        return withdrawals.restore(session, request.kind, target, holder.name)


@router.post("/listings", dependencies=[ADMINS_ONLY], openapi_extra=json_body(ListingRequest, {}))
def list_scheme(body: Body, service: CurrentService) -> Scheme:
    """Admits a submitted scheme to everyone's comparisons. `listed` false ends that."""
    request = read_json(ListingRequest, body)
    scheme = request.scheme.strip().lower()
    with service.sessions.begin() as session:
        _owner(session, "scheme", scheme)
        if request.listed and withdrawals.in_force(session, "scheme", [scheme]):
            raise HTTPException(409, f"{scheme} is withdrawn. Restore it first.")
        user_content.set_listed(session, scheme, request.listed)
        return user_content.with_schemes(load_catalog(), session).schemes[scheme]
