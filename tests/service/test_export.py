import gzip
import io

import pytest
from sqlalchemy import select

from pairbench.api.examples import results_document
from pairbench.families.abe.designer import shipped
from pairbench.model.results import CellFailure
from pairbench.model.workers import Announcement
from pairbench.store import export, pieces, workers
from pairbench.store.models.base import Base
from tests.service.steps import LONG, call, cells_of, claim, problem, record, run, submit

AWKWARD = 'tab\t, line\r\n\\.\n, \\N, "☃"'
KEY = {"Idempotency-Key": "k"}
SWEEP = {"schemes": "ac17", "variants": "OE", "workloads": {"policy": '"\\N" or "☃"'}}


def contents(service):
    tables = [table for table in Base.metadata.sorted_tables if not table.info.get("transient")]
    with service.sessions() as session:
        return {t.name: session.execute(select(t).order_by(*t.primary_key)).all() for t in tables}


@pytest.fixture
def exported(api, service):
    """An export with something in every table."""
    run(service)
    submit(service)
    claimed = claim(service)
    failure = CellFailure(*cells_of(claimed), AWKWARD, AWKWARD)
    call(service, pieces.record_piece, claimed, [failure])
    api.post("/uploads", json=results_document()).raise_for_status()
    api.post("/withdrawals", json={"kind": "job", "target": claimed.job_id}).raise_for_status()
    api.post("/snapshots", json={"goal": "OE"}).raise_for_status()
    api.post("/jobs", json=SWEEP, headers=KEY).raise_for_status()
    api.post("/circuits", content="1 3\n1 2\n1 1\n2 1 0 1 2 AND\n").raise_for_status()
    api.post("/jobs", json={"descriptions": shipped()["rw13"], "variants": "OE"}).raise_for_status()
    assert all(contents(service).values())
    return api.get("/export").raise_for_status().content


def test_an_export_loads_with_nothing_lost_and_the_service_goes_on(api, service, exported, other):
    other_api, other_service = other
    idle = Announcement(activity="Waiting for work", job=None, testbed=None, problem=None)
    call(other_service, workers.announce_worker, "worker", idle, LONG)
    rows = other_api.post("/import", content=exported).raise_for_status().json()["rows"]
    assert contents(other_service) == contents(service)
    assert rows == {table: len(found) for table, found in contents(service).items()}
    (snapshot,) = api.get("/snapshots").json()["items"]
    for form in ("json", "latex"):
        url = f"/snapshots/{snapshot['id']}?format={form}"
        assert other_api.get(url).raise_for_status().content == api.get(url).content
    waiting = other_api.post("/jobs", json=SWEEP, headers=KEY).json()["id"]
    claimed = claim(other_service)
    assert (claimed.job_id, record(other_service, claimed)) == (waiting, True)
    newest = run(other_service, schemes="wat11-i")
    assert other_api.get("/jobs").json()["items"][0]["id"] == newest
    other_api.post("/snapshots", json={"goal": "OK"}).raise_for_status()


def test_a_database_that_is_not_empty_is_refused_and_left_alone(exported, other):
    other_api, other_service = other
    submit(other_service)
    before = contents(other_service)
    assert "not empty" in problem(other_api.post("/import", content=exported), 409)
    problem(other_api.post("/import", content=exported, headers={"Authorization": ""}), 401)
    assert contents(other_service) == before


def test_a_damaged_export_loads_nothing(exported, other):
    other_api, other_service = other
    plain = gzip.decompress(exported)
    for body, cause in [
        (b"", "header"),
        (plain, "gzip"),
        (exported[: len(exported) // 2], "cut short"),
        (exported[:-1], "cut short"),
        (exported[:-8] + bytes(8), "CRC"),
        (exported * 2, "follows"),
        (gzip.compress(plain.removesuffix(b"\\.\n")), "cut short"),
        (gzip.compress(plain.replace(b'export": 1', b'export": 2')), "format 2"),
        (gzip.compress(plain.replace(b'"schema": "', b'"schema": "9')), "later version"),
        (gzip.compress(plain.replace(b"\t", b"", 1)), "damaged"),
    ]:
        assert cause in problem(other_api.post("/import", content=body), 422)
        assert not any(contents(other_service).values())
    other_api.post("/import", content=exported).raise_for_status()


def test_an_export_is_of_one_moment_while_jobs_write(service, other, monkeypatch):
    monkeypatch.setattr(export, "_CHUNK_BYTES", 1)
    run(service)
    before = contents(service)
    with service.sessions() as session:
        chunks = export.export_database(session)
        first = next(chunks)
        run(service, schemes="ac17")
        file = io.BytesIO(first + b"".join(chunks))
    monkeypatch.undo()
    call(other[1], export.import_database, file)
    assert contents(other[1]) == before != contents(service)
