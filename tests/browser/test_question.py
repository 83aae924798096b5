"""The home page's first screen, and the question that it shares with Compare."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    box,
    button,
    choose,
    chosen,
    enter,
    held_equal,
    link,
    question,
    unfold,
    verdict,
)
from tests.service.steps import run
from tests.support import eventually
from tests.synthetic import CP_ABE

pytestmark = WITHOUT_A_WORKER

# Decryption and loading in milliseconds, at 100 attributes.
TIMES = {"ac17-lu": (1.28, 20), "fabeo-cp": (1.43, 10), "wat11-i": (14, 20), "bsw07": (35.4, 25)}
HALF = [{"attributes": size, "threshold": "50%"} for size in (10, 20)]


def times(cell):
    decrypt, loading = TIMES[cell.scheme.id]
    return {
        "decrypt": [decrypt * share for share in (0.99, 1, 1, 1, 1.01)],
        "load_ciphertext": loading,
    }


@pytest.fixture(scope="module", autouse=True)
def measured(service):
    run(service, times, schemes=list(TIMES), variants="OD")
    run(service, times, schemes="bsw07", workloads=[*HALF, {"policy": "a or b"}])


def queued(server):
    return server.api.get("/jobs", params={"status": "queued"}).json()["items"]


def bottom(locator):
    area = locator.bounding_box()
    return area["y"] + area["height"]


def test_the_first_screen_has_the_question_the_answer_and_the_bars_without_plotly(page):
    page.route(re.compile("plotly"), lambda route: route.abort())
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto("/?goal=OD")
    expect(question(page)).to_have_text(
        [
            re.compile("^ciphertext-policy"),
            "fastest decryption",
            "100 attributes",
            re.compile("^125"),
        ]
    )
    expect(verdict(page)).to_have_text(
        "AC17-LU has the fastest decryption, at 1.28 ms. Next is FABEO-CP, 12 % slower. "
        "Caveat of AC17-LU: Cheon's attack leaves 122 bits of security, below the band. "
        "For AC17-LU, ciphertext loading adds 20.0 ms. "
        "Counting that, FABEO-CP wins. "
        f"This may change: 4 schemes are partly measured, and {len(CP_ABE) - 4} schemes are not "
        "measured."
    )
    slowest = page.get_by_role("row", name="BSW07").first
    expect(slowest).to_contain_text("28 times slower")
    expect(page.get_by_text("122 bits after Cheon's attack").first).to_be_in_viewport()
    expect(page.get_by_role("group", name="Question")).to_contain_text("on curves with")
    note = page.get_by_text("own implementations")
    expect(note).to_contain_text("not constant-time, and no library to deploy")
    expect(note.get_by_role("link", name="Which library?")).to_be_in_viewport()
    assert bottom(slowest) < 720
    own, loading, interval = (part.bounding_box() for part in slowest.locator(".bar > *").all())
    assert loading["width"] / own["width"] == pytest.approx(25 / 35.4, rel=0.02)
    assert interval["x"] < own["x"] + own["width"] < interval["x"] + interval["width"]
    assert not re.findall(r"cp-abe|\b(?:OD|FA|[0-9a-f]{8,})\b", page.inner_text("main"))

    page.set_viewport_size({"width": 390, "height": 720})
    assert bottom(verdict(page)) < 720
    assert_accessible(page)


def test_a_refusal_stands_at_its_field_and_takes_no_control_away(page, provoked):
    provoked.append("422")
    page.goto("/?goal=OD")
    unfold(page)
    enter(page, "Attributes", "99999")
    for _ in ("as typed", "after a reload"):
        expect(box(page, "Attributes")).to_have_accessible_description(re.compile("10,?000"))
        expect(box(page, "Attributes")).to_have_value("99999")
        expect(question(page)).to_contain_text(["fastest decryption", "99,999 attributes"])
        page.reload()
    expect(box(page, "Attributes")).to_be_visible()
    assert_accessible(page)
    enter(page, "Attributes", "1,000")
    expect(verdict(page)).to_contain_text("Nothing has been measured")
    expect(question(page)).to_contain_text(["1,000 attributes"])
    expect(box(page, "Attributes")).to_be_focused()


def test_a_misspelt_parameter_is_named_and_can_be_left_out(page, provoked):
    provoked.append("422")
    page.goto("/?goal=OD&curv=bn254&utm_source=x")
    expect(page.get_by_role("alert")).to_contain_text("curve")
    link(page, "Leave out “curv”").click()
    expect(verdict(page)).to_contain_text("fastest decryption")


def test_text_typed_in_several_fields_all_counts_and_the_fold_names_what_differs(page):
    page.goto("/?goal=OD")
    unfold(page)
    box(page, "Attributes").fill("20")
    box(page, "Threshold").fill("50%")
    enter(page, "Spread precomputation over", "1k")
    expect(held_equal(page)).to_contain_text("20 attributes, threshold 10")
    choose(page, "Universe", "large")
    page.reload()
    expect(page.locator("summary").first).to_have_text(
        "More filters: large universe · precomputation spread over 1,000 uses"
    )
    expect(verdict(page)).to_contain_text("BSW07 stands alone")


def test_the_header_carries_the_question_and_scaling_keeps_its_shape(page):
    page.goto("/?goal=OD")
    choose(page, "Workload", "20 attributes, threshold 10")
    link(page, "Compare").click()
    expect(page.get_by_role("group", name="Question")).to_contain_text("(threshold 50%)")
    expect(chosen(page, "Goal")).to_have_text("fastest decryption")
    expect(page.get_by_role("table", name="Scaling")).to_contain_text(re.compile("10.*20"))
    link(page, "Jobs").click()
    page.reload()
    link(page, "Leaderboard").click()
    expect(chosen(page, "Workload")).to_have_text("20 attributes, threshold 10")

    page.get_by_role("combobox", name="Workload").select_option(index=0)
    expect(chosen(page, "Workload")).to_contain_text("policy: a or b")
    link(page, "Compare").click()
    expect(page.get_by_text("so it leaves out your policy")).to_be_visible()


def test_a_press_straight_from_a_field_never_acts_on_the_question_before(page, server):
    page.goto(f"/?goal=OD#token={server.token}")
    unfold(page)
    box(page, "Attributes").fill("30")
    held = []
    page.route(re.compile("leaderboard.*attributes=30"), lambda route: held.append(route))
    measure = button(page, "Measure all")
    measure.press("Enter")
    # Playwright handles a route only during a call to the page.
    eventually(lambda: page.evaluate("true") and held)
    held[0].continue_()
    expect(verdict(page)).to_contain_text("Nothing has been measured")
    measure.click()
    eventually(lambda: page.evaluate("true") and queued(server))
    [job] = queued(server)
    server.api.post(f"/jobs/{job['id']}/cancel")
    assert job["sweep"]["workloads"] == [{"attributes": 30}]

    box(page, "Attributes").fill("40")
    link(page, "Compare").click()
    expect(page).to_have_url(re.compile("/compare.*attributes=40"))


def test_weights_are_refused_at_their_field_and_outlast_another_goal(page, provoked):
    provoked.append("422")
    page.goto("/?goal=OD")
    own = "lowest time by my own weights"
    choose(page, "Goal", own)
    enter(page, "Encryption", "often")
    expect(box(page, "Encryption")).to_have_accessible_description(re.compile("Give 0, or"))
    enter(page, "Encryption", "0,5")
    expect(verdict(page)).to_contain_text("encrypt=0.5,decrypt=1")
    choose(page, "Goal", "smallest key")
    expect(verdict(page)).to_contain_text("smallest key")
    choose(page, "Goal", own)
    expect(box(page, "Encryption")).to_have_value("0.5")


def test_a_placement_is_held_in_every_view_and_sizes_need_no_measuring(page):
    page.goto("/?goal=smallest-key&attributes=7")
    page.get_by_role("button", name="RW13").click()
    expect(page.get_by_role("region", name="Details of RW13")).to_contain_text("has no times")
    unfold(page)
    choose(page, "Placement", "Placed as by its authors")
    expect(verdict(page)).to_contain_text("Each scheme is placed as by its authors.")
    expect(page.get_by_role("table", name="Ranking")).to_contain_text("no variant authors")
    assert_accessible(page)
    link(page, "Compare").click()
    expect(held_equal(page)).to_contain_text("placed as by its authors")
