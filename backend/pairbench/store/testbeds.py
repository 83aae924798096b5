"""Testbeds."""

from sqlalchemy import Executable, any_, func, select, union_all, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.common.paging import Page, page
from pairbench.comparisons.provenance import TestbedNoise
from pairbench.comparisons.succession import successor_uses
from pairbench.model import Testbed
from pairbench.store.models.jobs import WorkerRow
from pairbench.store.models.results import TestbedRow
from pairbench.store.pages import items_that_fit, json_bytes
from pairbench.store.workers import IS_ALIVE, live_workers

# The self-reported testbeds that an answer offers, besides the one that it is about.
MAX_UPLOADED_OFFERED = 10

_MEASURED = TestbedRow.source == "measured"
_SHIPPED = TestbedRow.source == "shipped"
_ANNOUNCED = WorkerRow.announcement["testbed"]["id"].as_string()
_WORKING = select(_ANNOUNCED).where(IS_ALIVE, _ANNOUNCED.is_not(None))
_LAST_CLAIM = (
    select(func.max(TestbedRow.claimed_at)).where(_MEASURED).correlate(None).scalar_subquery()
)
# A restart of the only worker retires nothing, and brings no retired testbed back.
_IS_LIVE = TestbedRow.id.in_(_WORKING) | (
    ~_WORKING.exists() & func.coalesce(TestbedRow.claimed_at == _LAST_CLAIM, False)
)
_LIVE = select(TestbedRow.description).where(_MEASURED, _IS_LIVE)
_COLUMNS = (column for column in TestbedRow.__table__.c if column.name != "yardsticks")
_LISTING = select(*_COLUMNS, _IS_LIVE.label("live")).order_by(
    ~_MEASURED, _SHIPPED, _IS_LIVE.desc(), TestbedRow.measurement_count.desc(), TestbedRow.id
)
_FULLEST_UPLOADED = (
    select(TestbedRow.id)
    .where(TestbedRow.source == "self-reported")
    .order_by(TestbedRow.measurement_count.desc(), TestbedRow.id.desc())
    .limit(MAX_UPLOADED_OFFERED)
)
_OFFERED_IDS = union_all(select(TestbedRow.id).where(_MEASURED | _SHIPPED), _FULLEST_UPLOADED)
_OFFERED = _LISTING.where(TestbedRow.id == any_(func.array(_OFFERED_IDS.scalar_subquery())))


def register_testbed(session: Session, testbed: Testbed) -> None:
    row = {
        "id": testbed.id,
        "description": testbed.model_dump(include={*Testbed.model_fields, "id"}),
    }
    session.execute(insert(TestbedRow).values(row).on_conflict_do_nothing())


def note_claim(session: Session, testbed: Testbed) -> None:
    own = update(TestbedRow).where(TestbedRow.id == testbed.id)
    session.execute(own.values(claimed_at=func.clock_timestamp()))


def get_testbed(session: Session, testbed_id: str) -> Testbed:
    return Testbed.model_validate(session.get_one(TestbedRow, testbed_id).description)


def _live(session: Session) -> list[Testbed]:
    """Asks the workers first, since a testbed has no row before its first job."""
    announced = [worker.testbed for worker in live_workers(session) if worker.testbed]
    return announced or list(map(Testbed.model_validate, session.scalars(_LIVE)))


def _read(session: Session, query: Executable) -> list[TestbedNoise]:
    rows = session.execute(query)
    found = [TestbedNoise.of(r.description, r.live, r.created_at, r._mapping) for r in rows]
    live = _live(session) if any(each.retired for each in found) else []
    return [
        each.model_copy(update={"successor_uses": successor_uses(each, live)})
        if each.retired
        else each
        for each in found
    ]


def list_testbeds(session: Session, cursor: int | None, limit: int) -> Page[TestbedNoise]:
    """Lists measured ones first, of those the live ones, and then the fullest. Shipped ones
    come last."""
    start = cursor or 0
    sizes = _LISTING.with_only_columns(json_bytes(TestbedRow.description))
    limit = items_that_fit(session.scalars(sizes.offset(start).limit(limit))) or limit
    found = _read(session, _LISTING.offset(start).limit(limit + 1))
    return page(list(enumerate(found, start + 1)), limit)


def offered_testbeds(session: Session, only: str | None = None) -> list[TestbedNoise]:
    """All but the self-reported ones, and the fullest of those, so that the number of uploads costs
    a question nothing. With `only`, the testbed with that id, if there is one."""
    return _read(session, _LISTING.where(TestbedRow.id == only) if only else _OFFERED)
