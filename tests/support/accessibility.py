from axe_playwright_python.base import AXE_SCRIPT

# Only the violations come back, as copying axe's whole result takes longer than finding it.
VIOLATIONS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
  .map(({ id, nodes }) => [id, ...nodes.map((node) => `${node.html} ${node.failureSummary}`)])"""
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
END_TRANSITIONS = "document.getAnimations().forEach((each) => each.transitionProperty && each.finish())"


def assert_accessible(page, *, also_dark=False):
    """axe finds nothing, and the page does not scroll sideways. The themes differ only in their colours."""
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate(VIOLATIONS, {}) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
    if also_dark:
        page.emulate_media(color_scheme="dark")
        page.evaluate(END_TRANSITIONS)
        assert page.evaluate(VIOLATIONS, COLOUR_RULES) == [], page.url
        page.emulate_media(color_scheme="light")
