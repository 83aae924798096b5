"""The views of Compare. The results are uploaded, so that every figure is known beforehand."""

import re
from functools import partial
from itertools import pairwise
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from pairbench.model.results import to_document
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    button,
    choose,
    downloaded,
    held_equal,
    link,
    verdict,
)
from tests.support import eventually
from tests.synthetic import TESTBED, cells, result

pytestmark = WITHOUT_A_WORKER

MARKUP = 'a and "<b>x</b>"'
# Encryption takes intercept + slope * size milliseconds, so these two cross at 20.
LINES = {"rw13": (10, 2), "ac17": (30, 1)}
NOISY = [7, 8, 10, 12, 13]
# Each tab's table.
VIEWS = {
    "Scaling": "Scaling",
    "Pareto": "Trade-offs",
    "Head to head": "Head to head",
    "Layers": "Layers",
}
FIGURE = re.compile(r"(?<![\w.-])\d+(?:[.,]\d+)*")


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
        keygen = around(2598.4 if cell.scheme.id == "ac17" else 93.7)
        results.append(result(cell, encrypt, keygen=keygen, decrypt=decrypt))
    for cell in cells(schemes="rw13,bsw07", variants="OK", curves="bn254", workloads=workloads[1]):
        results.append(result(cell, around(900), keygen=around(3000)))
    for cell in cells(schemes=list(LINES), variants="OE", curves="bls12-381"):
        results.append(result(cell, around(600 if cell.scheme.id == "ac17" else 300)))
    for cell in cells(schemes=list(LINES), variants="OE", curves="bn254", arithmetic="reference"):
        results.append(result(cell, around(600 if cell.scheme.id == "ac17" else 400)))
    both = {"curves": "bls12-381,bn382", "sharing": "tree"}
    # FAME's OE is outside its proof, so it has a caveat. RW13's is also its OD.
    for cell in cells(schemes="rw13,fame", variants="OE", **both):
        ms = {"rw13": 10, "fame": 31}[cell.scheme.id] * (2 if cell.curve.id == "bn382" else 1)
        results.append(result(cell, around(ms)))
    methods = {"arithmetic": "plain", "sharing": "tree"}
    (plain,) = cells(schemes="fame", variants="CP", curves="bls12-381", **methods)
    results.append(result(plain, around(90)))
    (slowest,) = cells(schemes="rw13", variants="CP", curves="bn254", **methods)
    document = to_document(
        [*results, result(slowest, around(840), keygen=around(2598.4), decrypt=NOISY)], TESTBED
    )
    answer = server.api.post("/uploads", json=document.model_dump(mode="json"))
    assert answer.is_success, answer.text


def table(page, name):
    return page.get_by_role("table", name=name)


def chart(page):
    return page.locator(".js-plotly-plot")


def drawing(page):
    return downloaded(page, button(page, "SVG")).decode()


def side(page, name):
    return page.get_by_role("combobox", name=name, exact=True).locator("option:checked")


def ask_again(page, **changes):
    """Changes the question as a control does: all else in the address stays."""
    asked = dict(parse_qsl(urlsplit(page.url).query)) | changes
    page.goto(f"/compare?{urlencode({name: value for name, value in asked.items() if value})}")


def test_scaling_marks_its_crossover_and_its_estimates(page):
    page.goto("/compare?curve=bn254")
    expect(verdict(page)).to_contain_text(
        "RW13 has the fastest encryption at 1 attribute, and AC17 leads at 100."
    )
    expect(verdict(page)).to_contain_text("AC17 on BN254 overtakes RW13 on BN254 at about 20 attr")
    expect(chart(page)).to_be_in_viewport(ratio=1)
    crossover = "AC17 on BN254 overtakes RW13 on BN254 between 10 and 100 attributes, at about 20"
    expect(page.get_by_role("list", name="Crossovers")).to_contain_text(crossover)
    expect(chart(page).locator(".shape-label-text")).to_have_text("1")
    ask_again(page, sizes="10,50,2000")
    page.get_by_role("switch", name="Log axes").press("Space")
    page.reload()
    expect(page.get_by_role("switch", name="Log axes")).not_to_be_checked()
    rw13 = table(page, "Scaling").get_by_role("row", name="RW13")
    expect(rw13).to_contain_text(re.compile("30.0.*110interpolated4010extrapolated2.00"))
    expect(chart(page).locator(".xtick").last).to_have_text("2,000")
    expect(chart(page).locator(".ytick").last).to_have_text("4000")
    svg = drawing(page)
    for mark in ("interpolated", "extrapolated", "self-reported", "schemes missing"):
        assert mark in svg


@pytest.mark.parametrize("view", ["scaling&sizes=10", "trade-offs&attributes=10"])
def test_each_scheme_has_a_label_of_its_colour_that_touches_no_other(page, view):
    page.goto(f"/compare?view={view}&curve=bn254&axes=linear")
    labels = chart(page).locator(".annotation-text")
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 720})
        expect(labels).to_have_count(3)
        fits = f"document.querySelector('.main-svg').clientWidth < {width}"
        eventually(partial(page.evaluate, fits))
        frame = chart(page).bounding_box()
        boxes = sorted((each.bounding_box() for each in labels.all()), key=lambda box: box["y"])
        assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(boxes))
        assert all(box["x"] + box["width"] <= frame["x"] + frame["width"] for box in boxes)
    expect(chart(page).locator(".legend")).not_to_contain_text("RW13")
    swatch = page.locator(".scheme-name", has_text="RW13").first.locator(".swatch")
    colour = swatch.evaluate("each => getComputedStyle(each).backgroundColor")
    expect(labels.filter(has_text="RW13").locator("tspan").first).to_have_css("fill", colour)


def test_the_pareto_front_follows_its_axes_and_the_workload(page):
    page.goto("/compare?view=trade-offs&curve=bn254")
    expect(verdict(page)).to_contain_text(
        "AC17 and RW13 offer the best trade-offs between encryption and decryption."
    )
    for mark in ("incomplete", "noisy", "missing", "self-reported"):
        expect(table(page, "Trade-offs")).to_contain_text(mark)
        expect(chart(page)).to_contain_text(mark)
    ask_again(page, attributes=1)
    expect(verdict(page)).to_contain_text("RW13, with 1 of 2 results")
    page.get_by_text("1 result behind the front").click()
    expect(table(page, "Behind the front")).to_contain_text("AC17")
    choose(page, "Across", "Fastest decryption")
    expect(chart(page).locator(".ytitle")).to_contain_text("Encryption (ms)")


def test_head_to_head_starts_with_the_two_best_and_keeps_the_conditions_of_the_last_view(page):
    page.goto("/compare?view=trade-offs&attributes=10&x=keygen")
    page.get_by_role("tab", name="Head to head").click()
    expect(verdict(page)).to_contain_text("AC17 is 33 % slower than RW13 in encryption, on self")
    choose(page, "Second", "RW13")
    expect(verdict(page)).to_contain_text("RW13 and RW13 tie")
    choose(page, "Second", "RW13 on BN254, placed for key generation")
    expect(verdict(page)).to_contain_text(
        "RW13 placed for key generation is 30 times slower than RW13 placed for encryption"
    )
    page.go_back()
    expect(side(page, "Second")).to_have_text("RW13")


def test_head_to_head_keeps_its_pair_under_other_conditions_or_says_what_is_not_there(page):
    notice = page.get_by_role("note", name="Chosen side")
    page.goto("/compare?view=head-to-head&attributes=10&security=100")
    choose(page, "First", "BSW07")
    choose(page, "Second", "RW13 on BN254, placed for encryption")
    expect(verdict(page)).to_contain_text("BSW07 is 30 times slower than RW13")
    ask_again(page, attributes=100, workload="")
    expect(notice).to_contain_text("there is no result for BSW07")
    expect(side(page, "First")).to_have_text("BSW07")
    expect(verdict(page)).to_have_count(0)
    choose(page, "First", "AC17")
    expect(verdict(page)).to_contain_text("130 ms for AC17 and 210 ms for RW13")
    expect(notice).to_have_count(0)
    ask_again(page, arithmetic="reference")
    expect(verdict(page)).to_contain_text("600 ms for AC17 and 400 ms for RW13")
    ask_again(page, arithmetic="tuned", security="125-128")
    expect(verdict(page)).to_contain_text("600 ms for AC17 and 300 ms for RW13")
    expect(notice).to_contain_text("In its place is RW13 on BLS12-381, placed for encryption")


def test_a_link_with_ids_opens_its_pair_which_then_follows_the_workload(page, server):
    def ranked(**asked):
        rows = server.api.get("/leaderboard", params={"curve": "bn254", **asked}).json()["rows"]
        return {row["scheme"]: row["cell"] for row in rows}

    small = ranked(attributes=10)
    page.goto(f"/compare?view=head-to-head&a={small['ac17']}&b={small['rw13']}")
    expect(side(page, "First")).to_have_text("AC17 on BN254, placed for encryption")
    expect(verdict(page)).to_contain_text("40.0 ms for AC17 and 30.0 ms for RW13")
    ask_again(page, attributes=1, workload="")
    expect(verdict(page)).to_contain_text("31.0 ms for AC17 and 12.0 ms for RW13")
    a, b = (ranked(arithmetic=each)["rw13"] for each in ("reference", "tuned"))
    page.goto(f"/compare?view=head-to-head&a={a}&b={b}&vary=arithmetic")
    expect(verdict(page)).to_contain_text(
        "RW13 with reference arithmetic is 90 % slower than RW13 with tuned arithmetic"
    )
    expect(page.get_by_role("note")).to_contain_text("conditions differ on purpose")


def test_the_layers_show_their_gain_and_what_is_missing(page):
    page.goto("/compare?view=layers&curve=bn254")
    choose(page, "Scheme", "RW13")
    expect(verdict(page)).to_contain_text("RW13's encryption is 4 times slower without optimis")
    expect(verdict(page)).to_contain_text("from 840 ms to 210 ms so far: a gain of 4.00")
    expect(table(page, "Layers").get_by_role("row", name="missing")).to_have_count(3)
    expect(held_equal(page)).not_to_contain_text("arithmetic")
    # No job runs on a self-reported testbed.
    expect(button(page, "Measure")).to_have_count(0)


TWO_CURVES = "security=125-128&sharing=tree&goal=OD"


def words_of(svg):
    return " ".join(re.sub("<[^>]+>", " ", svg).split())


def test_a_saved_chart_keeps_the_caveats_and_what_is_not_counted(page):
    caveat = "FAME: Its authors' proof is for the placement in their paper"
    page.goto(f"/?{TWO_CURVES}")
    expect(page.get_by_text("named for the goal stays unless another beats it")).to_be_visible()
    svg = drawing(page)
    assert "<pattern" in svg and "Ciphertext loading, not ranked" in svg
    assert caveat in words_of(svg)
    page.goto(f"/compare?{TWO_CURVES}&of=fame")
    for tab, name in VIEWS.items():
        page.get_by_role("tab", name=tab).click()
        expect(table(page, name)).to_be_visible()
        words = words_of(drawing(page))
        assert "Ciphertext loading is not counted." in words, tab
        # The one layer that is measured is in the placement that the proof covers.
        assert (caveat in words) == (tab != "Layers"), tab
        expect(link(page, "Count it")).to_have_count(0 if tab == "Pareto" else 1)
    link(page, "Count it").click()
    expect(verdict(page)).to_contain_text("load")
    expect(link(page, "Count it")).to_have_count(0)
    page.goto(f"/compare?{TWO_CURVES}&view=trade-offs&x=smallest-key&y=smallest-ciphertext")
    expect(page.get_by_text("FAME (except placed for").first).to_be_visible()


def test_scaling_starts_with_the_best_curves_and_a_ratio_has_one_direction(page):
    page.goto(f"/compare?{TWO_CURVES}")
    slower = table(page, "Scaling").get_by_role("row", name="BN382")
    expect(table(page, "Scaling").get_by_role("row", name="BLS12-381")).to_have_count(2)
    expect(slower).to_have_count(0)
    assert b"BN382" in downloaded(page, button(page, "CSV"))
    page.get_by_role("switch", name="All 4 lines").press("Space")
    expect(page).to_have_url(re.compile("lines=all"))
    expect(slower).to_have_count(2)
    for a, b in [("rw13", "fame"), ("fame", "rw13")]:
        ask_again(page, view="head-to-head", a=a, b=b)
        expect(verdict(page)).to_contain_text(re.compile("3.1 times slower.*a ratio of 3.10"))
        expect(table(page, "Head to head").get_by_role("row", name="FAME")).to_contain_text("3.10")
        assert b"0.32" not in downloaded(page, button(page, "Markdown"))


def test_a_policy_that_looks_like_markup_stays_text(page):
    page.goto(f"/compare?{urlencode({'view': 'trade-offs', 'policy': MARKUP})}")
    expect(held_equal(page)).to_contain_text(MARKUP)


def test_each_view_has_the_digits_of_its_exports_and_no_code(page):
    page.goto("/compare?curve=bn254&goal=OK&x=keygen&y=encrypt&of=rw13")
    for tab, name in VIEWS.items():
        page.get_by_role("tab", name=tab).click()
        expect(table(page, name)).to_contain_text("2598")
        shown = " ".join(table(page, name).locator("td").all_inner_texts())
        figures = set(FIGURE.findall(shown))
        exported = downloaded(page, button(page, "Markdown")).decode()
        assert figures <= set(FIGURE.findall(exported)), tab
        assert not re.search(r"(?<!-)\b(OK|OE|OD|CP)\b", f"{verdict(page).inner_text()} {shown}")


def test_what_follows_from_a_noisy_figure_is_marked_too(page):
    page.goto("/compare?curve=bn254&weights=encrypt=1,decrypt=1&sizes=1,5,100&of=rw13")
    expect(page.get_by_role("list", name="Crossovers")).to_contain_text("noisy")
    ac17 = table(page, "Scaling").get_by_role("row", name="AC17 BN254").get_by_role("cell")
    expect(ac17.filter(has_text="interpolated")).to_contain_text("noisy")
    expect(ac17.last).to_contain_text("noisy")
    assert "1 ~" in drawing(page)
    ask_again(page, view="head-to-head", weights="decrypt=1")
    expect(verdict(page)).to_contain_text("a noisy ratio")
    expect(table(page, "Head to head").locator("td").last).to_contain_text("noisy")
    assert "noisy" in drawing(page)
    page.get_by_role("tab", name="Layers").click()
    expect(verdict(page)).to_contain_text("a noisy gain")


@pytest.mark.parametrize("view", ["scaling", "trade-offs", "head-to-head", "layers"])
def test_each_view_is_accessible_and_has_one_snapshot_with_the_same_files(page, server, view):
    def titles():
        return [each["title"] for each in server.api.get("/snapshots").json()["items"]]

    before = titles()
    page.goto(f"/compare?view={view}&curve=bn254&of=rw13&goal=OD#token={server.token}")
    svg = drawing(page)
    assert "self-reported" in svg
    assert_accessible(page)
    assert drawing(page) == svg
    assert downloaded(page, button(page, "PNG")).startswith(b"\x89PNG")
    exported = downloaded(page, button(page, "LaTeX"))
    shown = page.get_by_role("table").text_content()
    button(page, "Cite as a snapshot").dblclick()
    expect(page.get_by_role("group", name="BibTeX")).to_be_visible()
    page.reload()
    title, *others = titles()
    assert others == before and title not in before
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.get_by_role("table")).to_have_text(shown)
    assert downloaded(page, button(page, "LaTeX")) == exported
    assert drawing(page) == svg
    assert_accessible(page)
    page.go_back()
    expect(page).to_have_url(re.compile("/compare"))
