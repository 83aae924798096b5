"""The papers' figures and claims."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from pairbench.api.dependencies import Resolver
from pairbench.api.exports import MEDIA_TYPES, text_responses
from pairbench.api.scheduling import HEAVY
from pairbench.comparisons.renewal import incomplete_until_renewed
from pairbench.questions.parameters import AnyFormat, LatexParameters
from pairbench.reports import RENDERERS
from pairbench.reproduction.answers import (
    PaperQuery,
    ReproductionAnswer,
    measured_places,
    published_tables,
    reproduction,
)
from pairbench.reproduction.documents import render
from pairbench.reproduction.tables import PublishedTables

router = APIRouter(tags=["reproduction"], dependencies=[HEAVY])


class ReproductionParameters(LatexParameters, PaperQuery):
    format: AnyFormat = "json"


@router.get(
    "/reproduction", response_model=ReproductionAnswer, responses=text_responses(*RENDERERS)
)
def get_reproduction(
    query: Annotated[ReproductionParameters, Query()], resolver: Resolver
) -> Response:
    """The papers' claims, each with a verdict from the measurements of one testbed."""
    report = reproduction(resolver, query)
    if query.format != "json":
        text = render(report, query.format, query.document_class, query.bare)
        return Response(text, media_type=MEDIA_TYPES[query.format])
    report = incomplete_until_renewed(report, query)
    answer = ReproductionAnswer(**dict(report), places=measured_places(resolver, query))
    return Response(answer.model_dump_json(), media_type=MEDIA_TYPES["json"])


@router.get("/reproduction/tables")
def get_published_tables(
    query: Annotated[PaperQuery, Query()], resolver: Resolver
) -> PublishedTables:
    """The papers' tables as published, with our figure beside each one that is measured."""
    return published_tables(resolver, query)
