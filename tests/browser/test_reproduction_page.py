"""The reproduction page. A test plays the worker, so that it chooses the verdicts."""

import pytest
from playwright.sync_api import expect

from tests.browser.answers import assert_answer_first, summary
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    button,
    choose,
    downloaded,
    link,
    verdict,
)
from tests.service.steps import claim, record, run

pytestmark = WITHOUT_A_WORKER
TREES = {"sharing": ["tree", "lsss"], "arithmetic": ["reference", "tuned"]}


def trees(cell):
    ms = {"reference": 145, "tuned": 110}[cell.arithmetic]
    return {"decrypt": ms if cell.sharing == "tree" else 100}


@pytest.fixture(scope="module", autouse=True)
def measured(service):
    run(service, trees, revision="older", arithmetic="reference", sharing="tree")
    run(service, trees, **TREES)


def under(card, arithmetic):
    return card.get_by_role("group", name=f"Verdict under {arithmetic}")


def test_a_claim_shows_both_verdicts_its_evidence_and_why_it_departs(page, server):
    page.goto("/reproduction")
    expect(verdict(page)).to_have_text(server.api.get("/reproduction").json()["summary"])
    expect(page.get_by_text("What the papers claim")).not_to_contain_text("here")
    card = page.get_by_role("article", name="trees-cost-more")
    expect(under(card, "reference")).to_have_text("reference arithmeticholds")
    expect(under(card, "tuned")).to_have_text("tuned arithmeticdoes not hold")
    expect(card.get_by_role("note")).to_contain_text("Under tuned arithmetic: A tree's")
    assert_answer_first(page, page.get_by_role("article").first)
    expect(page.get_by_text("ABKE-ELH-shared: The paper's proof does not cover")).to_be_visible()
    button(card, "Evidence").click()
    page.reload()
    for part in ("As published", "1.34 to 1.56", "145\u00a0ms over 100\u00a0ms", "1.10"):
        expect(card.get_by_role("table")).to_contain_text(part)
    expect(button(card, "Measure")).to_have_count(0)
    assert_accessible(page)
    exported = downloaded(page, button(page, "Markdown"))
    assert b"**holds**" in exported and b"1.10" in exported
    page.go_back()
    expect(card.get_by_role("table")).to_have_count(0)


def test_one_click_submits_every_sweep_that_is_missing_and_the_verdicts_arrive(
    page, server, service
):
    page.goto(f"/reproduction?only=bad-i#token={server.token}")
    card = page.get_by_role("article", name="bad-i")
    expect(under(card, "reference")).to_contain_text("not measured")
    offered = server.api.get("/reproduction?only=bad-i").json()["completing_sweeps"]
    assert len(offered) > 1
    button(page, "Measure all").click()
    expect(card).to_contain_text("job queued")
    queued = server.api.get("/jobs?status=queued").json()["items"]
    assert [job["sweep"] for job in reversed(queued)] == offered
    while piece := claim(service):
        record(service, piece)
    expect(under(card, "reference")).to_contain_text("does not hold")
    expect(under(card, "tuned")).to_contain_text("not comparable")
    expect(button(page, "Measure all")).to_have_count(0)


def test_a_claim_that_is_too_close_to_call_takes_more_rounds(page, server, service):
    grid = {"schemes": "wat11-z", "variants": "OE,FA", "curves": "bn254", "sharing": "tree"}
    sizes = [{"attributes": 6}, {"attributes": 20}]
    run(service, workloads=sizes, **grid)
    page.goto(f"/reproduction?only=g1-encrypts-faster#token={server.token}")
    expect(under(page, "tuned")).to_contain_text("too close to call")
    button(page, "Add rounds").click()
    expect(page.get_by_role("article")).to_contain_text("job queued")
    while piece := claim(service):
        record(service, piece, lambda cell: {"ms": [1 + ("FA" in cell.variants)] * 20})
    expect(under(page, "tuned")).to_have_text("tuned arithmeticholds")


def test_a_published_table_has_ours_beside_it(page):
    page.goto("/reproduction?only=trees-cost-more")
    button(page, "Its tables").click()
    page.get_by_text("Table 11: trees").click()
    page.reload()
    row = page.get_by_role("table", name="Table 11").get_by_role("row").last
    expect(row.get_by_role("cell").filter(has_text="112,072")).to_contain_text("145\u00a0ms")
    expect(page.get_by_text("as published, in kilocycles").last).to_be_visible()
    assert_accessible(page)


def test_an_older_revision_can_be_chosen_and_stands_alone(page):
    page.goto("/reproduction?only=trees-cost-more")
    summary(page, "Another machine or revision").click()
    choose(page, "Revision", "older, 1 cell")
    expect(summary(page, "Another machine or revision")).to_contain_text("revision older")
    expect(under(page, "reference")).to_contain_text("not measured")


def test_an_unknown_claim_gets_a_message_and_a_way_out(page, provoked):
    provoked.append("422")
    page.goto("/reproduction?only=liner")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean linear")
    link(page, "Ask without it").click()
    expect(page.get_by_role("article", name="linear", exact=True)).to_be_visible()


def test_a_verdict_that_rests_on_a_noisy_figure_is_marked(page, service):
    noisy = {"decrypt": [50, 75, 100, 125, 150] * 3}
    run(service, lambda _: noisy, arithmetic="tuned", sharing="tree")
    page.goto("/reproduction?only=trees-cost-more")
    expect(under(page, "tuned")).to_contain_text("noisy")
    expect(under(page, "reference")).not_to_contain_text("noisy")
