"""Withdrawing jobs and uploads, and what provenance says of it. A test plays the worker."""

import re

from playwright.sync_api import expect

from pairbench import RELEASE
from tests.browser.made_up import upload
from tests.browser.support import WITHOUT_A_WORKER, assert_accessible, button, choose, link, verdict
from tests.service.steps import new_token, run, submit

pytestmark = WITHOUT_A_WORKER

REASON = "Ran beside a <b>backup</b> and `cron`"


def withdrawal(scope):
    return scope.get_by_role("status", name="Withdrawal")


def confirming(page, action):
    return page.get_by_role("dialog").get_by_role("button", name=action, exact=True)


def change(server, route, job, **more):
    server.api.post(route, json={"kind": "job", "target": job, **more}).raise_for_status()


def test_a_job_is_withdrawn_with_a_reason_and_restored(page, server, service):
    job = run(service, workloads=[{"attributes": 2}])
    page.goto(f"/jobs/{job}#token={server.token}")
    button(page, "Withdraw this job").click()
    expect(page.get_by_role("dialog")).to_contain_text("Its rounds will leave every figure")
    page.get_by_label("Reason").fill(REASON)
    page.reload()
    button(page, "Withdraw this job").click()
    expect(page.get_by_label("Reason")).to_have_value(REASON)
    assert_accessible(page)
    confirming(page, "Withdraw").click()
    expect(withdrawal(page)).to_contain_text(re.compile(f"Withdrawn by owner on .*{REASON}"))
    assert_accessible(page)

    link(page, "Jobs").click()
    expect(page.get_by_role("article", name=f"Job {job}")).to_contain_text("withdrawn")
    assert_accessible(page)
    assert server.api.get("/leaderboard?attributes=2").json()["rows"] == []

    page.get_by_role("article", name=f"Job {job}").get_by_role("link").click()
    button(page, "Restore this job").click()
    confirming(page, "Restore").click()
    expect(withdrawal(page)).to_have_count(0)
    link(page, "See it on the leaderboard").click()
    expect(verdict(page)).to_contain_text("RW13 stands alone")


def test_doing_it_twice_or_cancelling_changes_nothing_more(page, server, service):
    job = run(service, workloads=[{"attributes": 3}])
    writes = []
    page.on("request", lambda request: request.method == "POST" and writes.append(request.url))
    page.goto(f"/jobs/{job}#token={server.token}")
    button(page, "Withdraw this job").click()
    confirming(page, "Cancel").click()
    button(page, "Withdraw this job").dblclick()
    confirming(page, "Withdraw").dblclick(delay=300)
    expect(button(page, "Restore this job")).to_be_enabled()
    # The second click of a double click, had the new button been under the pointer.
    button(page, "Restore this job").dispatch_event("click", {"detail": 2})
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [url.rpartition("/")[2] for url in writes if "/estimate" not in url] == ["withdrawals"]


def test_a_job_cannot_be_withdrawn_until_it_has_ended(page, server, service):
    page.goto(f"/jobs/{submit(service)}#token={server.token}")
    expect(button(page, "Cancel the job")).to_be_visible()
    expect(button(page, "Withdraw")).to_have_count(0)
    button(page, "Cancel the job").click()
    expect(button(page, "Withdraw this job")).to_be_visible()


def test_only_its_submitter_withdraws_an_upload_and_a_refusal_loses_no_reason(
    page, server, provoked
):
    provoked.append("403")
    alice, bob = (new_token(server.api, name) for name in ("alice", "bob"))
    receipt = upload(server, alice)
    page.goto(f"/testbeds#token={bob['Authorization'].split()[1]}")
    card = page.get_by_role("article", name=f"Upload {receipt['id']}")
    button(card, "Withdraw this upload").click()
    page.get_by_label("Reason").fill(REASON)
    confirming(page, "Withdraw").click()
    refusal = page.get_by_role("dialog", name="The upload was not withdrawn")
    expect(refusal).to_contain_text("This upload is alice's")
    refusal.get_by_label("Token").fill(alice["Authorization"].split()[1])
    button(page, "Try again").click()
    expect(withdrawal(card)).to_contain_text(re.compile(f"Withdrawn by alice on .*{REASON}"))
    assert_accessible(page)

    button(card, "Restore this upload").click()
    confirming(page, "Restore").click()
    expect(withdrawal(card)).to_have_count(0)
    card.get_by_role("link").click()
    expect(verdict(page)).to_contain_text("RW13 stands alone")


def test_provenance_shows_releases_and_withdrawals_even_if_no_round_is_left(page, server, service):
    kept, spoilt = (run(service, workloads=[{"attributes": 4}]) for _ in range(2))
    change(server, "/withdrawals", kept)
    change(server, "/restorations", kept)
    change(server, "/withdrawals", spoilt, reason=REASON)
    page.goto("/?attributes=4&open=rw13")
    provenance = page.get_by_role("table", name="Provenance")
    expect(
        provenance.get_by_role("row", name=re.compile("^From")).locator("td > div")
    ).to_have_text(
        [
            re.compile(f"Job {kept} .*pairbench {RELEASE}$"),
            re.compile(f"Job {spoilt} .*pairbench {RELEASE}withdrawn$"),
        ]
    )
    expect(provenance).to_contain_text(re.compile(f"{kept} was withdrawn by .*Restored by owner"))
    expect(provenance).to_contain_text(re.compile(f"{spoilt} was withdrawn by .*{REASON}"))
    assert_accessible(page)

    # The row stays in view for as long as the page has not heard of this.
    page.route("**/api/v1/jobs*", lambda _: None)
    change(server, "/withdrawals", kept)
    choose(page, "Samples and provenance of", "Decryption")
    expect(provenance).to_contain_text("all its rounds are withdrawn")
    expect(page.get_by_label("Histogram of the samples")).to_have_count(0)
