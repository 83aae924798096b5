"""Earlier figures and their renewal. A test plays the worker of a machine that replaced another."""

import gzip
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from pairbench.store.snapshots import SnapshotHeading, add_snapshot
from tests.browser.made_up import upload, work
from tests.browser.support import (
    WITHOUT_A_WORKER,
    assert_accessible,
    button,
    choose,
    held_equal,
    link,
    unfold,
    verdict,
)
from tests.service.steps import call, run
from tests.service.timed_blocks import measure_blocks
from tests.support import ROOT
from tests.synthetic import OTHER_TESTBED, REVISION, REVISIONS, TESTBED

pytestmark = WITHOUT_A_WORKER

RETIRED = OTHER_TESTBED
NO_WORKER = "These figures are earlier: their testbed has no worker now."
MEASURING = re.compile("^(Measure|Complete|Add rounds)")


def take_over(service):
    """With no worker alive, the live testbed is the one that worked last."""
    run(service, workloads=[{"attributes": 99}])


def measure_earlier(service, *sizes, **sweep):
    own = {"schemes": "rw13,ac17", "workloads": [{"attributes": size} for size in sizes]}
    run(service, testbed=RETIRED, **own | sweep)
    take_over(service)


def notice(page):
    return page.get_by_role("note", name="Earlier figures")


def address(page):
    return {name: value for name, [value] in parse_qs(urlsplit(page.url).query).items()}


def renew(page, service):
    """Presses the first notice's button and does the work. Gives the first job."""
    with page.expect_response(
        lambda r: r.request.method == "POST" and "/jobs?" in r.url
    ) as submission:
        button(notice(page).first, "Measure again").click()
    expect(notice(page).first).to_contain_text("job queued")
    assert urlsplit(submission.value.url).query == "skip_measured=true"
    work(service)
    return submission.value.json()


def test_one_button_renews_a_leaderboard_whatever_filter_was_changed(page, server, service):
    measure_earlier(service, 2)
    page.goto(f"/?attributes=2&open=rw13#token={server.token}")
    expect(notice(page)).to_contain_text(NO_WORKER)
    expect(page.get_by_role("table", name="Provenance")).to_contain_text("would not measure it")
    expect(page.get_by_role("table", name="Ranking")).to_contain_text("missing")
    expect(button(page, MEASURING)).to_have_text(["Measure again"])
    assert_accessible(page)

    choose(page, "Goal", "fastest decryption")
    expect(verdict(page)).to_contain_text("fastest decryption")
    assert not {"testbed", "revision"} & address(page).keys()
    board = server.api.get("/leaderboard", params={"attributes": 2, "goal": "OD"}).json()
    assert renew(page, service)["sweep"] == board["renewing_sweep"]
    expect(notice(page)).to_have_count(0)
    expect(held_equal(page)).to_contain_text(f"testbed {TESTBED.cpu_model}")
    expect(button(page, "Measure all")).to_be_visible()


def test_renewing_lets_go_of_the_testbed_and_revision_in_the_address(page, server, service):
    measure_earlier(service, 3, revision="older")
    pinned = f"/?attributes=3&testbed={RETIRED.id}&revision=older"
    page.goto(f"{pinned}#token={server.token}")
    expect(notice(page)).to_contain_text("code has changed")
    assert_accessible(page)
    renew(page, service)
    expect(notice(page)).to_have_count(0)
    assert address(page) == {"attributes": "3"}

    page.goto(pinned)
    link(page, "Show the default figures").click()
    expect(page.get_by_role("main")).to_contain_text(f"at revision {REVISION}")


def test_a_change_of_filter_still_finds_the_retired_testbeds_figures(page, service):
    measure_earlier(service, 4, curves="bn254")
    run(service, workloads=[{"attributes": 4}])
    page.goto("/?attributes=4")
    expect(held_equal(page)).to_contain_text(f"testbed {TESTBED.cpu_model}")
    unfold(page)
    choose(page, "Curve", "BN254 (100)")
    expect(notice(page)).to_contain_text(NO_WORKER)


def test_no_job_is_offered_for_a_retired_testbed_that_has_no_figures(page, service):
    measure_earlier(service, 5)
    page.goto(f"/?attributes=77&testbed={RETIRED.id}")
    expect(verdict(page)).to_contain_text("Nothing has been measured")
    expect(button(page, MEASURING)).to_have_count(0)
    unfold(page)
    choose(page, "Testbed", "The default")
    expect(button(page, "Measure all")).to_be_visible()


def test_current_figures_can_be_asked_for_though_earlier_ones_are_fuller(page, service):
    measure_earlier(service, 6)
    run(service, workloads=[{"attributes": 6}])
    page.goto("/?attributes=6")
    expect(notice(page)).to_be_visible()
    page.get_by_text("More filters").click()
    page.get_by_role("checkbox", name="Current figures only").click()
    expect(verdict(page)).to_contain_text("RW13 stands alone")
    expect(notice(page)).to_have_count(0)
    page.reload()
    expect(page.get_by_text("More filters")).to_contain_text("current figures only")


def test_another_arithmetic_or_family_drops_the_revision(page, service):
    run(service, workloads=[{"attributes": 7}], arithmetic="tuned,plain")
    page.goto(f"/?attributes=7&revision={REVISION}")
    page.get_by_text("More filters").click()
    choose(page, "Arithmetic", "plain")
    expect(page.get_by_role("main")).to_contain_text(f"at revision {REVISIONS['cp-abe', 'plain']}")
    assert "revision" not in address(page)
    choose(page, "Revision", REVISION)
    expect(held_equal(page)).to_contain_text("tuned arithmetic")
    expect(verdict(page)).to_contain_text("RW13 stands alone")
    choose(page, "Family", "key-policy attribute-based encryption")
    expect(page).to_have_url(re.compile(r"\?family=kp-abe$"))


def test_filling_a_gap_under_an_old_revision_leads_to_the_jobs_results(page, server, service):
    run(service, workloads=[{"attributes": 8}], revision="older")
    page.goto(f"/?attributes=88&revision=older#token={server.token}")
    button(page, "Measure: rw13").click()
    expect(page).to_have_url(re.compile("current=true"))
    work(service)
    expect(verdict(page)).to_contain_text("RW13 stands alone")


@pytest.mark.parametrize(
    ("path", "sizes", "sweep"),
    [
        ("/compare?view=scaling&curve=bn446", [10, 11], {"curves": "bn446"}),
        ("/compare?view=trade-offs&attributes=12", [12], {}),
        ("/compare?view=head-to-head&attributes=13", [13], {"schemes": "rw13,ac17,bsw07"}),
        ("/compare?view=layers&of=rw13&attributes=14", [14], {}),
        (
            "/key-exchange?attributes=10&gates=100",
            [],
            {
                "schemes": "abke-elh",
                "variants": "named",
                "workloads": [{"attributes": 10, "gates": 100}],
            },
        ),
    ],
    ids=["scaling", "trade-offs", "head-to-head", "layers", "key-exchange"],
)
def test_each_view_says_so_and_is_renewed(page, server, service, path, sizes, sweep):
    measure_earlier(service, *sizes, **sweep)
    page.goto(f"{path}#token={server.token}")
    expect(notice(page)).to_contain_text(NO_WORKER)
    expect(button(page, MEASURING)).to_have_text(["Measure again"])
    assert_accessible(page)
    renew(page, service)
    expect(notice(page)).to_have_count(0)
    expect(held_equal(page)).to_contain_text(f"testbed {TESTBED.cpu_model}")


def test_the_advice_and_the_break_even_sizes_are_each_renewed(page, server, service):
    workloads = [{"users": 10}, {"users": 1000}]
    measure_earlier(service, schemes="elgamal,bgw05-special", variants="named", workloads=workloads)
    page.goto(f"/advisor?users=1000#token={server.token}")
    expect(notice(page)).to_have_count(2)
    expect(button(page, MEASURING)).to_have_text(["Measure again"] * 2)
    assert_accessible(page)
    for left in (1, 0):
        renew(page, service)
        expect(notice(page)).to_have_count(left)


def test_earlier_building_blocks_show_on_their_page_and_in_the_designer(page, server, service):
    measure_blocks(service, testbed=RETIRED)
    take_over(service)
    for path in ("/building-blocks", "/designer"):
        page.goto(f"{path}#token={server.token}")
        expect(notice(page)).to_contain_text(NO_WORKER)
        expect(button(page, MEASURING)).to_have_text(["Measure again"])
        assert_accessible(page)
    with page.expect_response(re.compile(r"/jobs\?skip_measured=true$")):
        button(notice(page), "Measure again").click()
    link(page, "measured building blocks").click()
    expect(held_equal(page)).to_contain_text(f"testbed {RETIRED.cpu_model}")
    assert "testbed" not in address(page)
    measure_blocks(service)
    expect(held_equal(page)).to_contain_text(f"testbed {TESTBED.cpu_model}")


def test_the_reproduction_and_its_tables_say_so(page, server, service):
    measure_earlier(service, 100, arithmetic="reference", sharing="tree,lsss", variants="named")
    page.goto(f"/reproduction?only=abe-squared#token={server.token}")
    button(page, "Its tables").click()
    expect(notice(page)).to_contain_text([NO_WORKER] * 2)
    button(page, re.compile(r"^Table \d")).first.click()
    expect(button(page, MEASURING)).to_have_text(["Measure again"] * 2)
    assert_accessible(page)
    button(page, "Its tables").click()
    renew(page, service)
    expect(notice(page)).to_have_count(0)


def test_self_reported_figures_are_renewed_by_their_submitter(page, server):
    testbed = upload(server, revision="0123456789abcdef0123")["testbed"]
    page.goto(f"/?testbed={testbed}")
    expect(notice(page)).to_contain_text("measure again with pairbench bench and upload")
    expect(button(page, MEASURING)).to_have_count(0)
    assert_accessible(page)


def test_a_snapshot_of_earlier_figures_says_so_and_offers_nothing(page, server, service):
    measure_earlier(service, 15)
    page.goto(f"/?attributes=15#token={server.token}")
    button(page, "Cite as a snapshot").click()
    expect(page).to_have_url(re.compile("/snapshots/"))
    expect(notice(page)).to_have_text(NO_WORKER)
    expect(button(page, MEASURING)).to_have_count(0)
    assert_accessible(page)


def test_a_snapshot_of_the_first_release_opens(page, service):
    text = gzip.decompress((ROOT / "tests/releases/0.1.0/snapshot.json.gz").read_bytes()).decode()
    stored = json.loads(text)
    exports = {("json", "ms"): text, ("bibtex", "ms"): "@misc{cited}"}
    call(service, add_snapshot, SnapshotHeading(**stored), "someone", exports)
    page.goto(f"/snapshots/{stored['id']}")
    expect(verdict(page)).to_have_text(stored["comparison"]["verdict"])
    button(page, stored["comparison"]["rows"][0]["name"]).first.click()
    expect(page.get_by_role("table", name="Operation counts")).to_be_visible()
    expect(notice(page)).to_have_count(0)
