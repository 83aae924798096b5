"""Testbeds."""

from typing import Self

from sqlalchemy import Executable, any_, func, select, union_all, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.fairness.provenance import TestbedNoise
from pairbench.metering import spend, steps_left
from pairbench.paging import Page, page
from pairbench.results import Testbed
from pairbench.store.models.jobs import WorkerRow
from pairbench.store.models.results import TestbedRow
from pairbench.store.pages import items_that_fit, json_bytes
from pairbench.store.workers import IS_ALIVE

# The self-reported testbeds that an answer offers, besides the one that it is about.
MAX_UPLOADED_OFFERED = 10
_STEPS_PER_ID = 5

_MEASURED = TestbedRow.source == "measured"
_ANNOUNCED = WorkerRow.announcement["testbed"]["id"].as_string()
_WORKING = select(_ANNOUNCED).where(IS_ALIVE, _ANNOUNCED.is_not(None))
_LAST_CLAIM = (
    select(func.max(TestbedRow.claimed_at)).where(_MEASURED).correlate(None).scalar_subquery()
)
# A restart of the only worker retires nothing, and brings no retired testbed back.
_IS_LIVE = TestbedRow.id.in_(_WORKING) | (
    ~_WORKING.exists() & func.coalesce(TestbedRow.claimed_at == _LAST_CLAIM, False)
)
_COLUMNS = (column for column in TestbedRow.__table__.c if column.name != "yardsticks")
_LISTING = select(*_COLUMNS, _IS_LIVE.label("live")).order_by(
    ~_MEASURED, _IS_LIVE.desc(), TestbedRow.measurement_count.desc(), TestbedRow.id
)
_FULLEST_UPLOADED = (
    select(TestbedRow.id)
    .where(TestbedRow.source == "self-reported")
    .order_by(TestbedRow.measurement_count.desc(), TestbedRow.id.desc())
    .limit(MAX_UPLOADED_OFFERED)
)
_OFFERED_IDS = union_all(select(TestbedRow.id).where(_MEASURED), _FULLEST_UPLOADED)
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


def _read(session: Session, query: Executable) -> list[TestbedNoise]:
    return [
        TestbedNoise(
            **row.description,
            live=row.live,
            first_seen_at=row.created_at,
            measurement_count=(count := row.measurement_count),
            noisy_share=row.noisy_count / count if count else None,
            mean_interval_width=row.total_width / count / 10**6 if count else None,
        )
        for row in session.execute(query)
    ]


def list_testbeds(session: Session, cursor: int | None, limit: int) -> Page[TestbedNoise]:
    """Measured ones first, of those the live ones, and then those with the most measurements."""
    start = cursor or 0
    sizes = _LISTING.with_only_columns(json_bytes(TestbedRow.description))
    limit = items_that_fit(session.scalars(sizes.offset(start).limit(limit))) or limit
    found = _read(session, _LISTING.offset(start).limit(limit + 1))
    return page(list(enumerate(found, start + 1)), limit)


def testbed_ids(session: Session) -> list[str]:
    ids = session.scalars(select(TestbedRow.id).limit(steps_left() // _STEPS_PER_ID + 1)).all()
    spend(_STEPS_PER_ID * len(ids), "looking through the testbeds")
    return list(ids)


class OfferedTestbeds(dict[str, TestbedNoise]):
    """By id, in the order of `list_testbeds`: the measured ones, the fullest self-reported ones,
    and any other once it is asked for. So the number of uploads costs a question nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__((testbed.id, testbed) for testbed in _read(session, _OFFERED))
        self._session = session

    def include(self, testbed_id: str | None) -> Self:
        """Adds the testbed, if there is one with this id."""
        if testbed_id and testbed_id not in self:
            own = _LISTING.where(TestbedRow.id == testbed_id)
            self.update((testbed.id, testbed) for testbed in _read(self._session, own))
        return self

    def __missing__(self, testbed_id: str) -> TestbedNoise:
        if testbed_id not in self.include(testbed_id):
            raise KeyError(testbed_id)
        return self[testbed_id]
