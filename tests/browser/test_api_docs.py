from playwright.sync_api import expect

from tests.browser.support import WITHOUT_A_WORKER

pytestmark = WITHOUT_A_WORKER


def test_the_docs_page_tries_an_example_with_nothing_from_another_host(page):
    page.goto("/docs")
    page.get_by_text("Estimate Job").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"cells": 2')
