from playwright.sync_api import expect

from games.chat import reading, writing
from games.following import follows
from tests.support.boards import held_requests, let_through
from tests.support.matches import play_one, start_match
from tests.support.server import wait_for


def connected(page):
    expect(page.locator("#live")).to_have_attribute("data-state", "open")
    return page


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.get_by_role("button", name="Send", exact=True).click()


def test_two_people_chat_while_the_match_goes_on(visit, alice, bob):
    follows.follow(bob, "alice")
    match = start_match("otrixx", [alice, bob])
    hers = connected(visit(match.get_absolute_url(), alice))
    his = connected(visit(match.get_absolute_url(), bob))
    box = his.get_by_label("Your message")
    box.press_sequentially("Good luck ")

    say(hers, "Hello <b>Bob</b>")
    # Well before the poll, so it came by the socket.
    expect(his.locator(".chat-text")).to_have_text(["Hello <b>Bob</b>"], timeout=12_000)
    expect(his.locator(".chat-news")).to_have_text("alice: Hello <b>Bob</b>")
    expect(hers.get_by_label("Your message")).to_have_value("")
    match = play_one(match)
    expect(his.locator("#match")).to_have_attribute("data-revision", str(match.revision))

    expect(box).to_be_focused()
    his.keyboard.type("to you")
    his.keyboard.press("Enter")
    expect(hers.locator(".chat-text")).to_have_text(["Hello <b>Bob</b>", "Good luck to you"])

    say(hers, "a" * 501)
    expect(hers.locator("#chat-error")).to_contain_text("at most 500 characters")
    expect(hers.get_by_label("Your message")).to_have_value("a" * 501)

    hers.route("**/chat/", lambda route: route.abort())
    say(hers, "Are you there?")
    expect(hers.locator("#chat-error")).to_contain_text("was not sent")
    expect(hers.get_by_label("Your message")).to_have_value("Are you there?")


def test_on_a_phone_a_message_is_unread_until_it_is_in_sight(visit, alice, bob):
    match = start_match("otrixx", [alice, bob])
    writing.say(match, bob, "Hello")
    page = visit(match.get_absolute_url(), alice, phone=True)
    mark = page.get_by_role("link", name="1 new message")
    expect(mark).to_be_in_viewport()
    assert reading.unread_counts(alice, [match.pk]) == {match.pk: 1}
    mark.click()
    wait_for(lambda: not reading.unread_counts(alice, [match.pk]))
    expect(page.locator(".chat-message.unread")).to_have_count(0)


def test_a_message_sent_while_the_last_is_on_its_way_follows_it(visit, alice, bob):
    page = visit(start_match("otrixx", [alice, bob]).get_absolute_url(), alice)
    held, box = held_requests(page, "**/chat/"), page.get_by_label("Your message")
    box.press_sequentially("Hi\n\nGood luck\nAnd")
    let_through(page, held)
    let_through(page, held)
    expect(page.locator(".chat-text")).to_have_text(["Hi", "Good luck"])
    expect(box).to_have_value("And")


def test_chat_works_without_javascript(visit, alice, bob):
    match = start_match("otrixx", [alice, bob])
    page = visit(match.get_absolute_url(), alice, java_script_enabled=False)
    say(page, "Hello")
    expect(page.locator(".chat-text")).to_have_text(["Hello"])
    assert page.url.endswith(f"{match.get_absolute_url()}#chat")
