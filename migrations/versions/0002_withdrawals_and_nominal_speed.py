"""Withdrawals, a testbed for each submitter, and figures that follow the nominal speed."""

import hashlib
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_FALSE = sa.text("false")
_TIME = sa.DateTime(timezone=True)
_TESTBED_IDENTITY = (
    *("cpu_model", "cpu_features", "compiler", "flags", "relic_digest", "yardstick_version"),
    *("package_manifest", "source", "submitter"),
)
_COMPARISON_IDENTITY = (
    *("family", "testbed", "revision", "arithmetic", "sharing", "security", "source"),
    "workload_id",
)


def upgrade() -> None:
    op.create_table(
        "withdrawals",
        sa.Column("id", sa.BigInteger(), sa.Identity(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("withdrawn_by", sa.Text(), nullable=False),
        sa.Column("withdrawn_at", _TIME, server_default=sa.text("now()"), nullable=False),
        sa.Column("restored_by", sa.Text()),
        sa.Column("restored_at", _TIME),
    )
    op.create_index(
        "withdrawals_by_kind_target",
        "withdrawals",
        ["kind", "target"],
        unique=True,
        postgresql_where="restored_at IS NULL",
    )
    for table, flag in (
        ("schemes", "listed"),
        ("measurements", "withdrawn"),
        ("testbeds", "outdated"),
    ):
        op.add_column(table, sa.Column(flag, sa.Boolean(), server_default=_FALSE, nullable=False))
    op.add_column(
        "testbeds", sa.Column("yardsticks", sa.JSON(), server_default="{}", nullable=False)
    )
    op.add_column("testbeds", sa.Column("claimed_at", _TIME))
    op.add_column(
        "testbeds",
        sa.Column("source", sa.Text(), sa.Computed("description ->> 'source'", persisted=True)),
    )
    op.create_index(
        "testbeds_by_source_measurement_count_id", "testbeds", ["source", "measurement_count", "id"]
    )
    op.add_column(
        "comparisons", sa.Column("contents", sa.JSON(), server_default="{}", nullable=False)
    )
    op.create_index("comparisons_by_family_workload_id", "comparisons", ["family", "workload_id"])
    op.add_column("rounds", sa.Column("inner_yardsticks_ns", sa.ARRAY(sa.BigInteger())))
    op.add_column("rounds", sa.Column("preemption_ns", sa.ARRAY(sa.BigInteger())))
    op.add_column("rounds", sa.Column("sample_counts", sa.ARRAY(sa.BigInteger())))
    # Compressing them would take most of a large upload's time.
    for series in ("samples_ns", "yardsticks_ns", "inner_yardsticks_ns", "preemption_ns"):
        op.execute(f"ALTER TABLE rounds ALTER {series} SET STORAGE EXTERNAL")
    op.add_column("rounds", sa.Column("findings", sa.JSON()))
    # A default fills the rows that are there without writing them again.
    op.add_column("rounds", sa.Column("release", sa.Text(), server_default="0.1.0"))
    op.alter_column("rounds", "release", server_default=None)
    op.add_column("uploads", sa.Column("number", sa.BigInteger(), sa.Identity(), nullable=False))
    op.create_unique_constraint("uploads_unique_number", "uploads", ["number"])
    op.add_column("uploads", sa.Column("testbed_id", sa.Text(), sa.ForeignKey("testbeds.id")))
    op.add_column("uploads", sa.Column("nominal_yardstick_ns", sa.BigInteger()))

    op.execute("""
        UPDATE rounds r SET findings = json_build_object(
            'counts', m.summary->'counts', 'output', m.summary->'output',
            'budget', m.summary->'budget', 'peak_memory_bytes', m.summary->'peak_memory_bytes')
        FROM measurements m
        WHERE m.id = r.measurement_id
          AND r.id IN (SELECT min(id) FROM rounds GROUP BY measurement_id, job_id, upload_id)
    """)
    op.execute("""
        UPDATE uploads u SET (testbed_id, nominal_yardstick_ns) = (
            SELECT t.id, (t.description->>'nominal_yardstick_ns')::bigint
            FROM rounds r JOIN measurements m ON m.id = r.measurement_id
                 JOIN comparisons c ON c.id = m.comparison_id JOIN testbeds t ON t.id = c.testbed_id
            WHERE r.upload_id = u.id LIMIT 1)
    """)
    op.alter_column("uploads", "testbed_id", nullable=False)
    op.alter_column("uploads", "nominal_yardstick_ns", nullable=False)
    _part_submitters()
    # `pairbench migrate` then derives their nominal speeds, figures and totals from the rounds.
    op.execute("""
        UPDATE testbeds t SET outdated = true,
            claimed_at = (SELECT max(claimed_at) FROM jobs WHERE testbed_id = t.id)
    """)


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def _part_submitters() -> None:
    """Uploads with one description were pooled. The first submitter keeps the testbed."""
    submitters = _run("""
        SELECT testbed_id, submitter, description FROM uploads JOIN testbeds t ON t.id = testbed_id
        WHERE submitter <> (SELECT submitter FROM uploads WHERE testbed_id = t.id
                            ORDER BY created_at, id LIMIT 1)
    """)
    later = {(row.testbed_id, row.submitter): row.description for row in submitters}
    for (shared, submitter), description in later.items():
        own = description | {"submitter": submitter}
        own["id"] = _digest({name: own.get(name) for name in _TESTBED_IDENTITY})
        _run(
            "INSERT INTO testbeds (id, description) VALUES (:id, :d)",
            id=own["id"],
            d=json.dumps(own),
        )
        _run(
            "UPDATE uploads SET testbed_id = :own WHERE testbed_id = :shared AND submitter = :who",
            own=own["id"],
            shared=shared,
            who=submitter,
        )
        _move_rounds(own["id"])
    if later:
        _run("""
            DELETE FROM measurements m WHERE summary->>'source' = 'self-reported'
                AND NOT EXISTS (SELECT FROM rounds WHERE measurement_id = m.id)
        """)
        _run("""
            DELETE FROM comparisons c
            WHERE NOT EXISTS (SELECT FROM measurements WHERE comparison_id = c.id)
        """)


def _move_rounds(testbed: str) -> None:
    """Gives the rounds of that testbed's uploads measurements and comparisons on it."""
    own = "upload_id IN (SELECT id FROM uploads WHERE testbed_id = :testbed)"
    measurements = _run(
        "SELECT id, comparison_id, summary FROM measurements "
        f"WHERE id IN (SELECT measurement_id FROM rounds WHERE {own}) ORDER BY number",
        testbed=testbed,
    )
    for old, old_comparison, stored in measurements.all():
        summary = stored | {"testbed": testbed}
        comparison = _digest({name: summary[name] for name in _COMPARISON_IDENTITY})
        identity = ("testbed", "revision", "cell", "curve_options", "operation")
        new = _digest([summary[name] for name in identity])
        shared = "family, revision_id, workload_id, arithmetic, sharing, security, source"
        _run(
            f"INSERT INTO comparisons (id, testbed_id, {shared}) SELECT :new, :testbed, {shared} "
            "FROM comparisons WHERE id = :old ON CONFLICT DO NOTHING",
            new=comparison,
            testbed=testbed,
            old=old_comparison,
        )
        searched = "cell, operation, scheme, scheme_digest, curve"
        _run(
            f"INSERT INTO measurements (id, comparison_id, summary, {searched}) SELECT :new, "
            f":comparison, CAST(:summary AS json), {searched} FROM measurements WHERE id = :old",
            new=new,
            comparison=comparison,
            summary=json.dumps(summary),
            old=old,
        )
        _run(
            f"UPDATE rounds SET measurement_id = :new WHERE measurement_id = :old AND {own}",
            new=new,
            old=old,
            testbed=testbed,
        )
