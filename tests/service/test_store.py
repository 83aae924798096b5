from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from pairbench.common import InputError
from pairbench.model.results import CellFailure
from pairbench.store import jobs, listing, pieces
from pairbench.store.migration import known_schemas, migrate
from pairbench.store.models.base import Base
from pairbench_worker.leases import recover_lost_pieces
from tests.service.steps import LONG, OVER, call, cells_of, claim, job, record, run, submit
from tests.synthetic import CATALOG, MS, OTHER_TESTBED, TESTBED, result

TWO_PIECES = {"curves": ["bn254", "bn382"]}
FIVE_PIECES = {"curves": list(CATALOG.curves)}


def stored(service, operation="encrypt"):
    page = call(service, listing.list_measurements, {}, None, 1000, True)
    return [measurement for measurement in page.items if measurement.operation == operation]


def test_the_migrations_make_the_models_and_can_be_run_again(service):
    migrate(service.settings.database_url)
    with service.sessions() as session:
        assert (
            compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []
        )


def test_a_database_of_a_newer_release_is_refused_with_what_to_do(service):
    def set_schema(schema):
        with service.sessions.begin() as session:
            session.execute(text("UPDATE alembic_version SET version_num = :s"), {"s": schema})

    set_schema("9999")
    try:
        with pytest.raises(InputError, match=r"newer release .* 9999, .* restore the backup"):
            migrate(service.settings.database_url)
    finally:
        set_schema(known_schemas()[0])


def test_a_job_goes_from_queued_through_running_to_succeeded(service):
    job_id = submit(service, **TWO_PIECES)
    assert job(service, job_id).status == "queued"
    record(service, claim(service))
    last = claim(service)
    assert call(service, pieces.renew_lease, last, LONG, 2)
    running = job(service, job_id)
    assert (running.status, running.progress.fraction) == ("running", (1 + 2 / 5) / 2)
    record(service, last)
    done = job(service, job_id)
    assert (done.status, done.progress.succeeded, done.testbed) == ("succeeded", 2, TESTBED.id)
    assert done.created_at <= done.started_at <= done.finished_at


def test_workers_at_once_take_each_piece_once_and_lose_no_round(service):
    job_ids = [submit(service, **TWO_PIECES) for _ in range(6)]

    def drain(_):
        taken = []
        while claimed := claim(service):
            assert record(service, claimed)
            taken.append(claimed.piece_id)
        return taken

    with ThreadPoolExecutor(4) as pool:
        taken = [piece for own in pool.map(drain, range(4)) for piece in own]
    assert len(taken) == len(set(taken)) == 12
    assert {job(service, job_id).status for job_id in job_ids} == {"succeeded"}
    assert [measurement.round_count for measurement in stored(service)] == [30, 30]


def test_claims_alternate_between_submitters_and_then_between_their_jobs(service):
    first, second = (submit(service, "busy", **FIVE_PIECES) for _ in range(2))
    other = submit(service, "other", **FIVE_PIECES)
    assert [claim(service).job_id for _ in range(6)] == [first, other, second, other, first, other]


def test_a_job_stays_on_the_testbed_that_started_it(service):
    job_id = submit(service, **TWO_PIECES)
    claim(service)
    assert claim(service, OTHER_TESTBED) is None
    assert claim(service).job_id == job_id


def test_a_live_lease_is_left_alone(service):
    submit(service)
    claimed = claim(service, lease=OVER)
    assert call(service, pieces.renew_lease, claimed, LONG, 0)
    recover_lost_pieces(service)
    assert claim(service) is None


def test_a_stale_attempt_can_neither_renew_nor_release_nor_write(service):
    submit(service)
    stale = claim(service, lease=OVER)
    recover_lost_pieces(service)
    current = claim(service)
    assert (current.piece_id, current.attempt) == (stale.piece_id, 2)
    assert not call(service, pieces.renew_lease, stale, LONG, 0)
    call(service, pieces.release_piece, stale)
    assert not record(service, stale, ms=1)
    assert record(service, current, ms=2)
    assert not record(service, current, ms=3)
    assert [(m.time_ns, m.round_count) for m in stored(service)] == [(2 * MS, 5)]


def test_a_piece_that_keeps_losing_its_worker_fails_at_the_cap(service):
    job_id = submit(service)
    for _ in range(pieces.MAX_LOST_LEASES):
        assert claim(service, lease=OVER)
        recover_lost_pieces(service)
    assert claim(service) is None
    failed = job(service, job_id)
    assert failed.status == "failed"
    assert "A worker stopped 5 times" in failed.failures[0].message


def test_handing_a_piece_back_does_not_count_towards_the_cap(service):
    submit(service)
    for _ in range(pieces.MAX_LOST_LEASES):
        call(service, pieces.release_piece, claim(service))
    claim(service, lease=OVER)
    recover_lost_pieces(service)
    assert claim(service)


def test_a_renewal_learns_that_the_job_was_cancelled(service):
    submit(service, **TWO_PIECES)
    claimed = claim(service)
    call(service, jobs.cancel_job, claimed.job_id)
    assert not call(service, pieces.renew_lease, claimed, LONG, 0)
    assert not record(service, claimed)
    assert claim(service) is None


def test_work_is_published_again_for_as_long_as_it_waits(service, monkeypatch):
    submit(service)
    sent = []
    monkeypatch.setattr(service.broker, "send_task", lambda name, **_: sent.append(name))
    recover_lost_pieces(service)
    assert len(sent) == 1
    record(service, claim(service))
    recover_lost_pieces(service)
    assert len(sent) == 1


def test_a_failed_cell_keeps_its_log_stores_no_time_and_is_not_retried(service):
    job_id = submit(service, schemes=["rw13", "ac17"])
    claimed = claim(service)
    good, bad = cells_of(claimed)
    outcomes = [result(good), CellFailure(bad, "It crashed.", "last\0words")]
    call(service, pieces.record_piece, claimed, outcomes)
    failed = job(service, job_id)
    assert (failed.status, failed.progress.succeeded, failed.progress.failed) == ("failed", 1, 1)
    assert [(cell.scheme, cell.log) for cell in failed.failures] == [("ac17", "last\ufffdwords")]
    assert [measurement.scheme for measurement in stored(service)] == ["rw13"]
    assert claim(service) is None


def test_measuring_again_adds_rounds_so_the_luckiest_run_does_not_win(service):
    for ms in (10, 11, 5):
        run(service, ms)
    (figure,) = stored(service)
    assert (figure.time_ns, figure.round_count) == (10 * MS, 15)
    assert [r.samples_ns[0] // MS for r in figure.rounds] == [10] * 5 + [11] * 5 + [5] * 5


def test_another_revision_or_testbed_makes_another_figure(service):
    run(service, 1)
    run(service, 2, revision="second")
    run(service, 3, testbed=OTHER_TESTBED)
    assert [measurement.time_ns for measurement in stored(service)] == [MS, 2 * MS, 3 * MS]
