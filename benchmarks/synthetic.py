"""Fills a database with a made-up history of measurements."""

import json
import random
from collections.abc import Iterator
from functools import cache
from itertools import chain, count, product
from types import SimpleNamespace

from sqlalchemy import insert, text, update
from sqlalchemy.orm import Session

from pairbench.common import digest
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.defaults import list_contents
from pairbench.families.registry import load_catalog
from pairbench.model import Testbed
from pairbench.model.results import CellResult, OperationOutcome, Output, Round, to_measurements
from pairbench.planning.sweeps import expand, read_sweep
from pairbench.store import open_database
from pairbench.store.measurements import add_comparisons
from pairbench.store.models.jobs import JobRow
from pairbench.store.models.results import ComparisonRow
from pairbench.store.rounds import copy_rows
from pairbench.store.testbeds import register_testbed

CATALOG = load_catalog()
_SCHEMES = [scheme.id for scheme in CATALOG.schemes_of("cp-abe")]
_YARDSTICK_NS = 100_000
_TESTBEDS = [
    Testbed(
        cpu_model=f"Synthetic {number}",
        cpu_features=["adx", "bmi2"],
        compiler="cc",
        flags="-O3",
        relic_digest="synthetic",
        yardstick_version=1,
        nominal_yardstick_ns=_YARDSTICK_NS,
    )
    for number in range(6)
]
_TESTBED_SHARES = [50, 20, 12, 8, 6, 4]
_SIZES = [1, 2, 5, 10, 20, 30, 50, 75, 100, 200, 500, 1000]
_METHODS = {("tuned", "lsss"): 0.9, ("reference", "tree"): 0.5, ("tuned", "tree"): 0.2}
_METHODS |= {("reference", "lsss"): 0.2, ("plain", "tree"): 0.1}
_COUNTERS = [f"counter_number_{number}" for number in range(22)]  # as many as a real cell has
_TEMPLATE_TEXTS = ["arithmetic", "sharing", "security", "cell", "operation", "scheme"]
_TEMPLATE_TEXTS += ["scheme_digest", "curve"]
_BANDS = {"125-128": 0.9, "100": 0.4, "129-135": 0.3}

# A template's measurement, moved to one comparison. The text that is hashed is `Summary.id`'s.
_STAMP = text("""
    INSERT INTO measurements
        (id, comparison_id, cell, operation, scheme, scheme_digest, curve, summary)
    SELECT left(encode(sha256(convert_to(format('["%s", "%s", "%s", %s, "%s"]', c.testbed_id,
               c.revision_id, moved.cell, t.options, t.operation), 'UTF8')), 'hex'), 20),
           c.id, moved.cell, t.operation, t.scheme, t.scheme_digest, t.curve,
           format(t.summary, moved.cell, c.workload_id, c.testbed_id, c.revision_id)::json
    FROM comparisons c
    JOIN templates t USING (arithmetic, sharing, security),
    LATERAL (SELECT left(md5(t.cell || c.workload_id), 20) AS cell) moved
    WHERE t.position < c.measurement_count
    ORDER BY c.id, t.position
""")
_ROUNDS = text("""
    INSERT INTO rounds (measurement_id, job_id, samples_ns, yardsticks_ns)
    SELECT m.id, 'synthetic',
           ARRAY(SELECT 5000000 + (m.number * r * i * 7919) % 99991 FROM generate_series(1, 9) i),
           ARRAY(SELECT 100000 + (m.number * r * i * 7907) % 997 FROM generate_series(1, 10) i)
    FROM measurements m, generate_series(1, :rounds) r
""")
_FINISH = text("""
    WITH dated AS (UPDATE revisions SET created_at = now() + ('x' || right(id, 6))::bit(24)::int
                                                     * interval '1 second')
    UPDATE testbeds t SET measurement_count =
        (SELECT coalesce(sum(measurement_count), 0) FROM comparisons WHERE testbed_id = t.id)
""")


@cache
def _template(arithmetic: str, sharing: str, band: str) -> tuple[list[dict[str, object]], int]:
    """Every placement on every curve of a band, and how many lead with a named variant."""
    sweep = {"schemes": _SCHEMES, "variants": "all", "curves": CATALOG.curves_in(band, "cp-abe")}
    cells = expand(read_sweep({**sweep, "arithmetic": arithmetic, "sharing": sharing}), CATALOG)
    noise = random.Random(f"{arithmetic} {sharing} {band}")
    blanks = {"cell": "%1$s", "workload_id": "%2$s", "testbed": "%3$s", "revision": "%4$s"}
    rows: list[dict[str, object]] = []
    named = 0
    for cell in sorted(cells, key=lambda cell: not cell.variants):
        family = CATALOG.families[cell.scheme.family]
        own = (
            o for o in family.operations if not o.optional or o.id in cell.scheme.extra_operations
        )
        times = {operation.id: noise.uniform(1e6, 6e7) for operation in own}
        rounds = [_round(times, noise) for _ in range(9)]
        result = CellResult(cell, rounds, dict(sorted(cell.curve.relic_options.items())), "")
        for m in to_measurements(result, _TESTBEDS[0]):
            summary = m.model_copy(update=blanks).model_dump_json(
                exclude={"id", "notes", "workload", "rounds"}
            )
            row = m.model_dump(include={*_TEMPLATE_TEXTS, "placement", "parameters"})
            rows.append(
                row
                | {
                    "summary": summary,
                    "options": json.dumps(m.curve_options),
                    "position": len(rows),
                }
            )
            named += bool(cell.variants)
    return rows, named


@cache
def _contents(arithmetic: str, sharing: str, band: str, size: int) -> dict[str, object]:
    rows = _template(arithmetic, sharing, band)[0][:size]
    return list_contents(SimpleNamespace(**row) for row in rows)


def _round(times: dict[str, float], noise: random.Random) -> Round:
    operations = [
        OperationOutcome(
            operation=operation,
            samples_ns=[round(time * noise.gauss(1, 0.02))],
            yardsticks_ns=[_YARDSTICK_NS] * 2,
            counts=dict.fromkeys(_COUNTERS, 100),
            output=Output(g1=101, g2=1, gt=1, bytes=round(time) // 4000),
        )
        for operation, time in times.items()
    ]
    return Round(operations=operations, peak_memory_bytes=1 << 24)


def _history() -> Iterator[tuple[Conditions, int]]:
    """Revision after revision, each measured on some testbeds, sizes, methods and bands."""
    chance = random.Random(0)
    for number in count():
        testbeds = chance.choices(_TESTBEDS, _TESTBED_SHARES, k=2)
        sizes = {100, *chance.sample(_SIZES, 5), *chance.sample(range(1, 1001), 3)}
        for testbed, size, (arithmetic, sharing), band in product(
            sorted({testbed.id for testbed in testbeds}), sorted(sizes), _METHODS, _BANDS
        ):
            if chance.random() > _METHODS[arithmetic, sharing] * _BANDS[band]:
                continue
            workload = load_catalog().families["cp-abe"].workload({"attributes": size})
            conditions = Conditions.model_validate(
                {"family": "cp-abe", "source": "measured", "security": band}
                | {"testbed": testbed, "revision": digest(number)}
                | {"arithmetic": arithmetic, "sharing": sharing}
                | {"workload": workload.fields, "workload_id": workload.id}
            )
            rows, named = _template(arithmetic, sharing, band)
            # Every placement, the named variants, or a glance at a few cells.
            yield conditions, chance.choices([len(rows), named, 24], [2, 6, 2])[0]


def seed(database_url: str, measurements: int, rounds: int) -> list[Conditions]:
    """Fills an empty database. The figures are made up, and do not follow from the rounds."""
    engine = open_database(database_url)
    comparisons = []
    with Session(engine) as session, session.begin():
        # The rows are right by construction, and checking each one's references is slow.
        session.execute(text("SET LOCAL session_replication_role = replica"))
        for testbed in _TESTBEDS:
            register_testbed(session, testbed)
        left, history = measurements, _history()
        while left:
            conditions, size = next(history)
            size = min(size, left)
            kind = conditions.arithmetic, str(conditions.sharing), conditions.security
            filled = {"measurement_count": size, "contents": _contents(*kind, size)}
            add_comparisons(session, [conditions])
            session.execute(update(ComparisonRow).filter_by(id=conditions.id).values(filled))
            comparisons.append(conditions)
            left -= size
        columns = [*_TEMPLATE_TEXTS, "summary", "options"]
        session.execute(
            text(f"CREATE TEMP TABLE templates ({' text, '.join(columns)} text, position int)")
        )
        templates = [_template(*method, band)[0] for method, band in product(_METHODS, _BANDS)]
        rows = ([row[name] for name in [*columns, "position"]] for row in chain(*templates))
        copy_rows(session, "templates", rows)
        session.execute(text("ANALYZE templates, comparisons"))
        session.execute(_STAMP)
        job = {
            "id": "synthetic",
            "submitter": "synthetic",
            "status": "succeeded",
            "effort": "quick",
        }
        sweep = read_sweep({"schemes": _SCHEMES}).model_dump()
        session.execute(
            insert(JobRow).values(
                **job, sweep=sweep, cell_count=1, skip_measured=False, left_out=[]
            )
        )
        session.execute(_ROUNDS, {"rounds": rounds})
        session.execute(_FINISH)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        # As a database that grew over time would be: with statistics, and nothing left to flush.
        connection.execute(text("VACUUM ANALYZE"))
        connection.execute(text("CHECKPOINT"))
    engine.dispose()
    return comparisons
