"""Testbeds."""

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.fairness.provenance import TestbedNoise
from pairbench.results import Testbed
from pairbench.store.models.results import TestbedRow

# The order in which testbeds are offered, and in which a default is sought.
PREFERENCE = (
    TestbedRow.description["source"].as_string() != "measured",
    TestbedRow.measurement_count.desc(),
    TestbedRow.id,
)


def register_testbed(session: Session, testbed: Testbed) -> Testbed:
    """The testbed as the server knows it: with the first nominal speed that it was given."""
    row = {"id": testbed.id, "description": testbed.model_dump()}
    session.execute(insert(TestbedRow).values(row).on_conflict_do_nothing())
    return get_testbed(session, testbed.id)


def get_testbed(session: Session, testbed_id: str) -> Testbed:
    return Testbed.model_validate(session.get_one(TestbedRow, testbed_id).description)


def list_testbeds(session: Session) -> list[TestbedNoise]:
    """Measured ones first, and then those with the most measurements."""
    query = select(
        TestbedRow.description,
        TestbedRow.measurement_count,
        TestbedRow.noisy_count,
        TestbedRow.total_width,
    )
    return [
        TestbedNoise(
            **description,
            measurement_count=count,
            noisy_share=noisy / count if count else None,
            mean_interval_width=width / count / 10**6 if count else None,
        )
        for description, count, noisy, width in session.execute(query.order_by(*PREFERENCE))
    ]
