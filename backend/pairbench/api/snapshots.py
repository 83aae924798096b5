"""Snapshots: comparisons that are rendered once, and then served byte for byte."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NamedTuple, get_args
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field, ValidationError

from pairbench.api import answers, parameters
from pairbench.api.access import Submitter
from pairbench.api.bodies import Body
from pairbench.api.comparisons import MEDIA_TYPES, CurrentInquiry, text_responses
from pairbench.api.dependencies import (
    NO_PARAMETERS,
    CurrentService,
    PageParameters,
    Parameters,
    Reader,
)
from pairbench.api.openapi import json_body
from pairbench.api.questions import Inquiry
from pairbench.catalog import Catalog
from pairbench.digests import digest
from pairbench.errors import InputError, shorten
from pairbench.exports import RENDERERS, Format
from pairbench.exports import comparisons as tables
from pairbench.exports.latex import to_bibtex
from pairbench.exports.table import Table, Unit
from pairbench.fairness.head_to_head import HeadToHead
from pairbench.fairness.layers import Layers
from pairbench.fairness.leaderboard import Leaderboard
from pairbench.fairness.scaling import Scaling
from pairbench.fairness.trade_offs import TradeOffs
from pairbench.inputs import first_problem, one_of, read_json
from pairbench.metering import spend
from pairbench.paging import Page
from pairbench.results import Testbed
from pairbench.store import snapshots
from pairbench.store.snapshots import SnapshotHeading
from pairbench.store.testbeds import get_testbed

router = APIRouter(tags=["snapshots"])

# Of one export. Anyone may read a snapshot, so none may be dear to serve.
MAX_SNAPSHOT_BYTES = 16 << 20

KindName = Literal["leaderboard", "scaling", "head-to-head", "layers", "trade-offs"]
Comparison = Leaderboard | Scaling | HeadToHead | Layers | TradeOffs


class Kind(NamedTuple):
    parameters: type[parameters.ComparisonParameters]
    answer: Callable[[Inquiry, Any], Comparison]
    tabulate: Callable[[Catalog, Any], Table]


_KINDS: dict[KindName, Kind] = {
    "leaderboard": Kind(
        parameters.LeaderboardParameters, answers.leaderboard, tables.leaderboard_table
    ),
    "scaling": Kind(parameters.ScalingParameters, answers.scaling, tables.scaling_table),
    "head-to-head": Kind(
        parameters.HeadToHeadParameters, answers.head_to_head, tables.head_to_head_table
    ),
    "layers": Kind(parameters.LayersParameters, answers.layers, tables.layers_table),
    "trade-offs": Kind(parameters.TradeOffParameters, answers.trade_offs, tables.trade_offs_table),
}


class SnapshotRequest(BaseModel, extra="allow"):
    """`kind`, and the parameters of the route of that name."""

    kind: Annotated[KindName, one_of(_KINDS, "kind")] | None = None


class Snapshot(SnapshotHeading, frozen=True):
    """`comparison` is the answer of the route that `kind` names, as it was."""

    kind: KindName
    testbed: Testbed | None
    comparison: Comparison


class SnapshotsParameters(PageParameters):
    limit: int = Field(20, ge=1, le=100)


class SnapshotParameters(Parameters):
    format: Annotated[Literal[Format, "bibtex"], one_of(MEDIA_TYPES, "format")] = "json"
    unit: parameters.AnyUnit = "ms"


_EXAMPLES = {
    "A leaderboard": {"goal": "OD", "curve": "bls12-381", "attributes": 100},
    "Scaling": {"kind": "scaling", "goal": "OD", "scheme": ["ac17"]},
}


def _take(inquiry: Inquiry, body: bytes) -> Snapshot:
    request = read_json(SnapshotRequest, body)
    kind = request.kind or "leaderboard"
    try:
        query = _KINDS[kind].parameters.model_validate(request.model_extra)
    except ValidationError as error:
        raise first_problem(error.errors()) from None
    comparison = _KINDS[kind].answer(inquiry, query)
    testbed = (
        comparison.a if isinstance(comparison, HeadToHead) else comparison
    ).conditions.testbed
    return Snapshot(
        id=digest([kind, comparison.model_dump(mode="json")]),
        kind=kind,
        title=f"{kind.replace('head-to-', 'head to ').capitalize()}: "
        + comparison.caption.partition(", security band")[0],
        created_at=datetime.now(UTC).replace(microsecond=0),
        testbed=get_testbed(inquiry.session, testbed) if testbed else None,
        comparison=comparison,
    )


def _exports(
    catalog: Catalog, snapshot: Snapshot, public_url: str | None
) -> dict[tuple[str, str], str]:
    table = _KINDS[snapshot.kind].tabulate(catalog, snapshot.comparison)
    url = public_url and quote(f"{public_url}/snapshots/{snapshot.id}", safe=":/[]%")
    unitless = {
        "json": snapshot.model_dump_json(),
        "bibtex": to_bibtex(
            snapshot.id, snapshot.title, table.caption, snapshot.created_at.year, url
        ),
    }
    return {(format, "ms"): text for format, text in unitless.items()} | {
        (format, unit): render(table, unit)
        for format, render in RENDERERS.items()
        for unit in get_args(Unit)
    }


@router.post(
    "/snapshots",
    status_code=201,
    response_model=Snapshot,
    responses={200: {"model": Snapshot, "description": "This snapshot was there already"}},
    dependencies=[NO_PARAMETERS],
    openapi_extra=json_body(SnapshotRequest, _EXAMPLES),
)
def create_snapshot(
    submitter: Submitter,
    body: Body,
    inquiry: CurrentInquiry,
    service: CurrentService,
    request: Request,
) -> Response:
    """Freezes a comparison and all its exports. The same content gives the same snapshot."""
    snapshot = _take(inquiry, body)
    exports = _exports(inquiry.catalog, snapshot, service.settings.public_url)
    if (size := max(len(text.encode()) for text in exports.values())) > MAX_SNAPSHOT_BYTES:
        raise InputError(
            f"the snapshot would have {size:,} bytes, past the limit of {MAX_SNAPSHOT_BYTES:,}. "
            "Ask for fewer schemes, curves or sizes."
        )
    # A request that waited for a second connection while holding one could exhaust the pool.
    inquiry.session.close()
    with service.sessions.begin() as session:
        new = snapshots.add_snapshot(session, snapshot, submitter.name, exports)
        document = snapshots.get_export(session, snapshot.id, "json", "ms")
    location = {"Location": request.url_for("get_snapshot", id=snapshot.id).path}
    return Response(document, 201 if new else 200, location, MEDIA_TYPES["json"])


@router.get("/snapshots")
def list_snapshots(
    query: Annotated[SnapshotsParameters, Query()], session: Reader
) -> Page[SnapshotHeading]:
    """The newest come first."""
    return snapshots.list_snapshots(session, query.position, query.limit)


@router.get(
    "/snapshots/{id}", response_model=Snapshot, responses=text_responses(*RENDERERS, "bibtex")
)
def get_snapshot(
    id: str, query: Annotated[SnapshotParameters, Query()], session: Reader
) -> Response:
    """The bytes that were stored when the snapshot was made."""
    unit = query.unit if query.format in RENDERERS else "ms"
    text = snapshots.get_export(session, id.strip().lower(), query.format, unit)
    if text is None:
        raise HTTPException(
            404, f"There is no snapshot {shorten(id)!r}. GET /api/v1/snapshots lists them."
        )
    spend(len(text) // 100, "reading the snapshot")
    forever = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(text, headers=forever, media_type=MEDIA_TYPES[query.format])
