from playwright.sync_api import expect

from games.chat import writing
from games.notifications.mail import unsubscribing
from games.notifications.models import Notice
from tests.support.accessibility import assert_accessible
from tests.support.matches import play_opening, start_match, won_match
from tests.support.server import wait_for


def test_the_bell_counts_a_missed_result_but_not_a_watched_one(visit, alice, bob):
    watched, missed = (play_opening(start_match(game, [alice, bob])) for game in ("otrixx", "ditic"))
    page = visit(watched.get_absolute_url(), alice)
    expect(page.locator("#live")).to_have_attribute("data-state", "open")
    resigner = visit("/", bob)
    for match in (watched, missed):
        resigner.goto(match.get_absolute_url())
        resigner.get_by_text("Resign or cancel").click()
        resigner.get_by_role("button", name="Resign", exact=True).click()
        expect(resigner.locator("#match[data-over]")).to_be_attached()
    expect(page.locator("#match[data-over]")).to_be_attached()
    page.keyboard.press("Shift")
    wait_for(lambda: [notice.match for notice in Notice.objects.all()] == [missed])
    expect(page.locator("#notices-count")).to_have_text("1")

    page.get_by_role("link", name="Notices").click()
    expect(page.locator(".notices a")).to_contain_text(["You won at DiTiC against bob."])
    expect(page.locator("#notices-count")).to_be_hidden()


def test_notices_and_chat_fit_a_phone_and_pass_axe(visit, alice, bob):
    match = won_match("otrixx", alice, bob)
    writing.say(match, alice, "Well played")
    writing.hide(writing.say(match, bob, "Something rude"))
    writing.say(match, bob, "o" * 500)
    page = visit("/terms/", alice, phone=True)
    for path in ("/notices/", f"/matches/{match.pk}/chat/", unsubscribing.path_for(alice)):
        assert page.goto(path).ok
        assert_accessible(page, also_dark=True)
