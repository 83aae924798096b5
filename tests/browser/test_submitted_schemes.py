"""Where a user's own scheme takes part. A test plays the worker."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.made_up import work
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    button,
    choose,
    job_shown,
    link,
    verdict,
)
from tests.descriptions import SHIPPED
from tests.service.steps import new_token, run

pytestmark = WITHOUT_A_WORKER

WORKLOADS = [{"attributes": 2}]
BOARD = "/?attributes=2"


@pytest.fixture(scope="module", autouse=True)
def built_in(service):
    run(service, schemes="ac17", workloads=WORKLOADS)


@pytest.fixture
def submit(server, service):
    def submit(owner):
        headers = new_token(server.api, owner)
        sweep = {"descriptions": [SHIPPED["rw13"]], "variants": ["OE"], "workloads": WORKLOADS}
        job = server.api.post("/jobs", json=sweep, headers=headers).raise_for_status().json()
        work(service)
        return SimpleNamespace(
            id=job["sweep"]["schemes"][0],
            name=f"RW13 ({owner}, v1)",
            job=job["id"],
            token=headers["Authorization"].removeprefix("Bearer "),
        )

    return submit


def ranking(page):
    return page.get_by_role("table", name="Ranking")


def assert_absent_by_default(page, scheme):
    page.goto(BOARD)
    expect(ranking(page)).to_contain_text("AC17")
    expect(ranking(page)).not_to_contain_text(scheme.name)


def test_the_owner_filter_adds_one_owners_schemes_to_a_view_and_its_snapshot(page, server, submit):
    page.goto(f"{BOARD}#token={server.token}")
    expect(verdict(page)).to_be_visible()
    expect(page.get_by_label("Add the schemes of")).to_have_count(0)
    own, other = submit("alice"), submit("bob")
    page.reload()
    assert_absent_by_default(page, own)
    page.get_by_text("More filters").click()
    choose(page, "Add the schemes of", "alice")
    expect(button(ranking(page), own.name)).to_be_visible()
    expect(ranking(page)).not_to_contain_text(other.name)
    assert_accessible(page)
    button(page, "Cite as a snapshot").click()
    expect(page).to_have_url(re.compile("/snapshots/"))
    expect(button(ranking(page), own.name)).to_be_visible()

    page.goto("/compare?attributes=2&owner=alice&view=layers&of=ac17")
    expect(page.get_by_role("table", name="Layers")).to_be_visible()


def test_the_pages_of_its_job_and_of_itself_lead_to_a_leaderboard_that_has_it(page, submit):
    scheme = submit("carol")
    for path in (f"/jobs/{scheme.job}", f"/schemes?scheme={scheme.id}"):
        page.goto(path)
        link(page, "See it on the leaderboard").click()
        expect(button(ranking(page), scheme.name)).to_be_visible()
        expect(ranking(page).get_by_role("button", name="AC17", exact=True)).to_be_visible()


def test_an_admin_lists_it_for_everyone_and_its_owner_cannot(page, server, submit, provoked):
    provoked.append("403")
    scheme = submit("dave")
    page.goto(f"/schemes?scheme={scheme.id}#token={scheme.token}")
    button(page, "List this scheme").click()
    expect(page.get_by_role("dialog", name="The scheme was not listed")).to_contain_text("admin")
    page.get_by_label("Token").fill(server.token)
    button(page, "Try again").click()
    expect(button(page, "Unlist this scheme")).to_be_visible()
    assert_accessible(page)
    page.goto(BOARD)
    expect(button(ranking(page), scheme.name)).to_be_visible()

    page.goto(f"/schemes?scheme={scheme.id}")
    button(page, "Unlist this scheme").dblclick(delay=300)
    expect(page.get_by_role("group", name="Where it takes part")).to_contain_text("Not listed.")
    assert_absent_by_default(page, scheme)


def test_its_owner_withdraws_it_from_every_picker_and_restores_it(page, submit):
    scheme, kept = submit("erin"), submit("frank")
    page.goto(f"/schemes?scheme={scheme.id}#token={scheme.token}")
    button(page, "Withdraw this scheme").click()
    page.get_by_label("Reason").fill("A draft")
    button(page.get_by_role("dialog"), "Withdraw").click()
    expect(page.get_by_role("status", name="Withdrawal")).to_contain_text(
        re.compile("Withdrawn by erin on .*A draft")
    )
    expect(page.get_by_role("row", name=scheme.name)).to_contain_text("withdrawn")
    assert_accessible(page)

    for path, role in [
        ("/jobs/new", "checkbox"),
        (f"{BOARD}&scheme=ac17", "checkbox"),
        ("/compare?view=layers&attributes=2", "option"),
    ]:
        page.goto(path)
        expect(page.get_by_role(role, name=kept.name, include_hidden=True)).to_have_count(1)
        expect(page.get_by_role(role, name=scheme.name, include_hidden=True)).to_have_count(0)

    page.goto(f"/schemes?scheme={scheme.id}")
    button(page, "Restore this scheme").click()
    button(page.get_by_role("dialog"), "Restore").click()
    link(page, "See it on the leaderboard").click()
    expect(verdict(page)).to_contain_text(scheme.name)


def test_the_designers_rivals_are_the_built_in_and_the_listed_schemes(page, server, submit):
    listed, unlisted, withdrawn = submit("grace"), submit("heidi"), submit("ivan")
    for scheme in (listed, withdrawn):
        server.api.post("/listings", json={"scheme": scheme.id}).raise_for_status()
    gone = {"kind": "scheme", "target": withdrawn.id}
    server.api.post("/withdrawals", json=gone).raise_for_status()
    page.goto(f"/designer?attributes=2#token={server.token}")
    page.get_by_role("checkbox", name="Also measure the rivals").check()
    button(page, "Benchmark it").click()
    measured = set(job_shown(page, server)["sweep"]["schemes"])
    assert {"ac17", listed.id} <= measured
    assert not {unlisted.id, withdrawn.id} & measured
