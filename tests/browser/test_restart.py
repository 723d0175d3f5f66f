import re
import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from playwright.sync_api import expect

from config.backups import copying, sqlite
from games.chat import writing
from games.models import SiteClock
from tests.support.boards import match_after
from tests.support.matches import fresh, play_one, start_match, to_act


def test_an_open_page_says_that_the_server_is_gone_and_catches_up_when_it_is_back(server, visit, alice, bob):
    match = start_match("otrixx", [alice, bob])
    page = visit(match.get_absolute_url(), alice)
    expect(page.locator("#live")).to_have_attribute("data-state", "open")
    page.evaluate("window.isSamePage = true")

    server.kill()
    try:
        expect(page.get_by_text("Connection lost")).to_be_visible()
        match = play_one(match)
    finally:
        server.start()

    expect(page.locator("#match")).to_have_attribute("data-seq", str(match.seq))
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.locator("#waiting [data-count]")).to_have_text("1" if match.waiting_for == alice else "0")
    assert page.evaluate("window.isSamePage")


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


def test_after_a_restore_open_pages_show_the_restored_site(server, visit, alice, bob, tmp_path):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    lost_action, *_, other_action = sorted(match.state.legal())
    playing, reused, home = visit("/", alice, playback=True), visit("/", alice), visit("/", bob)
    watching_gone, answer = visit("/"), visit("/challenge/", bob)
    copying.copy_site(tmp_path / "backup")

    lost = play_one(match, lost_action)
    writing.say(lost, alice, "Said after the backup")
    first, second = (start_match("ditic", [alice, bob]) for _ in range(2))
    for page, shown in (playing, match), (reused, first), (watching_gone, second):
        page.goto(shown.get_absolute_url())
    expect(playing.get_by_text("Said after the backup").first).to_be_visible()
    expect(home.locator(f"#own a[href='{second.get_absolute_url()}']")).not_to_have_count(0)
    playing.get_by_label("Your message").fill("Half a thou")
    reused.get_by_label("Your message").fill("For the match that is gone")
    with answer.expect_navigation():
        answer.locator("[name=opponents]").first.evaluate("(field) => field.form.submit()")
    expect(answer.locator("#live:not([data-reloadable])")).to_be_attached()
    # It cannot reload while a password is entered.
    held_back = visit(match.get_absolute_url(), to_act(lost))
    held_back.evaluate("main.insertAdjacentHTML('afterend', '<input type=password name=p value=x>')")

    server.kill()
    try:
        with closing(sqlite3.connect(tmp_path / "backup" / sqlite.FILENAME)) as backup:
            backup.backup(connection.connection)
        restored = play_one(fresh(match), other_action)
        assert (restored.revision, restored.seq, to_act(restored)) == (lost.revision, lost.seq, to_act(lost))
        assert start_match("otrixx", [alice, bob]).pk == first.pk
    finally:
        server.start()
        server.storage = SiteClock.objects.values("generation", "storage_id").get()

    expected = visit(match.get_absolute_url(), alice).locator("#log").text_content()
    expect(playing.locator("#log")).to_have_text(expected)
    expect(playing.get_by_text("Said after the backup")).to_have_count(0)
    expect(playing.get_by_label("Your message")).to_have_value("Half a thou")
    expect(reused).to_have_title(re.compile("Otrixx"))
    expect(reused.locator("#live")).to_have_attribute("data-state", "open")
    expect(reused.get_by_label("Your message")).to_have_value("")
    expect(watching_gone.locator("#match")).to_have_count(0)
    expect(home.locator(f"#own a[href='{second.get_absolute_url()}']")).to_have_count(0)
    expect(answer.locator("#live[data-reloadable]")).to_be_attached()
    move = {"seq": restored.seq, "action": min(restored.state.legal())}
    assert held_back.evaluate("async (move) => (await Requests.post('act/', move)).status", move) == 403
    assert fresh(match).seq == restored.seq
