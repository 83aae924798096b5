"""Workers' heartbeats, estimates, idempotency keys and skipped cells."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "workers",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("number", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("announcement", sa.JSON(), nullable=False),
        sa.Column("started_at", moment, server_default=sa.text("now()"), nullable=False),
        sa.Column("seen_at", moment, nullable=False),
        sa.Column("alive_until", moment, nullable=False),
        sa.UniqueConstraint("number", name="workers_unique_number"),
    )
    for table, name, kind, default in (
        ("jobs", "skip_measured", sa.Boolean(), "false"),
        ("jobs", "idempotency_digest", sa.Text(), None),
        ("jobs", "skipped_count", sa.BigInteger(), "0"),
        ("pieces", "estimated_seconds", sa.Double(), "0"),
        ("pieces", "round_count", sa.BigInteger(), "1"),
        ("pieces", "round_seconds", sa.Double(), None),
    ):
        op.add_column(table, sa.Column(name, kind, server_default=default, nullable=not default))
    op.create_index("jobs_by_status", "jobs", ["status"])
    op.create_unique_constraint(
        "jobs_unique_idempotency_digest", "jobs", ["idempotency_digest", "submitter"]
    )
