"""The Method page."""

import re

from playwright.sync_api import expect

from tests.browser.answers import assert_answer_first
from tests.browser.support import WITHOUT_A_WORKER, assert_accessible, button
from tests.support import ROOT

pytestmark = WITHOUT_A_WORKER


def test_it_gives_the_principles_and_leaves_every_threshold_to_the_reference(page):
    page.goto("/method")
    assert_answer_first(page)
    text = page.get_by_role("main").inner_text()
    assert not re.search(r"\d", text)
    assert (ROOT / re.search(r"docs/\S+\.md", text)[0]).is_file()
    button(page, "What each family times").click()
    page.reload()
    expect(page.get_by_role("table", name="Operations by family")).to_contain_text("Decryption")
    assert_accessible(page)
