"""Testbeds, on their page and in pickers. A test plays the workers."""

import re

import pytest
from playwright.sync_api import expect

from pairbench import RELEASE
from tests.browser.answers import assert_answer_first
from tests.browser.made_up import upload
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    button,
    choose,
    held_equal,
    verdict,
)
from tests.service.steps import new_token, run
from tests.synthetic import OTHER_TESTBED, TESTBED

pytestmark = WITHOUT_A_WORKER

LIVE = TESTBED.model_copy(
    update={
        "cpu_core": "family 6, model 154, performance core",
        "cpu_caches": ["L1 data 48K", "L2 unified 1280K"],
        "libraries": ["GMP 6.3.0", "OpenSSL 3.5"],
    }
)


@pytest.fixture(scope="module", autouse=True)
def uploaded(server, service):
    """By submitter. Their machines have one description."""
    for testbed in (OTHER_TESTBED, LIVE):
        run(service, testbed=testbed)
    return {
        name: upload(server, new_token(server.api, name))["testbed"] for name in ("alice", "bob")
    }


def test_each_testbed_says_what_it_is_and_whether_it_still_measures(page, uploaded):
    def badges(testbed):
        card = page.get_by_role("article", name=f"Testbed {testbed}")
        return card.locator(".mantine-Badge-root")

    page.goto("/testbeds")
    expect(badges(LIVE.id)).to_have_text(["measured", "live"])
    expect(badges(OTHER_TESTBED.id)).to_have_text(["measured", "retired"])
    expect(badges(uploaded["bob"])).to_have_text(["self-reported by bob"])
    expect(verdict(page)).to_have_text(
        "New figures come from Imaginary. Of its figures, 0\u00a0% are noisy."
    )
    assert_answer_first(page)
    button(page.get_by_role("article").first, "Its hardware").click()
    page.reload()
    description = page.get_by_role("table", name=f"Description of testbed {LIVE.id}")
    for part in (LIVE.cpu_core, *LIVE.cpu_caches, *LIVE.libraries):
        expect(description).to_contain_text(part)
    expect(page.get_by_role("contentinfo")).to_have_text(f"pairbench {RELEASE}")
    assert_accessible(page)


@pytest.mark.parametrize("path", ["/", "/key-exchange", "/building-blocks"])
def test_a_picker_tells_two_submitters_with_one_cpu_apart(page, uploaded, path):
    page.goto(path)
    page.locator("summary", has_text=re.compile("More|Other sizes")).click()
    retired = f"retired: Another ({OTHER_TESTBED.id[:6]})"
    expect(page.get_by_role("option", name=retired)).to_have_count(1)
    for name, testbed in uploaded.items():
        choose(page, "Testbed", f"{name}, self-reported: Imaginary ({testbed[:6]})")
        expect(held_equal(page)).to_contain_text(f"self-reported by {name}")
