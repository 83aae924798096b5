"""The views of Compare. The results are uploaded, so that every figure is known beforehand."""

import re

import pytest
from playwright.sync_api import expect

from pairbench.model.results import to_document
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    box,
    button,
    choose,
    downloaded,
    held_equal,
    verdict,
)
from tests.synthetic import TESTBED, cells, result

pytestmark = WITHOUT_A_WORKER

MARKUP = 'a and "<b>x</b>"'
# Encryption takes intercept + slope * size milliseconds, so these two cross at 20.
LINES = {"rw13": (10, 2), "ac17": (30, 1)}
NOISY = [7, 8, 10, 12, 13]


def around(ms):
    """An upload's rounds must differ."""
    return [ms * factor for factor in (0.998, 0.999, 1, 1.001, 1.002)]


@pytest.fixture(scope="module", autouse=True)
def uploaded(server):
    workloads = [*({"attributes": size} for size in (1, 10, 100)), {"policy": MARKUP}]
    results = []
    for cell in cells(schemes=list(LINES), variants="OE", curves="bn254", workloads=workloads):
        intercept, slope = LINES[cell.scheme.id]
        decrypt = NOISY if cell.scheme.id == "ac17" else around(5)
        encrypt = around(intercept + slope * cell.workload.size)
        results.append(result(cell, encrypt, decrypt=decrypt))
    methods = {"arithmetic": "plain", "sharing": "tree"}
    (slowest,) = cells(schemes="rw13", variants="CP", curves="bn254", **methods)
    document = to_document([*results, result(slowest, around(840))], TESTBED)
    answer = server.api.post("/uploads", json=document.model_dump(mode="json"))
    assert answer.is_success, answer.text


def table(page, name):
    return page.get_by_role("table", name=name)


def chart(page):
    return page.locator(".js-plotly-plot")


def test_scaling_marks_its_crossover_and_its_estimates(page):
    page.goto("/compare")
    expect(verdict(page)).to_contain_text("RW13 at 1 attribute; AC17 at 100 attributes")
    crossover = "AC17 on BN254 overtakes RW13 on BN254 between 10 and 100 attributes, at about 20"
    expect(page.get_by_role("listitem")).to_contain_text(crossover)
    expect(chart(page).locator(".shape-group")).to_have_text("1")
    box(page, "Sizes").fill("10, 50, 200")
    button(page, "Set: Sizes").click()
    page.get_by_role("switch", name="Log axes").press("Space")
    page.reload()
    expect(page.get_by_role("switch", name="Log axes")).not_to_be_checked()
    rw13 = table(page, "Scaling").get_by_role("row", name="RW13")
    expect(rw13).to_contain_text(re.compile("30.0.*110interpolated410extrapolated2.00"))
    drawing = downloaded(page, button(page, "SVG")).decode()
    for mark in ("interpolated", "extrapolated", "self-reported", "Wat11-I [missing]"):
        assert mark in drawing


def test_the_pareto_front_follows_its_axes_and_the_workload(page):
    page.goto("/compare?view=trade-offs")
    expect(verdict(page)).to_contain_text("AC17 and RW13, with 2 of 2 results")
    for mark in ("incomplete", "noisy", "missing", "self-reported"):
        expect(table(page, "Trade-offs")).to_contain_text(mark)
        expect(chart(page)).to_contain_text(mark)
    choose(page, "Workload", "attributes: 1")
    expect(verdict(page)).to_contain_text("RW13, with 1 of 2 results")
    choose(page, "Across", "Fastest decryption (OD)")
    expect(chart(page).locator(".ytitle")).to_contain_text("Encryption (ms)")


def test_head_to_head_starts_with_the_two_best_and_keeps_the_conditions_of_the_last_view(page):
    page.goto("/compare?view=trade-offs&attributes=10&x=keygen")
    page.get_by_role("tab", name="Head to head").click()
    expect(verdict(page)).to_contain_text("RW13 (OE, BN254) costs 0.750 times as much as AC17")
    choose(page, "Second", "RW13, OE, BN254")
    expect(verdict(page)).to_contain_text("which is a tie")
    choose(page, "First", "AC17, OE, BN254")
    page.reload()
    expect(table(page, "Head to head")).to_contain_text("1.33×")  # noqa: RUF001
    choose(page, "Workload", "attributes: 100")
    expect(verdict(page)).to_contain_text("AC17 (OE, BN254) costs 0.619")
    page.go_back()
    expect(held_equal(page)).to_contain_text("attributes: 10 ")


def test_the_layers_show_their_gain_and_what_is_missing(page):
    page.goto("/compare?view=layers")
    choose(page, "Scheme", "RW13")
    expect(verdict(page)).to_contain_text("from 840 ms to 210 ms so far: a gain of 4.00")
    expect(table(page, "Layers").get_by_role("row", name="missing")).to_have_count(3)
    expect(held_equal(page)).not_to_contain_text("arithmetic")
    # No job runs on a self-reported testbed.
    expect(button(page, "Measure")).to_have_count(0)


def test_a_policy_that_looks_like_markup_stays_text(page):
    page.goto("/compare?view=trade-offs")
    choose(page, "Workload", f"policy: {MARKUP}; holds: a, <b>x</b>")
    expect(held_equal(page)).to_contain_text(MARKUP)


@pytest.mark.parametrize("view", ["scaling", "trade-offs", "head-to-head", "layers"])
def test_each_view_is_accessible_and_its_snapshot_has_the_same_table(page, server, view):
    page.goto(f"/compare?view={view}&of=rw13&goal=OD#token={server.token}")
    expect(chart(page)).to_contain_text("self-reported")
    assert_accessible(page)
    assert downloaded(page, button(page, "PNG")).startswith(b"\x89PNG")
    exported = downloaded(page, button(page, "LaTeX"))
    shown = page.get_by_role("table").text_content()
    button(page, "Cite as a snapshot").click()
    expect(page.get_by_role("group", name="BibTeX")).to_be_visible()
    expect(chart(page)).to_contain_text("self-reported")
    expect(page.get_by_role("table")).to_have_text(shown)
    assert downloaded(page, button(page, "LaTeX")) == exported
    assert_accessible(page)
