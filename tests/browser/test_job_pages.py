import re

import pytest
from playwright.sync_api import expect

from pairbench.model.results import CellFailure
from pairbench.store import pieces
from tests.browser.support import WITHOUT_A_WORKER, assert_accessible, button, job_shown, link
from tests.running import SWEEP
from tests.service.steps import call, cells_of, claim
from tests.synthetic import result

pytestmark = WITHOUT_A_WORKER


@pytest.fixture
def submit(server):
    """No job is left waiting for the next test."""
    yield lambda **sweep: server.api.post("/jobs", json=SWEEP | sweep).json()["id"]
    for job in server.api.get("/jobs?status=queued").json()["items"]:
        server.api.post(f"/jobs/{job['id']}/cancel")


def status(page):
    return page.get_by_role("status", name="Job status")


def test_pages_say_that_no_worker_is_alive(page, submit):
    for path in ("/jobs", "/jobs/new", "/testbeds"):
        page.goto(path)
        expect(page.get_by_role("alert")).to_contain_text("No worker is alive")
    submit()
    page.goto(f"/jobs/{submit()}")
    expect(page.get_by_role("alert")).to_contain_text("No worker is alive")
    expect(page.get_by_text("Number 2 in the queue")).to_be_visible()
    assert_accessible(page)


def test_a_job_is_cancelled_with_a_token_and_then_run_again(page, server, submit):
    page.goto(f"/jobs/{submit()}")
    button(page, "Cancel the job").click()
    page.get_by_label("Token").fill(server.token)
    button(page, "Try again").click()
    expect(status(page)).to_contain_text("cancelled")
    first = job_shown(page, server)
    button(page, "Run again").click()
    expect(status(page)).to_contain_text("queued")
    second = job_shown(page, server)
    assert (first["status"], first["sweep"]) == ("cancelled", second["sweep"])
    assert first["id"] != second["id"]


def test_the_list_keeps_its_filter_and_its_page_in_the_address(page, server, submit):
    older, newer, cancelled = submit(), submit(), submit()
    server.api.post(f"/jobs/{cancelled}/cancel")
    jobs = page.get_by_role("article")
    page.goto("/jobs")
    expect(jobs.first).to_contain_text(cancelled)
    assert_accessible(page)
    page.get_by_role("checkbox", name="queued").press("Space")
    expect(jobs).to_contain_text([newer, older])
    expect(jobs).to_have_count(2)

    page.goto(f"{page.url}&limit=1")
    link(page, "Older jobs").click()
    page.reload()
    expect(jobs).to_have_text([re.compile(older)])


def test_an_unknown_job_gets_its_cause_and_a_way_out(page, provoked):
    provoked.append("404")
    page.goto("/jobs/nothing")
    expect(page.get_by_role("alert")).to_contain_text("There is no job 'nothing'")
    link(page, "Show all jobs").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Jobs")


def test_a_cell_that_fails_shows_its_log_as_text(page, server, service, submit):
    page.goto(f"/jobs/{submit(schemes=['ac17', 'rw13'])}#token={server.token}")
    expect(status(page)).to_contain_text("queued")
    claimed = claim(service)
    broken, sound = sorted(cells_of(claimed), key=lambda cell: cell.scheme.id)
    failure = CellFailure(broken, "Building ac17 failed.", "ac17.c:9: #error <b>broken</b>")
    call(service, pieces.record_piece, claimed, [failure, result(sound)])

    expect(status(page)).to_contain_text("1 of 2 cells measured, 1 failed")
    expect(page.get_by_role("region", name="Results")).to_contain_text("RW13")
    failed = page.get_by_role("region", name="Failed cells")
    failed.get_by_text("Log", exact=True).click()
    expect(failed.get_by_text("#error <b>broken</b>")).to_be_visible()
    assert_accessible(page)
    button(page, "Measure the rest").click()
    expect(status(page)).to_contain_text("0 of 2 cells measured, 1 skipped")
