"""The tables of results. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    ForeignKey,
    Index,
    UniqueConstraint,
)
from sqlalchemy.orm import Mapped, mapped_column

from pairbench.store.models.base import Base, Count, Created, Key, Serial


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
