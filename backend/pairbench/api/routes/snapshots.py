"""Snapshots: comparisons that are rendered once, and then served byte for byte."""

from datetime import UTC, datetime
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel
from sqlalchemy.orm import Session

from pairbench.api.access import Submitter
from pairbench.api.bodies import Body
from pairbench.api.dependencies import (
    NO_PARAMETERS,
    CurrentService,
    PageParameters,
    Reader,
    Resolver,
)
from pairbench.api.exports import MEDIA_TYPES, text_responses
from pairbench.api.openapi import json_body
from pairbench.common import InputError, digest, one_of, shorten, spend
from pairbench.common.inputs import read_json
from pairbench.common.paging import Page
from pairbench.comparisons.head_to_head import HeadToHead
from pairbench.comparisons.renewal import incomplete_until_renewed
from pairbench.comparisons.resolver import QueryResolver
from pairbench.model import Testbed
from pairbench.model.results import ResultsDocument
from pairbench.questions import parameters
from pairbench.questions.kinds import KINDS, KindName
from pairbench.reports import RENDERERS, Format
from pairbench.reports.frozen import MOST_LINES, rendering_key, renderings
from pairbench.reports.latex import to_bibtex
from pairbench.reports.titles import Comparison, title
from pairbench.store import snapshots
from pairbench.store.documents import FROZEN_ROUNDS, freeze_rounds, snapshot_document
from pairbench.store.snapshots import SnapshotHeading
from pairbench.store.testbeds import get_testbed

router = APIRouter(tags=["snapshots"])

# Of one export. Anyone may read a snapshot, so none may be dear to serve.
MAX_SNAPSHOT_BYTES = 16 << 20

# Texts, by format and unit.
_Exports = dict[tuple[str, str], str]


class SnapshotRequest(BaseModel, extra="allow"):
    """`kind`, and the parameters of the route of that name."""

    kind: Annotated[KindName, one_of(KINDS, "kind")] | None = None


class Snapshot(SnapshotHeading, frozen=True):
    """`comparison` is the answer of the route that `kind` names, as it was."""

    kind: KindName
    testbed: Testbed | None
    comparison: Comparison


class SnapshotParameters(parameters.LatexParameters):
    format: Annotated[Literal[Format, "bibtex"], one_of(MEDIA_TYPES, "format")] = "json"
    unit: parameters.AnyUnit = "ms"


_EXAMPLES = {
    "A leaderboard": {"goal": "OD", "curve": "bls12-381", "attributes": 100},
    "Scaling": {"kind": "scaling", "goal": "OD", "scheme": ["ac17"]},
}


def _take(resolver: QueryResolver, session: Session, body: bytes) -> Snapshot:
    request = read_json(SnapshotRequest, body)
    kind = request.kind or "leaderboard"
    query = KINDS[kind].read(request.model_extra)
    comparison = incomplete_until_renewed(KINDS[kind].answer(resolver, query), query)
    testbed = (
        comparison.a if isinstance(comparison, HeadToHead) else comparison
    ).conditions.testbed
    return Snapshot(
        id=digest([kind, comparison.model_dump(mode="json")]),
        kind=kind,
        title=title(resolver.catalog, comparison),
        created_at=datetime.now(UTC).replace(microsecond=0),
        testbed=get_testbed(session, testbed) if testbed else None,
        comparison=comparison,
    )


def _titled_exports(snapshot: Snapshot, public_url: str | None) -> _Exports:
    url = public_url and quote(f"{public_url}/snapshots/{snapshot.id}", safe=":/[]%")
    caption, year = snapshot.comparison.caption, snapshot.created_at.year
    return {
        ("json", "ms"): snapshot.model_dump_json(),
        ("bibtex", "ms"): to_bibtex(snapshot.id, snapshot.title, caption, year, url),
    }


def _require_small(exports: _Exports) -> None:
    if (size := max(len(text.encode()) for text in exports.values())) > MAX_SNAPSHOT_BYTES:
        raise InputError(
            f"the snapshot would have {size:,} bytes, past the limit of {MAX_SNAPSHOT_BYTES:,}. "
            "Ask for fewer schemes, curves or sizes."
        )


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
    resolver: Resolver,
    reader: Reader,
    service: CurrentService,
    request: Request,
) -> Response:
    """Freezes a comparison and all its exports. The same content gives the same snapshot."""
    snapshot = _take(resolver, reader, body)
    table = KINDS[snapshot.kind].tabulate(resolver.catalog, snapshot.comparison)
    exports = renderings(table.naming_machine(resolver.testbeds))
    exports[FROZEN_ROUNDS] = freeze_rounds(reader, snapshot.comparison.model_dump())
    # A request that waited for a second connection while holding one could exhaust the pool.
    reader.close()
    with service.sessions.begin() as session:
        own_title = snapshots.reserve_title(session, snapshot.title)
        snapshot = snapshot.model_copy(update={"title": own_title})
        exports |= _titled_exports(snapshot, service.settings.public_url)
        _require_small(exports)
        new = snapshots.add_snapshot(session, snapshot, submitter.name, exports)
        document = snapshots.get_export(session, snapshot.id, "json", "ms")
    location = {"Location": request.url_for("get_snapshot", id=snapshot.id).path}
    return Response(document, 201 if new else 200, location, MEDIA_TYPES["json"])


@router.get("/snapshots")
def list_snapshots(
    query: Annotated[PageParameters, Query()], session: Reader
) -> Page[SnapshotHeading]:
    """The newest come first."""
    return snapshots.list_snapshots(session, query.position, query.limit)


def _stored(session: Session, id: str, format: str, unit: str) -> str:
    text = snapshots.get_export(session, id.strip().lower(), format, unit)
    if text is None and snapshots.get_export(session, id.strip().lower(), "bibtex", "ms"):
        raise InputError(
            f"this snapshot is from release 0.1.0 or has over {MOST_LINES} rows, so it was stored "
            "only in ms and us. Ask for one of those, without `document_class` and `bare`."
        )
    if text is None:
        raise HTTPException(
            404, f"There is no snapshot {shorten(id)!r}. GET /api/v1/snapshots lists them."
        )
    return text


@router.get(
    "/snapshots/{id}", response_model=Snapshot, responses=text_responses(*RENDERERS, "bibtex")
)
def get_snapshot(
    id: str, query: Annotated[SnapshotParameters, Query()], session: Reader
) -> Response:
    """The bytes that were stored when the snapshot was made."""
    key = rendering_key(query.format, query.unit, query.document_class, query.bare)
    text = _stored(session, id, *key)
    spend(len(text) // 100, "reading the snapshot")
    forever = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(text, headers=forever, media_type=MEDIA_TYPES[query.format])


@router.get("/snapshots/{id}/results", dependencies=[NO_PARAMETERS])
def get_snapshot_results(id: str, resolver: Resolver, session: Reader) -> ResultsDocument:
    """The rounds that the snapshot froze, as a results document."""
    return snapshot_document(session, resolver.catalog, _stored(session, id, "json", "ms"))
