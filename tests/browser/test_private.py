"""The dashboard of a server whose reads are private, under its content security policy."""

import pytest
from playwright.sync_api import expect

from pairbench.api.examples import results_document
from tests.browser.support import api_alone, button, downloaded


@pytest.fixture(scope="module")
def server(databases, redis_url):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAIRBENCH_PRIVATE_READS", "true")
        with api_alone(databases, redis_url) as running:
            running.api.post("/uploads", json=results_document()).raise_for_status()
            yield running


def test_nothing_is_shown_until_the_token_is_entered_and_then_all_downloads_work(
    page, server, provoked
):
    provoked.append("401")
    [testbed] = server.api.get("/testbeds").json()["items"]
    page.goto(f"/?testbed={testbed['id']}")
    expect(page.get_by_role("alert")).to_contain_text("This server is private")
    button(page, "token").click()
    page.get_by_role("dialog").locator("[name=token]").fill(server.token)
    button(page, "Save").click()
    assert downloaded(page, button(page, "SVG")).startswith(b"<svg")
    assert downloaded(page, button(page, "PNG")).startswith(b"\x89PNG")
    assert b"rw13" in downloaded(page, button(page, "CSV")).lower()


def test_a_link_replaces_a_stale_token_before_any_read_and_a_wrong_one_locks_nobody_out(
    page, server, provoked
):
    provoked.append("401")
    page.goto("/method#token=pb_stale")
    expect(page.get_by_role("alert")).to_contain_text("wrong or revoked")
    refused = []
    page.on("response", lambda response: response.status == 401 and refused.append(response.url))
    for path, token in [("/jobs", server.token), ("/method", "pb_wrong")]:
        page.goto(f"{path}#token={token}")
        expect(page.get_by_role("heading", level=1)).to_have_text(path[1:].capitalize())
    assert [url.partition("/v1")[2] for url in refused] == ["/tokens/current"]


def test_an_inline_script_does_not_run(page, provoked):
    provoked.extend(["401", "Content Security Policy"])
    page.goto("/")
    page.evaluate("""document.head.append(
        Object.assign(document.createElement("script"), { text: "window.ran = true" }))""")
    assert page.evaluate("window.ran") is None
