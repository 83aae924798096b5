"""Readiness, and what can be measured."""

from typing import Literal, get_args

from fastapi import APIRouter
from pydantic import BaseModel, Field

from pairbench import store
from pairbench.api.dependencies import MAX_BODY_BYTES, NO_PARAMETERS, CurrentCatalog, Reader
from pairbench.catalog import SECURITY_BANDS, Arithmetic, Curve, Family, Goal, Scheme, Sharing
from pairbench.policy import MAX_LEAVES, MAX_NESTING, MAX_TEXT_BYTES
from pairbench.sweep import EFFORTS, MAX_CELLS, MAX_WORKLOADS, Effort, EffortName, Sweep
from pairbench.uploads import MAX_UPLOAD_BYTES, MAX_UPLOAD_MEASUREMENTS
from pairbench.workloads import MAX_HELD, MAX_UNIVERSE_SIZE

router = APIRouter(tags=["catalog"], dependencies=[NO_PARAMETERS])


class Health(BaseModel):
    status: Literal["ok"]


class Limits(BaseModel):
    body_bytes: int = MAX_BODY_BYTES
    upload_bytes: int = MAX_UPLOAD_BYTES
    upload_measurements: int = MAX_UPLOAD_MEASUREMENTS
    cells: int = MAX_CELLS
    workloads: int = MAX_WORKLOADS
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


@router.get("/health")
def get_health(session: Reader) -> Health:
    store.ping(session)
    return Health(status="ok")


@router.get("/catalog")
def get_catalog(catalog: CurrentCatalog) -> CatalogAnswer:
    return CatalogAnswer(
        families=list(catalog.families.values()),
        schemes=list(catalog.schemes.values()),
        curves=list(catalog.curves.values()),
        goals=[goal for family in catalog.families.values() for goal in family.goals],
        security_bands=[band for band in SECURITY_BANDS if catalog.curves_in(band)],
        arithmetic=list(get_args(Arithmetic)),
        sharing=list(get_args(Sharing)),
        efforts=EFFORTS,
        meanings=_MEANINGS,
        sweep_defaults={
            family: Sweep(schemes=[s.id for s in catalog.schemes.values() if s.family == family])
            for family in catalog.families
        },
        limits=Limits(),
    )
