"""The leaderboard and its snapshots, on real measurements."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    assert_accessible,
    button,
    choose,
    chosen,
    downloaded,
    enter,
    held_equal,
    link,
    unfold,
    verdict,
)
from tests.running import SWEEP

ASKED = "?curve=bn254&attributes=2"


def measure(server, **sweep):
    return server.finish(server.api.post("/jobs", json=SWEEP | sweep).json()["id"])


@pytest.fixture(scope="module", autouse=True)
def measured(server):
    measure(server, schemes=["rw13", "ac17"])


def ranking(page):
    return page.get_by_role("table", name="Ranking").locator("> tbody")


def test_the_page_shows_the_apis_ranking_and_loses_no_mark(page, server):
    board = server.get(f"/leaderboard{ASKED}&goal=OK")
    page.goto(f"/{ASKED}&goal=OK")
    expect(verdict(page)).to_have_text(board["verdict"])
    assert len(board["rows"]) == 2
    for place, row in enumerate(board["rows"]):
        shown = ranking(page).nth(place)
        expect(shown).to_contain_text(re.compile(f"^{row['rank']}=?{row['name']}.*incomplete"))
        time = float(shown.locator("[data-padding]").inner_text())
        assert time == pytest.approx(row["time_ns"] / 1e6, rel=0.005)
    expect(ranking(page).filter(has_text="missing")).to_have_count(len(board["missing"]))
    drawing = downloaded(page, button(page, "SVG")).decode()
    assert len(re.findall(r">incomplete\b(?!:)", drawing)) == 2
    assert drawing.count(">missing<") == len(board["missing"])


def test_one_click_measures_a_missing_scheme_and_the_page_fills(page, server, eventually_shows):
    page.goto(f"/?curve=bn254&attributes=3#token={server.token}")
    expect(verdict(page)).to_contain_text("Nothing has been measured")
    button(page, "Measure: rw13").click()
    eventually_shows(verdict(page), "RW13 stands alone")
    expect(ranking(page).first).not_to_contain_text("missing")
    expect(ranking(page).last).to_contain_text("missing")


def test_filters_survive_a_reload_and_going_back(page):
    page.goto(f"/{ASKED}")
    page.get_by_role("combobox", name="Goal").press("ArrowDown")
    expect(verdict(page)).to_contain_text("fastest decryption")
    unfold(page)
    choose(page, "Universe", "large")
    expect(verdict(page)).to_contain_text("RW13 stands alone")
    choose(page, "Arithmetic", "plain (no data)")
    expect(held_equal(page)).to_contain_text("curves with 100 bits of security · plain")
    page.reload()
    expect(page.get_by_text("More filters")).to_contain_text("large universe · plain arithmetic")
    expect(verdict(page)).to_contain_text("Nothing has been measured")
    page.go_back()
    expect(verdict(page)).to_contain_text("RW13 stands alone for fastest decryption")
    expect(chosen(page, "Goal")).to_have_text("fastest decryption")


def test_custom_weights_and_sizes_are_goals(page, server):
    page.goto(f"/{ASKED}")
    choose(page, "Goal", "lowest time by my own weights")
    enter(page, "Decryption", "1,000")
    weighted = server.get(f"/leaderboard{ASKED}&goal=encrypt=1,decrypt=1000")
    expect(verdict(page)).to_have_text(weighted["verdict"])
    unfold(page)
    assert_accessible(page)
    choose(page, "Goal", "smallest key")
    size = server.get(f"/leaderboard{ASKED}&goal=smallest-key")["rows"][0]["size_bytes"]
    expect(ranking(page).first).to_contain_text(f"{size:,}exact")


def test_a_row_opens_to_its_details_and_a_shared_link_keeps_it_open(page, server):
    (row,) = server.get(f"/leaderboard{ASKED}&scheme=rw13")["rows"]
    page.goto(f"/{ASKED}")
    button(page, "RW13").press("Enter")
    choose(page, "Samples and provenance of", "Decryption")
    page.reload()
    details = page.get_by_role("region", name="Details of RW13")
    decryption = row["operations"]["decrypt"]
    in_g1 = ", ".join(name for name, group in row["placement"].items() if group == "g1")
    expect(details).to_contain_text(f"In G1{in_g1}In G2")
    expect(details).to_contain_text(f"Ciphertext{row['sizes']['ciphertext']:,} bytes")
    expect(details).to_contain_text(f"Pairings: {decryption['counts']['pairings']} ")
    expect(details.get_by_role("table", name="Provenance")).to_contain_text(decryption["id"])
    expect(details.locator(".barlayer")).to_be_visible()
    assert_accessible(page)


def test_exports_are_the_apis_tables_and_the_chart(page, server):
    page.emulate_media(color_scheme="dark")
    page.goto(f"/{ASKED}&goal=OD")
    for label in ("CSV", "LaTeX", "Markdown", "JSON"):
        table = server.api.get(f"/leaderboard{ASKED}&goal=OD&format={label.lower()}")
        assert downloaded(page, button(page, label)) == table.raise_for_status().content
    assert downloaded(page, button(page, "PNG")).startswith(b"\x89PNG")
    drawing = downloaded(page, button(page, "SVG")).decode()
    for part in ("Decryption (ms)", "RW13", "missing", "fill: rgb(33, 37, 41)"):
        assert part in drawing
    page.get_by_text("The API call behind this view").click()
    expect(page.get_by_role("group", name="curl")).to_contain_text(f"/leaderboard{ASKED}&goal=OD")


def test_a_snapshot_stays_as_it_was_cited_and_reads_no_live_result(page, server):
    workloads = [{"attributes": 4}]
    measure(server, workloads=workloads)
    page.goto("/?curve=bn254&attributes=4")
    button(page, "Cite as a snapshot").click()
    page.get_by_role("dialog").get_by_label("Token").fill(server.token)
    button(page, "Try again").click()
    expect(page).to_have_url(re.compile("/snapshots/"))
    snapshot = page.url.rpartition("/")[2]

    measure(server, schemes=["ac17"], workloads=workloads)
    page.goto("/snapshots")
    cited = page.locator(f'a[href="/snapshots/{snapshot}"]')
    expect(cited).to_contain_text("fastest encryption at 4 attributes")
    assert_accessible(page)
    asked = set()
    page.on("request", lambda request: asked.update(re.findall(r"/api/v1/([\w-]+)", request.url)))
    cited.click()
    expect(verdict(page)).to_contain_text("RW13 stands alone")
    button(page, "RW13").click()
    expect(page.get_by_role("table", name="Operation counts")).to_be_visible()
    expect(button(page, "Measure")).to_have_count(0)
    bibtex = server.api.get(f"/snapshots/{snapshot}?format=bibtex")
    expect(page.get_by_role("group", name="BibTeX")).to_have_text(bibtex.text)
    assert downloaded(page, button(page, "BibTeX")) == bibtex.content
    assert asked == {"snapshots"}
    assert_accessible(page)


@pytest.mark.parametrize(
    ("path", "cause", "way_out", "title"),
    [
        ("/?curve=bn255", "Did you mean bn254", "Reset the filters", "Held equal"),
        ("/snapshots/0", "There is no snapshot", "All snapshots", "never changes"),
    ],
)
def test_a_bad_link_gets_its_cause_and_a_way_out(page, provoked, path, cause, way_out, title):
    provoked += ["422", "404"]
    page.goto(path)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    link(page, way_out).click()
    expect(page.get_by_role("main")).to_contain_text(title)
