"""Finding things as a user does, and the checks that every page must pass."""

from tests.support import ROOT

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
