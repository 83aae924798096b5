"""The tables of jobs. A change here needs a migration."""

from datetime import datetime
from typing import Any

from sqlalchemy import CheckConstraint, ForeignKey, Identity, Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from pairbench.model import EffortName
from pairbench.planning.jobs import Status
from pairbench.store.models.base import Base, Count, Created, Key, Serial


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "submitter", "claimed_at"),
        UniqueConstraint("idempotency_digest", "submitter"),
    )

    id: Mapped[Key]
    number: Mapped[int] = mapped_column(Identity(), unique=True)
    submitter: Mapped[str]
    sweep: Mapped[dict[str, Any]]
    effort: Mapped[EffortName] = mapped_column(Text)
    skip_measured: Mapped[bool]
    left_out: Mapped[list[str]]
    idempotency_digest: Mapped[str | None]
    status: Mapped[Status] = mapped_column(Text, server_default="queued", index=True)
    testbed_id: Mapped[str | None] = mapped_column(ForeignKey("testbeds.id"))
    cell_count: Mapped[int]
    succeeded_count: Mapped[Count]
    failed_count: Mapped[Count]
    skipped_count: Mapped[Count]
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
    estimated_seconds: Mapped[float]
    # Rounds of all its cells together. The worker reports how many are done, and their mean time.
    round_count: Mapped[int]
    rounds_done: Mapped[Count]
    round_seconds: Mapped[float | None]


class CellRow(Base):
    """A cell of a job. It has failed if it has a message."""

    __tablename__ = "cells"

    id: Mapped[Serial]
    piece_id: Mapped[int] = mapped_column(ForeignKey("pieces.id"), index=True)
    workload_id: Mapped[str] = mapped_column(ForeignKey("workloads.id"))
    description: Mapped[dict[str, Any]]
    message: Mapped[str | None]
    log: Mapped[str | None]


class WorkerRow(Base):
    __tablename__ = "workers"
    # It describes processes, so it is not exported and does not stand in the way of an import.
    __table_args__ = ({"info": {"transient": True}},)

    id: Mapped[Key]
    number: Mapped[int] = mapped_column(Identity(), unique=True)
    announcement: Mapped[dict[str, Any]]
    started_at: Mapped[Created]
    seen_at: Mapped[datetime]
    alive_until: Mapped[datetime]
