"""From the form to the leaderboard, against all of `pairbench up`."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import ALL_OF_UP, assert_accessible, box, button, job_shown, link

pytestmark = ALL_OF_UP


def test_a_job_from_the_form_is_watched_to_its_results(page, server, eventually_shows):
    page.goto(f"/method#token={server.token}")
    link(page, "New job").click()
    assert server.token not in page.url
    button(page, "Clear: Schemes").click()
    page.get_by_text("How the schemes are built").click()
    for name in ("RW13", "AC17-LU", "BN254", "Placed for encryption"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_role("checkbox", name="BLS12-381").uncheck()
    box(page, "Attributes").fill("2")
    page.get_by_role("radio", name="quick").check()
    button(page, "Submit the job").click()

    status = page.get_by_role("status", name="Job status")
    eventually_shows(status, re.compile("succeeded|failed"))
    expect(status).to_contain_text("2 of 2 cells measured")
    job = job_shown(page, server)
    table = page.get_by_role("table", name="Results: attributes: 2 · BN254 · tuned arithmetic")
    expect(table.locator("tbody tr")).to_have_count(2)
    columns = table.get_by_role("columnheader").all_inner_texts()
    for operation, column in [("encrypt", "Encryption"), ("decrypt", "Decryption")]:
        query = f"job={job['id']}&scheme=rw13&operation={operation}"
        [measurement] = server.get(f"/measurements?{query}")["items"]
        cell = table.get_by_role("row", name="RW13").locator("> *").nth(columns.index(column))
        shown = float(cell.inner_text().split()[0])
        assert shown == pytest.approx(measurement["time_ns"] / 1e6, rel=0.005)
    assert_accessible(page)

    link(page, "See it on the leaderboard").click()
    expect(page.get_by_role("region", name="Held equal")).to_contain_text("2 attributes")

    button(page, "All pages").click()
    link(page, "Testbeds and workers").click()
    [testbed] = server.get("/testbeds")["items"]
    card = page.get_by_role("article", name=f"Testbed {job['testbed']}")
    expect(card).to_contain_text(f"{testbed['measurement_count']} measurements")
    noisy = float(card.locator("dt:text('Noisy') + dd").inner_text().split()[0])
    assert noisy == pytest.approx(100 * testbed["noisy_share"], abs=0.5)
    expect(page.get_by_role("article", name="Worker")).to_contain_text("alive")
    assert_accessible(page)
