"""The tables of jobs. A change here needs a migration."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    CheckConstraint,
    ForeignKey,
    Identity,
    Index,
    Text,
)
from sqlalchemy.orm import Mapped, mapped_column

from pairbench.store.models.base import Base, Count, Created, Key, Serial
from pairbench.sweep import EffortName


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
