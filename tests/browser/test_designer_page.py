"""The Building blocks and Designer pages, with a real worker."""

import re

import pytest
from playwright.sync_api import expect

from pairbench.families.abe import designer
from tests.browser.support import assert_accessible, box, button, choose, downloaded, link, unfold

PASTED = """name       = "Pasted"
policy     = "ciphertext"
master     = "alpha, b"
hashed     = "h[a]"
key_random = "r"
key        = "K = alpha - r*b;  L = r;  K[a] = r*h[a]"
ct_random  = "s, s[j]"
ct         = "C0 = s;  C[j] = share(s)*b + s[j]*h[rho(j)];  D[j] = s[j]"
mask       = "alpha*s"
decrypt    = "K*C0 + sum(j, eps[j]*(L*C[j] - K[rho(j)]*D[j]))"
"""


def table(page, name):
    return page.get_by_role("table", name=name, exact=True)


def check(page):
    return page.get_by_role("status", name="Check")


def test_measured_blocks_fill_their_page_and_price_a_description(page, server, eventually_shows):
    page.goto(f"/building-blocks?curve=bn254#token={server.token}")
    pairings = table(page, "Building blocks").get_by_role("row", name="Product of n pairings")
    expect(pairings).to_contain_text("not measured")
    unfold(page, "What the papers published")
    expect(table(page, "As published")).to_contain_text("n = 2: 585")
    button(page, "Measure all").click()
    eventually_shows(pairings, re.compile("^(?!.*not measured)"))

    query = "scheme=blocks&operation=pairing"
    measured = {m["workload"]["batch"]: m for m in server.get(f"/measurements?{query}")["items"]}
    unfold(page, "More choices")
    for label, per, items in [
        ("The whole batch", "batch", 1),
        ("One item of the batch", "item", 100),
    ]:
        choose(page, "Time of", label)
        expect(table(page, "Building blocks")).to_contain_text(f"µs per {per}")
        shown = re.search(r"[\d,.]+", pairings.get_by_role("cell").nth(4).inner_text())[0]
        expected = measured[100]["time_ns"] / 1000 / items
        assert float(shown.replace(",", "")) == pytest.approx(expected, rel=0.005)
    assert_accessible(page)

    page.goto("/designer?security=100&weights=keygen=1,decrypt=9")
    best = table(page, "Best for each goal")
    expect(best.locator("tbody tr")).to_have_count(6)
    expect(best).to_contain_text("Your own weights")
    expect(table(page, "Every placement").locator("tbody tr")).to_have_count(16)
    button(page, "No. 16").click()
    expect(table(page, "Every placement")).to_contain_text("Order of the pairings")
    assert_accessible(page)


def test_a_pasted_description_reaches_the_leaderboard(page, server, eventually_shows):
    page.goto(f"/designer?security=100&attributes=2#token={server.token}")
    box(page, "Description").fill(PASTED.replace("alpha - r*b", "alpha + r*b"))
    expect(page.get_by_role("alert")).to_contain_text("Line 10")
    expect(button(page, "Benchmark it")).to_have_count(0)
    assert_accessible(page)

    box(page, "Description").fill(PASTED)
    expect(check(page)).to_have_text("Pasted is correct.")
    expect(table(page, "Every placement").locator("tbody tr")).to_have_count(4)
    assert downloaded(page, link(page, "Download the C")).decode() == designer.generate_c(PASTED)
    button(page, "Benchmark it").click()

    status = page.get_by_role("status", name="Job status")
    eventually_shows(status, re.compile("succeeded|failed"))
    expect(status).to_contain_text("succeeded")
    link(page, "See it on the leaderboard").click()
    expect(status).to_be_hidden()
    row = page.get_by_role("rowgroup").filter(has_text="Pasted (owner, v1)")
    expect(row).to_contain_text("submitted")
    expect(row).not_to_contain_text(re.compile("missing|incomplete"))

    page.goto("/designer?security=100&attributes=2")
    button(page, "Benchmark it").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Leaderboard")
    expect(row).to_contain_text("submitted")
