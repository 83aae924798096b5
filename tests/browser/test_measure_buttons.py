"""Every button that measures says how long it takes, and makes one job however it is pressed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.made_up import work
from tests.browser.support import WITHOUT_A_WORKER, assert_accessible, box, button
from tests.service.steps import run, submit

pytestmark = WITHOUT_A_WORKER

ABOUT = re.compile(r"^about \d")
SUBMISSION = re.compile(r"/api/v1/jobs(\?.*)?$")


@pytest.fixture
def job_count(server):
    """No job is left waiting for the next test."""
    yield lambda: len(server.api.get("/jobs").json()["items"])
    for job in server.api.get("/jobs?status=queued").json()["items"]:
        server.api.post(f"/jobs/{job['id']}/cancel")


def status(page):
    return page.get_by_role("status", name="Job status")


def press_twice_at_once(control):
    """Both presses come before the page can disable the button."""
    expect(control).to_be_enabled()
    control.evaluate("button => { button.click(); button.click() }")


@pytest.mark.parametrize("width", [390, 1280])
def test_cancelling_twice_submits_nothing_and_running_again_twice_cancels_nothing(
    page, server, service, job_count, width
):
    page.set_viewport_size({"width": width, "height": 720})
    page.goto(f"/jobs/{submit(service)}#token={server.token}")
    before = job_count()

    def click_twice_slowly(name, status_between):
        control = button(page, name)
        expect(control).to_be_enabled()
        area = control.bounding_box()
        middle = area["x"] + area["width"] / 2, area["y"] + area["height"] / 2
        page.mouse.click(*middle)
        expect(status(page)).to_contain_text(status_between)
        assert page.evaluate("at => !document.elementFromPoint(...at).closest('button')", middle)
        page.mouse.click(*middle)

    click_twice_slowly("Cancel the job", "cancelled")
    click_twice_slowly("Run again", "queued")
    button(page, "Cancel the job").press("Enter")
    expect(button(page, "Run again")).to_be_enabled()
    expect(status(page)).to_be_focused()
    page.keyboard.press("Enter")
    assert job_count() == before + 1

    press_twice_at_once(button(page, "Run again"))
    expect(status(page)).to_contain_text("queued")
    assert job_count() == before + 2


def test_the_form_makes_one_job_while_the_answer_is_slow(page, server, job_count):
    before, held = job_count(), []
    page.goto(f"/jobs/new?schemes=rw13#token={server.token}")
    page.route(SUBMISSION, lambda route: held.append(route))
    press_twice_at_once(button(page, "Submit the job"))
    expect(button(page, "Submit the job")).to_be_disabled()
    box(page, "Attributes").press("Enter")
    for route in held:
        route.continue_()
    expect(status(page)).to_contain_text("queued")
    assert job_count() == before + 1
    page.go_back()
    expect(button(page, "Submit the job")).to_be_visible()


def test_measure_all_says_its_time_at_once_and_a_rows_button_when_it_is_approached(
    page, server, service, job_count
):
    run(service, workloads=[{"attributes": 2}])
    estimates = []
    page.on("request", lambda request: "/estimate" in request.url and estimates.append(request))
    page.goto(f"/?attributes=2#token={server.token}")
    expect(button(page, "Measure all")).to_have_accessible_description(ABOUT)
    rows = button(page, re.compile("^Measure: "))
    assert rows.count() > len(estimates) == 1

    rows.first.hover()
    expect(rows.first).to_have_accessible_description(ABOUT)
    rows.last.focus()
    expect(rows.last).to_have_accessible_description(ABOUT)
    assert len(estimates) == 3
    assert_accessible(page)

    before = job_count()
    press_twice_at_once(button(page, "Measure all"))
    expect(rows).to_have_count(0)
    assert job_count() == before + 1


def test_rounds_are_added_once_for_two_presses_and_again_when_that_job_has_ended(
    page, server, service, job_count
):
    run(service, workloads=[{"attributes": 3}])
    page.goto(f"/?attributes=3&open=rw13#token={server.token}")
    before = job_count()
    for added in (1, 2):
        press_twice_at_once(button(page, "Add rounds"))
        expect(page.get_by_role("table", name="Provenance")).to_contain_text("job queued")
        assert job_count() == before + added
        work(service)
