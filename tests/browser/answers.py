"""What holds on every page that answers a question."""

import re

from playwright.sync_api import expect

from tests.browser.support import box, verdict


def summary(page, label):
    return page.locator("summary", has_text=label)


def assert_answer_first(page, evidence=None):
    """The verdict is on a phone's first screen, and on a laptop's with the evidence's start."""
    for size in ({"width": 390, "height": 720}, {"width": 1280, "height": 720}):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        expect(verdict(page)).to_be_in_viewport(ratio=1)
    if evidence:
        expect(evidence).to_be_in_viewport(ratio=1)


def assert_refused(page, name, reason):
    expect(box(page, name)).to_be_visible()
    expect(box(page, name)).to_have_accessible_description(re.compile(reason))
    expect(verdict(page)).to_have_count(0)
