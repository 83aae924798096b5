"""Finding things as a user does, and the checks that every page must pass."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from pairbench.settings import Settings
from pairbench.store.migration import migrate
from pairbench_cli.children import LOOPBACK, reserved_port
from pairbench_cli.services import private_postgres, private_redis
from tests.service.steps import serving
from tests.support import ROOT

WITHOUT_A_WORKER = pytest.mark.parametrize("server", ["no worker"], indirect=True)

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
SERIOUS_VIOLATIONS = """async () => (await axe.run()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))
"""
# Two frames let a change be drawn. A colour that is still fading would have the wrong contrast.
SETTLE = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const fades = document.getAnimations().filter((each) => each instanceof CSSTransition);
    await Promise.allSettled(fades.map((each) => each.finished));
}"""


@contextmanager
def api_alone(folder):
    """The API and its databases. Jobs stay queued, and nothing is built or measured."""
    with private_postgres(folder) as postgres, private_redis(folder) as redis:
        migrate(postgres.url)
        token = "pb_the-token"
        settings = Settings(database_url=postgres.url, redis_url=redis.url, token=token)
        with reserved_port() as port, serving(settings, port):
            address = f"http://{LOOPBACK}:{port}/api/v1"
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(
                base_url=address, headers=headers, trust_env=False, timeout=60
            ) as api:
                yield SimpleNamespace(port=port, token=token, api=api, settings=settings)


def job_shown(page, server):
    """The API's answer for the job whose page is open."""
    expect(page).to_have_url(re.compile(r"/jobs/[0-9a-f]+$"))
    return server.api.get(f"/jobs/{page.url.rpartition('/')[2]}").raise_for_status().json()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def assert_accessible(page):
    """Axe finds nothing serious and nothing sticks out: narrow and dark, then wide and light."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for width, colours in [(390, "dark"), (1280, "light")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=colours)
        page.locator(f"html[data-mantine-color-scheme={colours}]").wait_for()
        page.evaluate(SETTLE)
        violations = page.evaluate(SERIOUS_VIOLATIONS)
        assert not violations, "\n".join([f"{width} px, {colours}:", *violations])
        content = page.evaluate("document.documentElement.scrollWidth")
        assert content <= width, f"the page is {content} px wide in a window of {width} px"


def verdict(page):
    return page.get_by_role("status", name="Verdict")


def held_equal(page):
    return page.get_by_role("region", name="Held equal")


def choose(page, name, label):
    page.get_by_role("combobox", name=name, exact=True).select_option(label=label)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()
