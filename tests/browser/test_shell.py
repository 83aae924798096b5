"""What surrounds every page."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import WITHOUT_A_WORKER, assert_accessible, button, link
from tests.service.steps import new_token

pytestmark = WITHOUT_A_WORKER


def heading(page):
    return page.get_by_role("heading", level=1)


def stored_token(page):
    return page.evaluate("localStorage['pairbench-token']")


def test_the_menu_reaches_every_page_by_keyboard_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/method")
    expect(heading(page)).to_have_text("Method")
    names = page.locator("#pages a").all_text_contents()
    assert len(names) == 14
    for place, name in enumerate(names):
        expect(link(page.locator("#pages"), name)).to_be_hidden()
        button(page, "All pages").press("Enter")
        for key in ["Tab"] * (place + 1) + ["Enter"]:
            page.keyboard.press(key)
        expect(heading(page)).to_have_text(name)
        expect(page.locator("#pages [aria-current]")).to_have_text(name)
        expect(page.get_by_role("main")).to_be_focused()
    assert_accessible(page)


@pytest.mark.parametrize("path", ["/", "/compare", "/advisor", "/jobs/new"])
def test_a_first_load_is_under_250_kib_of_gzipped_script(page, path):
    """Nothing is measured, so there is no chart, and Plotly must stay away."""
    responses = []
    # A route turns the browser's cache off.
    page.route("**/assets/*", lambda route: route.continue_())
    page.on("response", lambda response: responses.append(response))
    page.goto(path)
    expect(heading(page)).to_be_visible()
    page.wait_for_load_state("networkidle")
    scripts = [r.body() for r in responses if r.request.resource_type == "script"]
    assert 0 < sum(len(gzip.compress(script, 6)) for script in scripts) < 250 * 1024


def test_the_pages_need_no_inline_script_and_no_eval(page):
    def with_policy(route):
        response = route.fetch()
        policy = {"Content-Security-Policy": "script-src 'self'"}
        route.fulfill(response=response, headers=response.headers | policy)

    page.route("**/method", with_policy)
    page.goto("/method")
    expect(heading(page)).to_have_text("Method")
    for name in page.locator("#pages a").all_text_contents():
        button(page, "All pages").click()
        link(page.locator("#pages"), name).click()
        expect(heading(page)).to_have_text(name)


def test_the_token_is_entered_as_a_link_and_forgotten(page, server):
    page.goto("/method")
    button(page, "Token").click()
    page.get_by_role("dialog", name="This browser has no token").wait_for()
    page.get_by_role("textbox", name="Token").fill(f"http://127.0.0.1/#token={server.token}")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert stored_token(page) == server.token
    button(page, "Token").click()
    assert_accessible(page)
    button(page, "Forget the token").click()
    assert server.token not in page.evaluate("JSON.stringify(localStorage)")


def test_only_a_token_that_the_server_accepts_replaces_the_stored_one(page, server, provoked):
    provoked += ["401", "ERR_FAILED"]
    page.goto(f"/method#token={server.token}")
    expect(heading(page)).to_have_text("Method")
    page.goto("/schemes#token=pb_wrong")
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text("The link's token was refused")
    assert "token" not in page.url
    assert_accessible(page)

    button(page, "Token").click()
    field = page.get_by_role("textbox", name="Token")
    field.fill("pb_wrong")
    field.press("Enter")
    expect(field).to_have_accessible_description(re.compile("wrong or revoked"))
    page.keyboard.press("Escape")

    good = new_token(server.api, "alice")["Authorization"].removeprefix("Bearer ")
    page.route("**/tokens/current", lambda route: route.abort(), times=1)
    page.goto(f"/schemes#token={good}")
    expect(notice).to_contain_text("could not be checked")
    assert stored_token(page) == server.token
    button(page, "Check it again").click()
    expect(notice).to_have_count(0)
    assert stored_token(page) == good


def test_a_link_that_a_mail_program_added_to_works(page):
    for path in ("/?attributes=5&", "/jobs?", "/jobs/new?schemes=rw13&"):
        page.goto(f"{path}utm_source=x&fbclid=y")
        expect(heading(page)).to_be_visible()
        page.wait_for_load_state("networkidle")
        expect(page.get_by_text("Cannot load")).to_have_count(0)
        assert not re.search("utm_source|fbclid", page.url)
        assert path.rstrip("?&").partition("?")[2] in page.url


def test_chosen_colours_outlast_a_reload(page):
    page.goto("/method")
    button(page, "Switch to dark colours").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", "dark")


def test_an_unknown_address_and_a_script_that_is_gone_each_get_a_way_out(page, provoked):
    page.goto("/no/such/page")
    expect(heading(page)).to_have_text("No such page")
    assert_accessible(page)
    provoked += ["ERR_FAILED", "dynamically imported module"]
    page.route("**/assets/method-*.js", lambda route: route.abort())
    button(page, "All pages").click()
    link(page, "Method").click()
    expect(page.get_by_role("alert")).to_contain_text("Check that pairbench up is running")
    page.unroute_all()
    button(page, "Reload").click()
    expect(heading(page)).to_have_text("Method")
