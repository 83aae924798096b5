import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from pairbench.model.results import CellFailure
from pairbench.store import pieces
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    button,
    downloaded,
    job_shown,
    link,
)
from tests.running import SWEEP
from tests.service.steps import call, cells_of, claim, run
from tests.synthetic import OTHER_TESTBED, TESTBED, result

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
    expect(jobs.first).to_have_accessible_name(f"Job {cancelled}")
    expect(jobs.first).to_contain_text(re.compile("Job for RW13.*Ciphertext-policy.*cancelled"))
    assert_accessible(page)
    page.get_by_role("checkbox", name="queued").press("Space")
    expect(jobs).to_have_count(2)
    expect(jobs.first).to_have_accessible_name(f"Job {newer}")

    page.goto(f"{page.url}&limit=1")
    link(page, "Older jobs").click()
    page.reload()
    expect(jobs).to_have_accessible_name(f"Job {older}")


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
    call(service, pieces.record_piece, claimed, [failure, result(sound, [1, 2, 3, 4, 5])])

    expect(status(page)).to_contain_text("1 of 2 cells measured, 1 failed")
    results = page.get_by_role("region", name="Results")
    expect(results.get_by_role("row", name="RW13")).to_contain_text(
        re.compile("placed for encryption.*noisy")
    )
    expect(results).to_contain_text("noisy: its interval is wide")
    failed = page.get_by_role("region", name="Failed cells")
    failed.get_by_text("Log", exact=True).click()
    expect(failed.get_by_text("#error <b>broken</b>")).to_be_visible()
    assert_accessible(page)
    expect(button(page, "Measure the rest")).to_have_accessible_description(re.compile("^about"))
    button(page, "Measure the rest").click()
    expect(status(page)).to_contain_text("0 of 2 cells measured, 1 skipped")
    assert job_shown(page, server)["testbed"] == TESTBED.id

    claimed = claim(service)
    declined = CellFailure(*cells_of(claimed), "Install it: `get go`.", "", declined=True)
    call(service, pieces.record_piece, claimed, [declined])
    expect(status(page)).to_contain_text(re.compile("succeeded.*1 skipped, 1 declined"))
    link(page, "See why").click()
    expect(page.get_by_text("get go", exact=True)).to_be_in_viewport()
    expect(failed).to_have_count(0)
    expect(button(page, "Measure the rest")).to_be_visible()


def test_running_again_keeps_the_testbed_and_the_effort(page, server, service):
    run(service, schemes="rw13,ac17,bsw07", workloads=[{"attributes": 7}])
    job = run(service, testbed=OTHER_TESTBED, effort="thorough")
    page.goto(f"/jobs/{job}#token={server.token}")
    expect(page.get_by_text("With thorough effort, on Another.")).to_be_visible()
    button(page, "Run again").click()
    expect(status(page)).to_contain_text("queued")
    again = job_shown(page, server)
    assert (again["testbed"], again["sweep"]["effort"]) == (OTHER_TESTBED.id, "thorough")

    server.api.post(f"/jobs/{again['id']}/cancel")
    run(service)
    page.reload()
    expect(page.get_by_text("on another testbed: Another has no worker now")).to_be_visible()


def test_a_jobs_report_asks_for_a_token_and_its_site_opens_from_disk(
    page, browser, server, service, provoked, tmp_path
):
    provoked.append("422")
    page.goto(f"/jobs/{run(service, schemes='rw13,ac17', sharing='lsss,tree')}")
    expect(page.get_by_text("that takes a token")).to_be_visible()
    button(page, "Download the report").click()
    page.get_by_label("Token").fill(server.token)
    ZipFile(BytesIO(downloaded(page, button(page, "Try again")))).extractall(tmp_path)
    with browser.new_context(offline=True) as context:
        site = context.new_page()
        site.goto((tmp_path / "evaluation/index.html").as_uri())
        expect(site.get_by_role("row", name="RW13").first).to_be_visible()
        assert site.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 6
        assert_accessible(site)
