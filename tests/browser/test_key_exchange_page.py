"""The Key exchange page. The results are uploaded, so that every figure is known beforehand."""

import pytest
from playwright.sync_api import expect

from tests.browser.answers import assert_answer_first, assert_refused, summary
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    box,
    button,
    choose,
    downloaded,
    enter,
    held_equal,
    verdict,
)
from tests.service.steps import run
from tests.synthetic_exchanges import exchanges_document

pytestmark = WITHOUT_A_WORKER

MARKUP = 'a and "<b>x, y</b>"'
HOLDS = 'holds: a, "<b>x, y</b>"'


@pytest.fixture(scope="module")
def address(server):
    answer = server.api.post("/uploads", json=exchanges_document({"policy": MARKUP}))
    assert answer.is_success, answer.text
    return f"/key-exchange?testbed={answer.json()['testbed']}"


def row(page, table, text):
    return page.get_by_role("table", name=table).get_by_role("row").filter(has_text=text)


def more_choices(page):
    return summary(page, "Other sizes")


def test_the_page_shows_the_ranking_and_then_steps_messages_and_the_modelled_link(page, address):
    page.goto(address)
    expect(verdict(page)).to_contain_text("ABKE-ELH-shared has the least online server time")
    assert_answer_first(page, row(page, "Ranking", "29\u00a0% slower"))
    expect(row(page, "Ranking", "ABKE-ELH-shared")).to_contain_text("proof does not cover")
    chart = page.get_by_role("img", name="Chart of the server's steps")
    for text in ("ABKE-ELH", "Verification per client, online", "20.0", "proof does not cover"):
        expect(chart).to_contain_text(text)
    colours = "(all, property) => all.map((each) => getComputedStyle(each)[property])"
    ranked = page.locator(".bar").evaluate_all(colours, "color")
    assert chart.locator(".point path").evaluate_all(colours, "fill") == ranked * 7
    button(page, "The steps as a table").click()
    expect(row(page, "Time per step", "Encryption")).to_contain_text("8.00")
    expect(row(page, "Bytes per message", "2. Garbled policy")).to_contain_text("147")
    total = row(page, "Modelled time on the link", "Modelled total")
    expect(total).to_contain_text("294")
    more_choices(page).click()
    enter(page, "One-way latency (ms)", "1,000")
    expect(total).to_contain_text("8030")
    exported = downloaded(page, button(page, "Markdown"))
    assert b"8 flights of 1000 ms" in exported and b"8030" in exported
    assert_accessible(page)
    page.reload()
    expect(more_choices(page)).to_contain_text("latency 1000 ms")
    expect(row(page, "Time per step", "Encryption")).to_be_visible()
    page.go_back()
    expect(total).to_contain_text("294")


def test_a_batch_is_labelled_per_client_and_what_is_not_measured_is_missing(
    page, address, provoked
):
    provoked.append("422")
    page.goto(address)
    expect(verdict(page)).to_be_visible()
    more_choices(page).click()
    enter(page, "Clients in a batch", "10")
    expect(page.get_by_text("Verification is per client, in a batch of 10.")).to_be_visible()
    choose(page, "Arithmetic", "plain")
    expect(verdict(page)).to_contain_text("Nothing has been measured")
    expect(more_choices(page)).to_contain_text("plain arithmetic")
    expect(held_equal(page)).to_contain_text("batch 10")
    choose(page, "Verification", "Separate pairings")
    assert_refused(page, "Clients in a batch", "so it has no batch")
    enter(page, "Clients in a batch", "1")
    expect(held_equal(page)).to_contain_text("1,000 gates, verification: separate")


def test_no_field_discards_another_and_a_refusal_takes_no_control_away(page, address, provoked):
    provoked.append("422")
    page.goto(address)
    expect(verdict(page)).to_be_visible()
    more_choices(page).click()
    controls = page.get_by_role("group", name="Your question").locator("input, select")
    count = controls.count()
    box(page, "Attributes").fill("1k")
    box(page, "Gates").fill("2 500")
    enter(page, "Clients in a batch", "0")
    assert_refused(page, "Clients in a batch", "1")
    page.reload()
    assert_refused(page, "Clients in a batch", "1")
    expect(controls).to_have_count(count)
    enter(page, "Clients in a batch", "2")
    expect(held_equal(page)).to_contain_text("1,000 attributes, 2,500 gates, batch 2")
    expect(box(page, "Attributes")).to_have_value("1,000")
    enter(page, "Bandwidth (Mbit/s)", "1 Gbit")
    assert_refused(page, "Bandwidth (Mbit/s)", "without a unit")


def test_a_noisy_step_marks_all_that_is_made_of_it(page, service):
    noisy = {"encrypt": [50, 60, 70, 80, 90]}
    sweep = {"schemes": "abke-elh", "variants": "named", "workloads": {"attributes": 7}}
    run(service, lambda _: noisy, **sweep)
    page.goto("/key-exchange?attributes=7&open=steps")
    for place in (
        row(page, "Ranking", "ABKE-ELH"),
        page.get_by_role("img", name="Chart of the server's steps"),
        row(page, "Time per step", "ServeronlineTotal"),
        row(page, "Modelled time on the link", "Modelled total"),
    ):
        expect(place).to_contain_text("noisy")
    expect(row(page, "Modelled time on the link", "Latency")).not_to_contain_text("noisy")


def test_a_policy_stays_text_and_survives_a_change_of_batch(page, address):
    page.goto(address)
    choose(page, "Workload", f"policy: {MARKUP}, {HOLDS}")
    expect(held_equal(page)).to_contain_text(MARKUP)
    more_choices(page).click()
    enter(page, "Clients in a batch", "3")
    expect(held_equal(page)).to_contain_text(f"{HOLDS}, batch 3")
