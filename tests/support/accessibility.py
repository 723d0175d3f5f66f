from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """axe finds nothing, and the page does not scroll sideways."""
    results = Axe().run(page)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
