import json
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    box,
    button,
    choose,
    job_shown,
    link,
)
from tests.support import PAIRBENCH
from tests.synthetic import CATALOG

pytestmark = WITHOUT_A_WORKER

FORM = "/jobs/new?schemes=rw13&curves=bn254&variants=OE&effort=quick"
POLICY = """doctor and "<b>it's $HOME</b> `id` 100%s" and médecin"""


def estimate(page):
    return page.get_by_role("status", name="Estimate")


def tick(page, name):
    return page.get_by_role("checkbox", name=name, exact=True)


def shell_command(page, label):
    page.get_by_text("Submit it from a shell").click()
    return page.get_by_role("group", name=label)


def earlier_form(page):
    return page.get_by_role("note", name="An earlier form")


def test_the_count_follows_presets_and_pickers_and_going_back_undoes_a_preset(page, server):
    page.goto(FORM)
    expect(estimate(page)).to_contain_text("1 cell, about")
    button(page, "Select all: Curves").click()
    curves = sum(curve.pairing for curve in CATALOG.curves.values())
    expect(estimate(page)).to_contain_text(f"{curves} cells")
    page.get_by_text("How the schemes are built: placed for encryption").click()
    tick(page, "Every placement").check()
    expect(tick(page, "Placed for encryption")).not_to_be_checked()
    expect(estimate(page)).to_contain_text(f"{16 * curves} cells")

    link(page, "The paper's grid").click()
    expect(estimate(page)).to_contain_text("528 cells")
    assert_accessible(page)
    page.go_back()
    expect(estimate(page)).to_contain_text(f"{16 * curves} cells")


def test_a_shared_link_restores_the_form(page):
    page.goto(FORM)
    tick(page, "AC17").check()
    page.get_by_role("radio", name="By policy").check()
    box(page, "Policy").fill(POLICY)
    tick(page, "Skip cells that are measured already").check()
    expect(page).to_have_url(re.compile("skip_measured=true"))
    shared, command = page.url, shell_command(page, "curl").inner_text()
    page.goto("/method")
    page.evaluate("localStorage.clear()")
    page.goto(shared)
    expect(box(page, "Policy")).to_have_value(POLICY)
    expect(shell_command(page, "curl")).to_have_text(command)


def test_errors_stand_beside_their_fields(page, server, provoked):
    provoked.append("422")
    page.goto(f"{FORM}#token={server.token}")
    attributes = box(page, "Attributes")
    attributes.fill("5, 0")
    button(page, "Submit the job").click()
    expect(attributes).to_have_accessible_description(re.compile("at least 1"))
    expect(attributes).to_be_focused()
    assert_accessible(page)

    page.get_by_role("radio", name="By policy").check()
    box(page, "Policy").fill("a and b")
    box(page, "Holds").fill("a")
    expect(box(page, "Holds")).to_have_accessible_description(re.compile("do not satisfy"))
    tick(page, "RW13").uncheck()
    expect(page.locator("[data-field=schemes]")).to_contain_text("cannot be empty")

    # A fold opens for a refusal, and a link's testbed is never swapped for the default.
    page.goto(f"{FORM}&threshold=0")
    expect(box(page, "Threshold")).to_have_attribute("aria-invalid", "true")
    page.goto(f"{FORM}&testbed=gone")
    expect(page.get_by_role("combobox", name="Testbed")).to_have_accessible_description(
        re.compile("gone")
    )


@pytest.mark.parametrize(
    "policy", [POLICY, " or ".join(f"department{n}" for n in range(400))], ids=["short", "long"]
)
def test_nothing_typed_is_lost(page, policy):
    def expect_all_as_typed():
        expect(box(page, "Policy")).to_have_value(policy)
        expect(tick(page, "AC17")).to_be_checked()
        expect(earlier_form(page)).to_have_count(0)

    page.goto(f"{FORM}&by=policy")
    tick(page, "AC17").check()
    box(page, "Policy").fill(policy)
    page.reload()
    expect_all_as_typed()

    for come_back in (page.go_back, link(page, "New job").click):
        link(page, "Jobs").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Jobs")
        come_back()
        expect_all_as_typed()

    choose(page, "Family", "Building blocks")
    expect(box(page, "Batch")).to_be_visible()
    choose(page, "Family", "Ciphertext-policy attribute-based encryption")
    expect_all_as_typed()

    for replace in (link(page, "Quick look"), button(page, "Start afresh")):
        replace.click()
        expect(earlier_form(page)).to_contain_text(policy[:20])
        expect(box(page, "Attributes")).to_be_visible()
        page.go_back()
        expect_all_as_typed()

    page.goto(f"{FORM}&policy=theirs")
    box(page, "Policy").fill("theirs and more")
    page.reload()
    button(earlier_form(page), "Bring it back").click()
    expect(earlier_form(page)).to_contain_text("theirs and more")
    button(earlier_form(page), "Discard it").click()
    expect_all_as_typed()


def test_a_link_says_what_was_too_long_for_it(page):
    page.goto(f"{FORM}&policy=a")
    box(page, "Holds").fill(", ".join(["a", *(f"department{n}" for n in range(400))]))
    expect(page).to_have_url(re.compile("omitted=holds"))
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(box(page, "Holds")).to_have_accessible_description(re.compile("too long for the link"))
    expect(estimate(page)).to_contain_text("See “Holds” first")


def test_each_list_shows_how_it_was_read_and_thousands_are_never_two_numbers(page, provoked):
    provoked.append("422")
    page.goto("/jobs/new?family=broadcast&schemes=bgw05-general&variants=study&users=10000")
    for field in (page.locator("[data-field='parameters.block_size']"), box(page, "Users")):
        for typed, shown in [
            ("2,500", "Is 2,500 one number"),
            ("2 500", "Is 2 500 one number"),
            ("100, 1,024", "Read as 2 values: 100 · 1,024"),
            ("2500", "Read as 1 value: 2,500"),
        ]:
            field.fill(typed)
            expect(field).to_have_accessible_description(re.compile(shown))
    expect(estimate(page)).to_contain_text("1 cell,")


@pytest.mark.parametrize("label", ["Command line", "curl"])
def test_the_command_submits_the_same_job_and_hides_the_token(page, server, label):
    page.goto(f"{FORM}&by=policy&skip_measured=true#token={server.token}")
    box(page, "Policy").fill(POLICY)
    shown = shell_command(page, label)
    expect(shown).to_contain_text("médecin")
    assert server.token not in page.content()
    env = {"PATH": f"{PAIRBENCH.parent}:{os.environ['PATH']}", "PAIRBENCH_TOKEN": server.token}
    output = subprocess.check_output(["sh", "-c", shown.inner_text()], env=env, text=True)
    job_id = json.loads(output)["id"] if label == "curl" else output.strip()
    job = server.api.get(f"/jobs/{job_id}").json()
    assert (job["sweep"]["workloads"], job["skip_measured"]) == ([{"policy": POLICY}], True)
    button(page, "Submit the job").click()
    assert job_shown(page, server)["sweep"] == job["sweep"]


def test_a_rejected_token_loses_nothing_typed(page, server, provoked):
    provoked.append("401")
    page.goto(f"{FORM}&by=policy#token=pb_wrong")
    box(page, "Policy").fill(POLICY)
    button(page, "Submit the job").click()
    expect(page.get_by_role("dialog")).to_contain_text("The token is wrong")
    assert_accessible(page)
    page.reload()
    expect(box(page, "Policy")).to_have_value(POLICY)

    button(page, "Submit the job").click()
    page.get_by_label("Token").fill(server.token)
    button(page, "Try again").click()
    assert job_shown(page, server)["sweep"]["workloads"] == [{"policy": POLICY}]
    page.get_by_text("What was asked for").click()
    expect(page.get_by_role("table", name="Sweep")).to_contain_text(POLICY)


def test_trying_again_after_a_lost_answer_makes_no_second_job(page, server, provoked):
    provoked.append("ERR_CONNECTION_RESET")
    lost = []

    def lose_the_answer(route):
        lost.append(route.fetch().json()["id"])
        route.abort("connectionreset")

    page.goto(f"{FORM}#token={server.token}")
    page.route("**/api/v1/jobs?*", lose_the_answer, times=1)
    button(page, "Submit the job").click()
    expect(page.get_by_role("dialog")).to_contain_text("Check that pairbench up is running")
    button(page, "Try again").click()
    assert [job_shown(page, server)["id"]] == lost
