"""The tables. A change here needs a migration."""

from datetime import datetime
from typing import Annotated, Any, ClassVar

from sqlalchemy import (
    ARRAY,
    JSON,
    BigInteger,
    CheckConstraint,
    DateTime,
    ForeignKey,
    Identity,
    Index,
    MetaData,
    Text,
    UniqueConstraint,
    func,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from pairbench.sweep import EffortName

Key = Annotated[str, mapped_column(primary_key=True)]
Serial = Annotated[int, mapped_column(Identity(), primary_key=True)]
Created = Annotated[datetime, mapped_column(server_default=func.now())]
Count = Annotated[int, mapped_column(server_default="0")]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "%(table_name)s_by_%(column_0_N_name)s",
            "uq": "%(table_name)s_unique_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        int: BigInteger,
        datetime: DateTime(timezone=True),
        list[int]: ARRAY(BigInteger),
        # Not JSONB, which would reorder a placement's components.
        dict[str, Any]: JSON,
    }


class TestbedRow(Base):
    __tablename__ = "testbeds"

    id: Mapped[Key]
    description: Mapped[dict[str, Any]]
    measurement_count: Mapped[Count]
    created_at: Mapped[Created]


class RevisionRow(Base):
    """A revision is as new as the first measurement made at it."""

    __tablename__ = "revisions"

    id: Mapped[Key]
    created_at: Mapped[Created]


class WorkloadRow(Base):
    __tablename__ = "workloads"

    id: Mapped[Key]
    fields: Mapped[dict[str, Any]]
    label: Mapped[str]
    size: Mapped[int]


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (Index(None, "submitter", "claimed_at"),)

    id: Mapped[Key]
    number: Mapped[int] = mapped_column(Identity(), unique=True)
    submitter: Mapped[str]
    sweep: Mapped[dict[str, Any]]
    effort: Mapped[EffortName] = mapped_column(Text)
    status: Mapped[str] = mapped_column(server_default="queued")
    testbed_id: Mapped[str | None] = mapped_column(ForeignKey("testbeds.id"))
    cell_count: Mapped[int]
    succeeded_count: Mapped[Count]
    failed_count: Mapped[Count]
    created_at: Mapped[Created]
    started_at: Mapped[datetime | None]
    claimed_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]


class PieceRow(Base):
    __tablename__ = "pieces"
    __table_args__ = (
        CheckConstraint("(status = 'running') = (lease_ends_at IS NOT NULL)", "leased_if_running"),
    )

    id: Mapped[Serial]
    job_id: Mapped[str] = mapped_column(ForeignKey("jobs.id"), index=True)
    status: Mapped[str] = mapped_column(server_default="queued", index=True)
    attempt: Mapped[Count]
    lost_leases: Mapped[Count]
    lease_ends_at: Mapped[datetime | None]
    rounds_done: Mapped[Count]


class CellRow(Base):
    """A cell of a job. It has failed if it has a message."""

    __tablename__ = "cells"

    id: Mapped[Serial]
    piece_id: Mapped[int] = mapped_column(ForeignKey("pieces.id"), index=True)
    workload_id: Mapped[str] = mapped_column(ForeignKey("workloads.id"))
    description: Mapped[dict[str, Any]]
    message: Mapped[str | None]
    log: Mapped[str | None]


class ComparisonRow(Base):
    """The conditions that a set of measurements share. A leaderboard reads just one such set."""

    __tablename__ = "comparisons"
    __table_args__ = (Index(None, "testbed_id", "family", "workload_id"),)

    id: Mapped[Key]
    family: Mapped[str]
    testbed_id: Mapped[str] = mapped_column(ForeignKey("testbeds.id"))
    revision_id: Mapped[str] = mapped_column(ForeignKey("revisions.id"))
    workload_id: Mapped[str] = mapped_column(ForeignKey("workloads.id"))
    arithmetic: Mapped[str]
    sharing: Mapped[str]
    security: Mapped[str]
    source: Mapped[str]
    measurement_count: Mapped[Count]


class MeasurementRow(Base):
    """`summary` is the measurement without its workload and rounds, and follows from the rounds."""

    __tablename__ = "measurements"
    __table_args__ = (UniqueConstraint("comparison_id", "cell", "options_digest", "operation"),)

    id: Mapped[Serial]
    comparison_id: Mapped[str] = mapped_column(ForeignKey("comparisons.id"))
    cell: Mapped[str]
    options_digest: Mapped[str]
    operation: Mapped[str]
    scheme_digest: Mapped[str]
    curve: Mapped[str]
    summary: Mapped[dict[str, Any]]


class RoundRow(Base):
    """Raw samples. Rows are only ever added."""

    __tablename__ = "rounds"
    __table_args__ = (Index(None, "job_id", "measurement_id"),)

    id: Mapped[Serial]
    measurement_id: Mapped[int] = mapped_column(ForeignKey("measurements.id"), index=True)
    job_id: Mapped[str] = mapped_column(ForeignKey("jobs.id"))
    samples_ns: Mapped[list[int]]
    yardsticks_ns: Mapped[list[int]]
