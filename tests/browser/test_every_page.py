"""What holds on every page: its state outlasts a reload and Back, and a keyboard reaches all."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import WITHOUT_A_WORKER, link
from tests.service.steps import run
from tests.service.timed_blocks import measure_blocks
from tests.support import cases, eventually

pytestmark = WITHOUT_A_WORKER

# The pages with controls, and Compare's views.
PATHS = [
    "/",
    *(f"/compare?view={view}" for view in ("scaling", "trade-offs", "head-to-head", "layers")),
    *("/libraries", "/key-exchange", "/building-blocks", "/reproduction", "/advisor", "/designer"),
    *("/jobs/new", "/jobs", "/testbeds", "/schemes", "/snapshots", "/method"),
]
CONTROLS = """() => {
    const main = document.querySelector("main");
    for (const fold of main.querySelectorAll("details")) fold.open = true;
    const found = main.querySelectorAll("select, textarea, input:not([type=file]), button.opener");
    const seen = {};
    return [...found].filter((each) => each.checkVisibility() && !each.disabled).map((each) => {
        const label = each.ariaLabel ?? each.labels[0]?.textContent ?? each.textContent;
        const name = `${label} ${(seen[label] = (seen[label] ?? 0) + 1)}`;
        each.dataset.control = name;
        const ticked = ["checkbox", "radio"].includes(each.type);
        const value = each.ariaExpanded ?? (ticked ? each.checked : each.value);
        return { name, kind: each.type, value };
    });
}"""
# Counts requests in flight, and the short timers with which a page waits for typing to end.
WATCH = """{
    const [send, start, stop] = [fetch, setTimeout, clearTimeout];
    window.pending = new Set();
    window.fetch = (...request) => {
        pending.add(request);
        return send(...request).finally(() => pending.delete(request));
    };
    window.setTimeout = (action, ms = 0, ...rest) => {
        const id = start(() => (pending.delete(id), action(...rest)), ms);
        if (ms < 1000) pending.add(id);
        return id;
    };
    window.clearTimeout = (id) => (pending.delete(id), stop(id));
}"""
AT_REST = """async () => {
    for (const _ of [1, 2]) {
        await new Promise(requestAnimationFrame);
        await scheduler.postTask(() => {}, { priority: "background" });
        if (pending.size) return false;
    }
    return !document.querySelector("[aria-busy=true], .mantine-Skeleton-root");
}"""
# Of a group of tabs or radio buttons, Tab reaches one and the arrow keys the others.
TAB_STOPS = """() => {
    const kinds = "a, button:not([role=tab]), input:not([type=radio]), select, textarea, summary";
    const all = [...document.querySelectorAll(kinds)];
    window.unreached = new Set(all.filter((each) => each.checkVisibility() && !each.disabled));
    addEventListener("focusin", ({ target }) => unreached.delete(target));
    document.querySelector(".skip").focus();
    return unreached.size;
}"""


@pytest.fixture(scope="module", autouse=True)
def measured(service):
    sizes = [{"attributes": size} for size in (10, 100)]
    run(service, schemes="rw13,ac17", variants="named", workloads=sizes)
    run(service, schemes="elgamal,bgw05-special", variants="study", workloads=[{"users": 1000}])
    measure_blocks(service)


def controls(page):
    eventually(lambda: page.evaluate(AT_REST))
    return page.evaluate(CONTROLS)


def state(page):
    return {control["name"]: control["value"] for control in controls(page)}


def control(page, name):
    return page.locator(f"[data-control={json.dumps(name, ensure_ascii=False)}]")


def change(page, name, kind, value):
    own = control(page, name)
    if kind == "select-one":
        own.press("ArrowUp" if own.evaluate("(select) => select.selectedIndex") else "ArrowDown")
    elif kind in ("checkbox", "radio", "button"):
        own.press("Space")
    else:
        own.fill(f"{value} " if kind == "textarea" and value else "4")
        own.blur()


def undo(page, name, kind, value):
    own = control(page, name)
    if kind == "select-one":
        own.select_option(value)
    elif kind == "text":
        own.fill(value)
        own.blur()


@pytest.mark.parametrize("path", cases(PATHS, ["/jobs/new", "/reproduction"]))
def test_a_reload_and_back_find_every_control_as_it_was_left(page, provoked, path):
    provoked.append("422")
    page.add_init_script(WATCH)
    page.goto(path)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    first = state(page)
    stops = page.evaluate(TAB_STOPS)
    for _ in range(stops):
        page.keyboard.press("Tab")
    # Tabs and regions that scroll are stops too.
    while stops and page.evaluate("unreached.size"):
        page.keyboard.press("Tab")
        stops -= 1
    assert (
        page.evaluate("[...unreached].filter((e) => e.isConnected).map((e) => e.outerHTML)") == []
    )

    changed = set()
    now = controls(page)
    while found := next((each for each in now if each["name"] not in changed), None):
        change(page, **found)
        changed.add(found["name"])
        now = controls(page)
        if page.locator("main [aria-invalid=true]").count():
            undo(page, **found)
            now = controls(page)
    last = state(page)
    assert last != first or not first

    page.reload()
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert state(page) == last
    link(page, "New job" if path == "/jobs" else "Jobs").first.click()
    expect(page).to_have_url(re.compile("/jobs/new" if path == "/jobs" else "/jobs$"))
    page.go_back()
    assert state(page) == last
