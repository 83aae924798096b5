"""A server that is too busy to answer, and a machine that was too busy to measure well."""

import re
import time

from playwright.sync_api import expect

from pairbench.store import pieces
from tests.browser.support import WITHOUT_A_WORKER, button, job_shown, verdict
from tests.service.steps import call, cells_of, claim, submit
from tests.synthetic import YARDSTICK_NS, result

pytestmark = WITHOUT_A_WORKER

FULL = "Too many heavy requests are in flight."


def refuse(page, pattern, status, times):
    """Answers so many requests as a full pool does. Gives the times at which all were sent."""
    sent = []

    def answer(route):
        sent.append(time.monotonic())
        if len(sent) > times:
            return route.continue_()
        problem = {"status": status, "detail": FULL}
        return route.fulfill(status=status, headers={"Retry-After": "1"}, json=problem)

    page.route(re.compile(pattern), answer)
    return sent


def test_a_figure_from_a_busy_machine_is_marked_and_the_mark_says_why(page, service):
    submit(service, workloads=[{"attributes": 2}])
    claimed = claim(service)
    [busy] = map(result, cells_of(claimed))
    for outcome in (outcome for each in busy.rounds for outcome in each.operations):
        outcome.yardsticks_ns[:] = [round(1.16 * YARDSTICK_NS)] * 2
    call(service, pieces.record_piece, claimed, [busy])
    page.goto("/?attributes=2&open=rw13")
    expect(page.get_by_role("table", name="Ranking")).to_contain_text("noisy")
    expect(page.get_by_role("main")).to_contain_text("too busy to give quiet samples")
    expect(page.get_by_role("table", name="Provenance")).to_contain_text("for a busy machine")


def test_a_read_waits_as_long_as_it_is_told_and_shows_no_error(page, provoked):
    provoked.append("503")
    sent = refuse(page, "/api/v1/key-exchange", 503, times=2)
    page.goto("/key-exchange")
    waiting = page.get_by_text("The server is busy")
    expect(waiting).to_be_visible()
    assert page.get_by_role("alert").count() == 0
    expect(verdict(page)).to_be_visible()
    expect(waiting).to_have_count(0)
    assert sent[2] - sent[0] >= 2


def test_a_refused_write_is_sent_again_and_makes_one_job(page, server, provoked):
    provoked.append("429")
    before = len(server.api.get("/jobs").json()["items"])
    sent = refuse(page, r"/api/v1/jobs\?skip", 429, times=1)
    page.goto(f"/jobs/new?schemes=rw13#token={server.token}")
    button(page, "Submit the job").click()
    assert job_shown(page, server)["sweep"]["schemes"] == ["rw13"]
    assert (len(sent), len(server.api.get("/jobs").json()["items"])) == (2, before + 1)


def test_the_problem_shows_once_the_retries_are_used_up(page, provoked):
    provoked.append("429")
    sent = refuse(page, "/api/v1/reproduction", 429, times=6)
    page.goto("/reproduction")
    expect(page.get_by_role("alert")).to_contain_text(FULL)
    assert len(sent) == 6
    button(page, "Try again").click()
    expect(verdict(page)).to_be_visible()
