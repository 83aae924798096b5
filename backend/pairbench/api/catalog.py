"""What can be measured, and within which limits."""

from typing import get_args

from fastapi import APIRouter
from pydantic import BaseModel, Field

from pairbench import RELEASE
from pairbench.api.dependencies import NO_PARAMETERS, CurrentCatalog, CurrentService
from pairbench.catalog import SECURITY_BANDS, Arithmetic, Curve, Family, Goal, Scheme, Sharing
from pairbench.cells import MAX_CELL_BYTES, MAX_ROUND_SECONDS
from pairbench.policy import MAX_LEAVES, MAX_NESTING, MAX_TEXT_BYTES
from pairbench.sweep import EFFORTS, MAX_WORKLOADS, Effort, EffortName, Sweep
from pairbench.uploads import MAX_UPLOAD_MEASUREMENTS
from pairbench.workloads.abe import MAX_HELD, MAX_UNIVERSE_SIZE

router = APIRouter(tags=["catalog"], dependencies=[NO_PARAMETERS])


class Limits(BaseModel):
    body_bytes: int
    upload_bytes: int
    cells: int = Field(description="Of one job")
    job_seconds: int = Field(description="Of one job, as estimated at the nominal pace")
    queued_jobs: int = Field(description="Queued or running, for each token")
    requests_per_minute: int = Field(description="For each token, or each address without one")
    upload_measurements: int = MAX_UPLOAD_MEASUREMENTS
    workloads: int = MAX_WORKLOADS
    round_seconds: int = Field(MAX_ROUND_SECONDS, description="Of one cell, as estimated")
    cell_bytes: int = Field(MAX_CELL_BYTES, description="Likewise")
    policy_leaves: int = MAX_LEAVES
    policy_nesting: int = MAX_NESTING
    policy_bytes: int = MAX_TEXT_BYTES
    held_attributes: int = MAX_HELD
    universe_size: int = MAX_UNIVERSE_SIZE


class Meanings(BaseModel):
    """Each choice in plain words."""

    arithmetic: dict[Arithmetic, str]
    sharing: dict[Sharing, str]
    effort: dict[EffortName, str]


_MEANINGS = Meanings(
    arithmetic={
        "plain": "Single exponentiations and separate pairings",
        "reference": "The RELIC routines that “ABE Squared” used",
        "tuned": "Window tables, batches and stored pairing lines",
    },
    sharing={
        "tree": "Shamir, with AND and OR as chains of binary gates",
        "lsss": "Lewko-Waters, whose coefficients for AND and OR are 1",
    },
    effort={
        "quick": "For a first look",
        "standard": "For everyday comparisons",
        "thorough": "For figures to print",
    },
)


class CatalogAnswer(BaseModel):
    release: str = Field(RELEASE, description="This server's version of pairbench")
    families: list[Family]
    schemes: list[Scheme]
    curves: list[Curve]
    goals: list[Goal]
    security_bands: list[str]
    arithmetic: list[Arithmetic]
    sharing: list[Sharing]
    efforts: dict[EffortName, Effort]
    meanings: Meanings
    sweep_defaults: dict[str, Sweep] = Field(description="By family, with all of its schemes")
    limits: Limits


@router.get("/catalog")
def get_catalog(catalog: CurrentCatalog, service: CurrentService) -> CatalogAnswer:
    settings = service.settings
    return CatalogAnswer(
        families=list(catalog.families.values()),
        schemes=list(catalog.schemes.values()),
        curves=list(catalog.curves.values()),
        goals=[goal for family in catalog.families.values() for goal in family.goals],
        security_bands=list(SECURITY_BANDS),
        arithmetic=list(get_args(Arithmetic)),
        sharing=list(get_args(Sharing)),
        efforts=EFFORTS,
        meanings=_MEANINGS,
        sweep_defaults={
            family.id: Sweep(schemes=schemes, workloads=[family.default_workload])
            for family in catalog.families.values()
            if (schemes := [s.id for s in catalog.schemes_of(family.id) if not s.owner])
        },
        limits=Limits(
            body_bytes=settings.max_body_bytes,
            upload_bytes=settings.max_upload_bytes,
            cells=settings.max_cells,
            job_seconds=settings.max_job_seconds,
            queued_jobs=settings.max_queued_jobs,
            requests_per_minute=settings.max_requests_per_minute,
        ),
    )
