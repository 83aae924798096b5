"""The dashboard as a user meets it. Each test has a workload of its own, so any order will do."""

import gzip
import re

import pytest
from playwright.sync_api import expect

SMALL = "curves=bn254&variants=OE&effort=quick"
JOB_PAGE = re.compile(r"/jobs/[0-9a-f]+$")


def button(page, name):
    return page.get_by_role("button", name=name)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def ranking(page):
    return page.get_by_role("table", name="Ranking").locator("tbody")


def submitted(page, server):
    expect(page).to_have_url(JOB_PAGE)
    return server.get(f"/jobs/{page.url.rpartition('/')[2]}")


def test_a_job_from_the_form_reaches_the_leaderboard(page, server, eventually_shows):
    page.goto(f"/#token={server.token}")
    page.get_by_role("link", name="New job").click()
    assert server.token not in page.url
    button(page, "Clear: Schemes").click()
    for name in ("RW13", "AC17-LU", "BN254 (100)", "OE"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    for name in ("BLS12-381", "Every named variant"):
        page.get_by_role("checkbox", name=name).uncheck()
    box(page, "Attributes").fill("2")
    page.get_by_label("Effort").select_option("quick")
    button(page, "Submit the job").click()

    status = page.get_by_role("status", name="Job status")
    eventually_shows(status, re.compile("succeeded|failed"))
    expect(status).to_contain_text("2 of 2 cells measured")
    page.get_by_role("link", name="See it on the leaderboard").click()

    rows = server.get("/leaderboard?curve=bn254&attributes=2")["rows"]
    assert {row["scheme"] for row in rows} == {"rw13", "ac17-lu"}
    for place, row in enumerate(rows):
        shown = ranking(page).nth(place)
        expect(shown).to_contain_text(row["name"])
        time = float(shown.locator("[data-padding]").inner_text())
        assert time == pytest.approx(row["time_ns"] / 1e6, rel=0.005)
    expect(page.get_by_role("status", name="Verdict")).to_contain_text(rows[0]["name"])
    expect(page.get_by_role("region", name="Held equal")).to_contain_text("attributes: 2 ")
    expect(page.locator(".barlayer .point")).to_have_count(2)
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")


def test_one_click_measures_a_missing_scheme_and_the_page_fills(page, server, eventually_shows):
    page.goto(f"/?curve=bn254&attributes=3#token={server.token}")
    verdict = page.get_by_role("status", name="Verdict")
    expect(verdict).to_contain_text("Nothing has been measured")
    button(page, "Measure: rw13").click()
    eventually_shows(verdict, "RW13 takes")
    expect(ranking(page).first).not_to_contain_text("missing")
    expect(ranking(page).last).to_contain_text("missing")


def test_filters_survive_a_reload_and_going_back(page):
    page.goto("/?attributes=4")
    held = page.get_by_role("region", name="Held equal")
    page.get_by_role("radio", name="Fastest encryption (OE)").press("ArrowRight")
    expect(page.get_by_role("status", name="Verdict")).to_contain_text("Fastest decryption")
    page.get_by_label("Curve").select_option("bn446")
    expect(held).to_contain_text("attributes: 4 · security band 129-135")
    page.reload()
    expect(page.get_by_label("Curve")).to_have_value("bn446")
    page.go_back()
    expect(held).to_contain_text("security band 125-128")
    expect(page.get_by_role("radio", name="Fastest decryption (OD)")).to_be_checked()


def test_a_bad_link_gets_its_cause_and_a_way_out(page, provoked):
    provoked.append("422")
    page.goto("/?curve=bn255")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean bn254")
    page.get_by_role("link", name="Reset the filters").click()
    expect(ranking(page).first).to_be_visible()


def test_a_rejected_token_loses_nothing_typed(page, server, provoked):
    provoked.append("401")
    policy = 'doctor and "<b>ward</b>"'
    page.goto(f"/jobs/new?schemes=rw13&{SMALL}#token=pb_wrong")
    box(page, "Attributes").clear()
    box(page, "Policy").fill(policy)
    button(page, "Submit the job").click()
    expect(page.get_by_role("dialog")).to_contain_text("The token is wrong")
    page.reload()
    expect(box(page, "Policy")).to_have_value(policy)

    button(page, "Submit the job").click()
    page.get_by_label("Token").fill(server.token)
    button(page, "Submit again").click()
    assert submitted(page, server)["sweep"]["workloads"] == [{"policy": policy}]
    expect(page.get_by_role("table", name="Sweep")).to_contain_text(policy)


def test_bad_input_and_an_unreachable_api_lose_nothing_typed(page, server, provoked):
    provoked += ["422", "ERR_CONNECTION_REFUSED"]
    page.goto(f"/jobs/new?schemes=rw13&{SMALL}#token={server.token}")
    attributes = box(page, "Attributes")
    attributes.fill("5, 0")
    button(page, "Submit the job").click()
    expect(attributes).to_have_accessible_description(re.compile("greater than or equal to 1"))
    expect(attributes).to_be_focused()

    attributes.fill("5, 6")
    page.route("**/api/v1/jobs", lambda route: route.abort("connectionrefused"), times=1)
    button(page, "Submit the job").click()
    expect(page.get_by_role("dialog")).to_contain_text("Check that pairbench up is running")
    button(page, "Submit again").click()
    assert submitted(page, server)["sweep"]["workloads"] == [{"attributes": 5}, {"attributes": 6}]


def test_a_failed_cell_shows_its_log_as_text(page, server):
    """No real scheme fails on demand, so the failure is added to a real job's answer."""
    sweep = {"schemes": "rw13", "variants": "OE", "curves": "bn254", "effort": "quick"}
    answer = server.api.post("/jobs", json=sweep | {"workloads": {"attributes": 7}})
    job = answer.raise_for_status().json()
    cell = {"cell": "c", "scheme": "rw13", "variants": ["OE"], "curve": "bn254"}
    job["failures"] = [cell | {"message": "The build failed.", "log": "<b>rw13.c:1</b>: error"}]
    job["status"], job["progress"]["failed"] = "failed", 1
    page.route(f"**/api/v1/jobs/{job['id']}", lambda route: route.fulfill(json=job))
    page.goto(f"/jobs/{job['id']}")
    expect(page.get_by_text("The build failed.")).to_be_visible()
    page.get_by_text("Log", exact=True).click()
    expect(page.get_by_text("<b>rw13.c:1</b>: error")).to_be_visible()


def test_a_page_without_a_chart_loads_under_250_kib_of_gzipped_script(page):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto("/?attributes=8")
    expect(ranking(page).first).to_contain_text("missing")
    scripts = [r.body() for r in responses if r.request.resource_type == "script"]
    assert 0 < sum(len(gzip.compress(script)) for script in scripts) < 250 * 1024
