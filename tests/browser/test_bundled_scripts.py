import pytest
from playwright.sync_api import expect

from tests.support.boards import open_match
from tests.support.matches import start_match, to_act

FETCHED = "performance.getEntriesByType('resource').map(({ name }) => name)"
# As in a browser whose storage is switched off. The errors are noted here, so they do not fail the test.
NO_STORAGE = """
window.errors = [];
window.reportError = (error) => errors.push(error.message);
Object.defineProperty(window, "localStorage", { value: null });
"""


@pytest.fixture
def match(alice, bob):
    return start_match("otrixx", [alice, bob])


def test_a_match_page_fetches_few_files_and_a_lesson_then_needs_only_its_own(visit, match):
    page = open_match(visit, match, to_act(match))
    fetched = {name for name in page.evaluate(FETCHED) if "/static/" in name}
    assert len(fetched) <= 7
    page.goto("/learn/otrixx/1/")
    (new,) = {name for name in page.evaluate(FETCHED) if "/static/" in name} - fetched
    assert "/exercise." in new


def test_the_board_can_be_played_when_an_earlier_script_has_failed(visit, match):
    page = visit("/terms/", to_act(match), playback=True)
    page.add_init_script(NO_STORAGE)
    page.goto(match.get_absolute_url())
    expect(page.locator(".spot.lit").first).to_be_attached()
    assert page.evaluate("errors"), "playback.js should have failed"
