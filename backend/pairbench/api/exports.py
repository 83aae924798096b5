"""Answering with JSON, or with a table in the format that was asked for."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from fastapi import Response

from pairbench.comparisons.resolver import QueryResolver
from pairbench.model import Catalog
from pairbench.questions.kinds import Answer, Export, export_answer
from pairbench.questions.parameters import ExportParameters
from pairbench.reports.table import Table

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "markdown": "text/markdown",
    "latex": "text/x-tex",
    "bibtex": "text/x-bibtex",
}


def text_responses(*formats: str) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPES[format]: {"schema": {"type": "string"}} for format in formats}
    return {200: {"content": content}, 304: {"description": "`If-None-Match` has its ETag"}}


def as_response(query: ExportParameters, exported: Export) -> Response:
    # For a client that asked for a table, and so cannot read the fields.
    stale = {}
    if reason := exported.stale_reason:
        stale = {"Pairbench-Stale": "true", "Pairbench-Stale-Reason": quote(reason, safe=" ',:")}
    return Response(exported.text, headers=stale, media_type=MEDIA_TYPES[query.format])


def respond(
    resolver: QueryResolver,
    query: ExportParameters,
    answer: Answer,
    tabulate: Callable[[Catalog, Answer], Table],
) -> Response:
    return as_response(query, export_answer(resolver, query, answer, tabulate))
