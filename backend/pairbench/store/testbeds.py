"""Testbeds."""

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.results import Testbed
from pairbench.store.models.results import TestbedRow


def register_testbed(session: Session, testbed: Testbed) -> Testbed:
    """The testbed as the server knows it: with the first nominal speed that it was given."""
    row = {"id": testbed.id, "description": testbed.model_dump()}
    session.execute(insert(TestbedRow).values(row).on_conflict_do_nothing())
    return Testbed.model_validate(session.get_one(TestbedRow, testbed.id).description)


def list_testbeds(session: Session) -> list[Testbed]:
    """Those with the most measurements come first."""
    query = select(TestbedRow.description).order_by(
        TestbedRow.measurement_count.desc(), TestbedRow.id
    )
    return [Testbed.model_validate(description) for description in session.scalars(query)]
