"""Which library?, and libraries on the other pages, on made-up times."""

import pytest
from playwright.sync_api import expect

from pairbench.families.abe import designer
from pairbench.planning.blocks import BATCHES
from tests.browser.answers import assert_answer_first, assert_refused, summary
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    button,
    choose,
    downloaded,
    job_shown,
    link,
    unfold,
    verdict,
)
from tests.service.steps import run
from tests.service.test_library_jobs import RABE, run_libraries

pytestmark = WITHOUT_A_WORKER


@pytest.fixture(scope="module", autouse=True)
def rabe_job(service):
    batches = [{"batch": batch} for batch in BATCHES]
    run_libraries(
        service, {"implementations": "blst,mcl", "schemes": "blocks", "workloads": batches}
    )
    return run_libraries(service, RABE)


def test_the_answer_comes_first_and_promises_go_wherever_it_goes(page, server, service, provoked):
    page.goto(f"/libraries#token={server.token}")
    expect(verdict(page)).to_contain_text("tie as the fastest for a pairing on BLS12-381")
    ranking = page.get_by_role("table", name="Ranking")
    assert_answer_first(page, ranking.get_by_role("row").nth(1))
    expect(button(page, "Measure all")).to_be_visible()
    unfold(page)
    choose(page, "Constant time", "At least partly")
    expect(verdict(page)).to_contain_text("blst stands alone")
    choose(page, "Constant time", "Not needed")

    run(service, schemes="fame", curves="bn254")
    choose(page, "Task", "CP-ABE decryption")
    expect(ranking).to_contain_text("everyone knows the logarithms")
    expect(page.get_by_role("region", name="For scale")).to_contain_text("FAME on BN254: at least")
    ranking.get_by_role("button", name="FAME on alt_bn128").click()
    expect(page.get_by_role("table", name="Provenance")).to_contain_text("rabe 0.4.2")
    # Drawn in a wide window, the chart must not hold its table open in a narrow one.
    expect(page.get_by_role("img", name="Histogram of the samples")).to_contain_text("ms")
    assert_accessible(page)
    assert b"everyone knows the logarithms" in downloaded(page, button(page, "CSV"))
    button(page, "Cite as a snapshot").click()
    expect(page.get_by_role("heading", name="Libraries: CP-ABE decryption")).to_be_visible()
    expect(ranking).to_contain_text("CCA security: no")
    frozen = server.api.get(f"/snapshots/{page.url.rpartition('/')[2]}/results").json()
    assert {m["implementation"] for m in frozen["measurements"]} == {"rabe", "pairbench"}

    provoked.append("422")
    page.goto("/libraries?batch=0")
    assert_refused(page, "Batch", "1")


def test_a_librarys_blocks_price_the_designers_scheme(page, server):
    page.goto("/designer")
    choose(page, "Library", "blst")
    expect(page.get_by_text("These are the prices of blst 0.3.17")).to_be_visible()
    request = {"description": designer.shipped()["rw13"], "implementation": "blst"}
    for field, value in {
        "arithmetic": "tuned",
        "security": "100",
        "implementation": "rabe",
    }.items():
        refusal = server.api.post("/designer/estimates", json=request | {field: value})
        assert (refusal.status_code, refusal.json()["field"]) == (422, field)


def test_the_job_form_chooses_libraries_and_a_job_names_them(page, server, rabe_job):
    page.goto(f"/jobs/{rabe_job}#token={server.token}")
    expect(page.get_by_role("rowheader", name="rabe 0.4.2")).to_have_count(2)
    link(page, "See them ranked, with their promises").click()
    expect(verdict(page)).to_contain_text("rabe's")

    page.goto("/jobs/new?family=primitive&schemes=blocks")
    summary(page, "Outside libraries").click()
    page.get_by_role("checkbox", name="mcl 1.2.0").check()
    page.get_by_role("checkbox", name="alt_bn128").check()
    button(page, "Submit the job").click()
    sweep = job_shown(page, server)["sweep"]
    assert sweep["implementations"] == ["pairbench", "mcl"]
    assert sweep["curves"] == ["bls12-381", "alt-bn128"]
