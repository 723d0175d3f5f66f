from playwright.sync_api import expect

from tests.support.matches import play_one, start_match


def test_an_open_page_says_that_the_server_is_gone_and_catches_up_when_it_is_back(server, visit, alice, bob):
    match = start_match("otrixx", [alice, bob])
    page = visit(match.get_absolute_url(), alice)
    expect(page.locator("#live")).to_have_attribute("data-state", "open")

    server.kill()
    try:
        expect(page.get_by_text("Connection lost")).to_be_visible()
        match = play_one(match)
    finally:
        server.start()

    expect(page.locator("#match")).to_have_attribute("data-seq", str(match.seq))
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.locator("#waiting [data-count]")).to_have_text("1" if match.waiting_for == alice else "0")
