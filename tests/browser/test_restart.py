import pytest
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


@pytest.mark.parametrize("service_workers", ["allow"])
def test_after_an_upgrade_open_pages_renew_themselves_and_keep_what_was_typed(server, visit, alice, bob):
    match = start_match("otrixx", [alice, bob])
    playing, form = visit(match.get_absolute_url(), alice), visit("/challenge/", bob)
    entering = visit("/accounts/login/")
    playing.get_by_label("Your message").fill("Half a thou")
    form.locator("[name=opponents]").first.fill("alice")
    form.get_by_label("Private match").check()
    form.get_by_text("Other clocks").click()
    form.get_by_label("7 days a turn").check()
    entering.get_by_label("Name or email").fill("alice")
    entering.get_by_label("Password").fill("never stored")
    old = f"#live[data-stamp^='{entering.locator('#live').get_attribute('data-stamp')}']"

    playing.wait_for_function("() => navigator.serviceWorker.controller")
    server.kill()
    (server.data_dir / "upgrade" / "new.js").write_text("// A script of the next release.")
    with entering.expect_response(lambda reply: "/poll/" in reply.url, timeout=60_000):
        server.start()

    for page in playing, form:
        expect(page.locator(old)).to_have_count(0)
        expect(page.locator("#live")).to_have_attribute("data-state", "open")
    expect(playing.get_by_label("Your message")).to_have_value("Half a thou")
    expect(form.locator("[name=opponents]").first).to_have_value("alice")
    expect(form.get_by_label("Private match")).to_be_checked()
    expect(form.get_by_label("7 days a turn")).to_be_checked()
    expect(form.get_by_label("7 days a turn")).to_be_visible()
    # A password is not kept, so its page waits.
    expect(entering.get_by_label("Password")).to_have_value("never stored")
    entering.get_by_label("Password").fill("")
    expect(entering.locator(old)).to_have_count(0)
    expect(entering.get_by_label("Name or email")).to_have_value("alice")
