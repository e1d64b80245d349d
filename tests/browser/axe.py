from playwright.sync_api import expect

from builder.tools import NODE_MODULES

SOURCE = (NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def accessibility_faults(page):
    """What axe-core finds on the page as it stands, a line each."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(SOURCE)
    return page.evaluate(
        """async () => (await axe.run({ iframes: false })).violations.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))"""
    )


def faults_in_both_themes(page):
    faults = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        faults += (f"{scheme}: {fault}" for fault in accessibility_faults(page))
    return faults
