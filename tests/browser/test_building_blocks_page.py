"""The Building blocks page, on made-up times."""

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
    verdict,
)
from tests.service.timed_blocks import measure_blocks

pytestmark = WITHOUT_A_WORKER


@pytest.fixture(scope="module", autouse=True)
def measured(service):
    measure_blocks(service, batches=[1, 100], spread=0.2)


def test_the_main_times_come_first_with_the_digits_and_marks_of_the_export(page):
    page.goto("/building-blocks")
    expect(verdict(page)).to_have_text(
        "On BLS12-381, a pairing takes 14000 \u00b5s, a G1 multiplication 1000 \u00b5s and a G2 "
        "multiplication 3000 \u00b5s. That is with tuned arithmetic. In a batch of 100, they take "
        "4100 \u00b5s, 1000 \u00b5s and 3000 \u00b5s each."
    )
    rows = page.get_by_role("table", name="Building blocks").get_by_role("row")
    assert_answer_first(page, rows.nth(1))
    expect(page.get_by_text("Some figures are noisy")).to_be_visible()
    expect(page.get_by_text("own implementations")).to_be_in_viewport()
    expect(page.get_by_text("hash or pairing costs")).not_to_contain_text("here")
    expect(rows.first).not_to_contain_text("cycles")
    summary(page, "What the papers published").click()
    expect(page.get_by_role("table", name="As published")).to_contain_text("1,245\u00a0kilocycles")
    summary(page, "More choices").click()
    choose(page, "Time of", "One item of the batch")
    page.reload()
    expect(summary(page, "More choices")).to_contain_text("the time of one item")
    expect(rows.filter(has_text="Product of n pairings")).to_contain_text("noisy 4100")
    assert b"4100" in downloaded(page, button(page, "Markdown"))
    assert_accessible(page)
    page.go_back()
    expect(rows.filter(has_text="Product of n pairings")).to_contain_text("410000")


def test_a_refused_batch_shows_at_its_field_on_a_fresh_load_too(page, provoked):
    provoked.append("422")
    page.goto("/building-blocks?batch=0")
    assert_refused(page, "Batch size", "1")
    choose(page, "Compare", "Curves")
    enter(page, "Batch size", "1k")
    expect(box(page, "Batch size")).to_have_value("1,000")
    expect(verdict(page)).to_contain_text("Nothing has been measured")
    enter(page, "Batch size", "100")
    expect(verdict(page)).to_contain_text("On BLS12-381 in a batch of 100, a pairing takes 4100")
