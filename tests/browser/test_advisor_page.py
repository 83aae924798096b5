"""The advisor. A test plays the worker, so that it chooses who wins."""

import pytest
from playwright.sync_api import expect

from tests.browser.answers import assert_answer_first, assert_refused, summary
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    box,
    button,
    choose,
    downloaded,
    enter,
    held_equal,
    link,
    verdict,
)
from tests.service.steps import claim, record, run
from tests.synthetic import CATALOG

pytestmark = WITHOUT_A_WORKER

ASKED = "/advisor?users=1000&security=100&goal=OE"
CAVEAT = CATALOG.schemes["zha20-risky"].caveat


def times(cell):
    users = cell.workload.fields["users"]
    return {
        "elgamal": {"encrypt": 2.598 * users},
        "gw09": {"encrypt": 100, "setup": [70, 75, 80, 85, 90]},
        "wat09": {"encrypt": 101},
        "gw19": {"encrypt": 2.6 * users},
        "zha20-risky": {"encrypt": [250, 270, 300, 330, 350], "decrypt": [70, 75, 80, 85, 90]},
    }[cell.scheme.id]


@pytest.fixture(scope="module", autouse=True)
def measured(service):
    schemes = "elgamal,gw09,wat09,gw19,zha20-risky"
    run(service, times, schemes=schemes, curves="bn254", workloads=[{"users": 10}, {"users": 1000}])


def fitting(page, name=""):
    return page.get_by_role("table", name="Schemes that fit").locator("tbody tr", has_text=name)


def other(page, name):
    return page.get_by_role("list", name="The other schemes").locator("> li", has_text=name)


def limits(page):
    return summary(page, "Your limits and needs")


def test_the_answer_comes_first_in_words_with_its_ties_marks_and_the_digits_of_its_export(page):
    page.goto(ASKED)
    assert_answer_first(page, fitting(page).nth(1))
    expect(verdict(page)).to_contain_text("GW09 and Wat09 tie for the fastest encryption")
    expect(fitting(page).locator(".bar")).to_have_count(5)
    expect(fitting(page, "Wat09")).to_contain_text("tied")
    expect(fitting(page, "Wat09")).not_to_contain_text("slower")
    expect(fitting(page, "GW09")).to_contain_text("placed for encryption")
    expect(fitting(page, "ElGamal")).to_contain_text("26 times slower2598")
    assert b" 2598 " in downloaded(page, button(page, "Markdown").first).replace(b"*", b"")
    for text in ("noisy", CAVEAT):
        expect(fitting(page, "Zha20")).to_contain_text(text)
    expect(fitting(page, "noisy")).to_have_count(1)
    button(page, "All their sizes and times").click()
    page.reload()
    figures = page.get_by_role("table", name="Sizes and times").get_by_role("row", name="Zha20")
    expect(figures).to_contain_text("noisy 80.0")
    expect(page.get_by_role("row", name="GW09").filter(has_text="noisy 80.0")).to_have_count(1)
    assert_accessible(page)


def test_a_limit_rules_a_scheme_out_shows_as_it_was_read_and_outlasts_a_reload(page, server):
    page.goto(ASKED)
    limits(page).click()
    enter(page, "Decryption", "0,05 s")
    expect(fitting(page)).to_have_count(4)
    page.reload()
    expect(limits(page)).to_contain_text("decryption at most 50.0\u00a0ms")
    for text in ("over the limit of 50.0 ms. That figure is noisy.", CAVEAT):
        expect(other(page, "Zha20 risky")).to_contain_text(text)
    table = server.api.get(f"{ASKED}&max_decrypt=50ms&format=csv").content
    assert downloaded(page, button(page, "CSV").first) == table
    page.go_back()
    expect(fitting(page)).to_have_count(5)
    expect(limits(page)).to_have_text("Your limits and needs")


def test_counts_are_read_by_the_server_and_no_field_discards_another(page):
    page.goto("/advisor")
    expect(box(page, "Users")).to_have_value("1,000")
    enter(page, "Recipients", "5")
    expect(held_equal(page)).to_contain_text("users: 1,000; recipients: 5")
    for typed, read in [("2 500", "2,500"), ("1k", "1,000"), ("20,000", "20,000")]:
        enter(page, "Users", typed)
        expect(held_equal(page)).to_contain_text(f"users: {read}; recipients: 5")
        expect(box(page, "Users")).to_have_value(read)
    limits(page).click()
    box(page, "Users").fill("300")
    box(page, "Recipients").fill("10 %")
    box(page, "Header").fill("2 kb")
    page.get_by_role("checkbox", name="Traitors must be traced").click()
    choose(page, "Goal", "Custom weights")
    enter(page, "Weights", "setup=2,encrypt=1")
    page.reload()
    expect(held_equal(page)).to_contain_text("users: 300; recipients: 30")
    expect(box(page, "Weights")).to_have_value("setup=2,encrypt=1")
    expect(limits(page)).to_contain_text("header at most 2,000 bytes · traitors must be traced")


@pytest.mark.parametrize(
    ("name", "wrong", "reason", "right"),
    [("Users", "99999999999", "1,000,000", "1000"), ("Header", "1.000", "dot", "1000")],
)
def test_a_refusal_shows_at_its_field_on_a_fresh_load_too(
    page, provoked, name, wrong, reason, right
):
    provoked.append("422")
    page.goto(f"{ASKED}&max_decrypt=50ms")
    limits(page).click()
    enter(page, name, wrong)
    assert_refused(page, name, reason)
    page.reload()
    assert_refused(page, name, reason)
    expect(box(page, name)).to_have_value(wrong)
    expect(page.get_by_role("combobox")).to_have_count(2)
    enter(page, name, right)
    expect(fitting(page)).to_have_count(4)


def test_a_refused_parameter_with_no_control_can_be_dropped_alone(page, provoked):
    provoked.append("422")
    page.goto(f"{ASKED}&max_decrypt=50ms&uses=0")
    link(page, "Ask without it").click()
    expect(fitting(page)).to_have_count(4)


def test_a_scenario_keeps_typed_limits_and_replaces_those_of_the_last_scenario(page):
    page.goto("/advisor")
    limits(page).click()
    # The first is also Game streaming's own, and the second is still being typed.
    enter(page, "Header", "1 KB")
    box(page, "Setup").fill("2 s")
    button(page, "Game streaming").click()
    expect(box(page, "Encryption")).to_have_value("100 ms")
    expect(held_equal(page)).to_contain_text("users: 1,000,000")
    study = page.get_by_role("region", name="The study on game streaming")
    expect(study.get_by_role("row", name="Wat09")).to_contain_text("not measured")
    expect(study).to_contain_text("you have changed")
    button(page, "Video streaming").click()
    shown = {"Header": "1 KB", "Setup": "2 s", "Public key": "10 MB", "Encryption": ""}
    for name, text in shown.items():
        expect(box(page, name)).to_have_value(text)
    expect(page.get_by_role("group", name="Scenarios")).to_contain_text("for header and setup")
    button(page, "100 of 1,000").click()
    expect(held_equal(page)).to_contain_text("users: 1,000; recipients: 100")
    link(page, "Start afresh").click()
    button(page, "Game streaming").click()
    expect(study).not_to_contain_text("you have changed")
    limits(page).click()
    assert_answer_first(page)


def test_a_break_even_size_has_its_marks_and_caveat_and_tied_schemes_have_none(page):
    page.goto(ASKED)
    section = page.get_by_role("region", name="When does it beat ElGamal?")

    def for_the_goal(name):
        return section.get_by_role("row", name=name).get_by_role("cell").first

    for text in ("between 10 and 1,000at about 38", "interpolated"):
        expect(for_the_goal("GW09")).to_contain_text(text)
    expect(for_the_goal("GW19")).to_contain_text("not from 10 to 1,000tied at 10 and 1,000")
    expect(for_the_goal("Zha20")).to_contain_text("noisy")
    expect(section).to_contain_text(CAVEAT)


def test_one_click_measures_a_scheme_and_it_joins_the_ranking(page, server, service):
    page.goto(f"{ASKED.replace('1000', '20')}#token={server.token}")
    button(other(page, "ElGamal"), "Measure").click()
    expect(other(page, "ElGamal")).to_contain_text("job queued")
    while piece := claim(service):
        record(service, piece)
    expect(verdict(page)).to_contain_text("Only ElGamal")
