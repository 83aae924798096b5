"""Uploads, snapshots, and measurements keyed by their content. Earlier results are dropped."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def upgrade() -> None:
    op.drop_table("rounds")
    op.drop_table("measurements")
    op.execute("DELETE FROM comparisons")
    op.execute("UPDATE testbeds SET measurement_count = 0")
    for name in ("noisy_count", "total_width"):
        op.add_column(
            "testbeds", sa.Column(name, sa.BigInteger(), server_default="0", nullable=False)
        )
    now = sa.text("now()")
    op.create_table(
        "uploads",
        *_texts("id", "submitter"),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=now, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "measurements",
        *_texts("id"),
        sa.Column("number", sa.BigInteger(), sa.Identity(), nullable=False),
        *_texts("comparison_id", "cell", "operation", "scheme", "scheme_digest", "curve"),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.ForeignKeyConstraint(["comparison_id"], ["comparisons.id"]),
        sa.UniqueConstraint("number", name="measurements_unique_number"),
        sa.Index("measurements_by_comparison_id", "comparison_id"),
        sa.Index("measurements_by_cell", "cell"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", sa.BigInteger(), sa.Identity(), primary_key=True),
        sa.Column("measurement_id", sa.Text(), sa.ForeignKey("measurements.id"), nullable=False),
        sa.Column("job_id", sa.Text(), sa.ForeignKey("jobs.id")),
        sa.Column("upload_id", sa.Text(), sa.ForeignKey("uploads.id")),
        sa.Column("samples_ns", sa.ARRAY(sa.BigInteger()), nullable=False),
        sa.Column("yardsticks_ns", sa.ARRAY(sa.BigInteger()), nullable=False),
        sa.CheckConstraint("(job_id IS NULL) <> (upload_id IS NULL)", "one_origin"),
        sa.Index("rounds_by_measurement_id", "measurement_id"),
        *(
            sa.Index(
                f"rounds_by_{origin}_measurement_id",
                origin,
                "measurement_id",
                postgresql_where=f"{origin} IS NOT NULL",
            )
            for origin in ("job_id", "upload_id")
        ),
    )
    op.create_table(
        "snapshots",
        *_texts("id"),
        sa.Column("number", sa.BigInteger(), sa.Identity(), nullable=False),
        *_texts("kind", "title", "submitter"),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=now, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("number", name="snapshots_unique_number"),
    )
    op.create_table(
        "snapshot_exports",
        *_texts("snapshot_id", "format", "unit", "text"),
        sa.PrimaryKeyConstraint("snapshot_id", "format", "unit"),
        sa.ForeignKeyConstraint(["snapshot_id"], ["snapshots.id"]),
    )
