"""From a word made in the browser to a downloaded record that verifies."""

import re

from playwright.sync_api import expect

from games.models import Seat, Terms
from games.services import leaving, lobby
from tests.support.accessibility import assert_accessible
from tests.support.matches import fresh, play_opening, won_match


def test_a_players_own_word_reaches_the_record(visit, alice, bob, tmp_path):
    table = lobby.open_table(alice, Terms("otrixx"))
    page = visit("/lobby/", bob)
    page.locator(f"#join-{table.pk}").click()
    page.wait_for_url(f"**{table.get_absolute_url()}")
    seat = Seat.objects.get(user=bob)
    assert not seat.word_by_server

    page.locator("main").get_by_role("link", name="Fair dice").click()
    expect(page.get_by_text(seat.word)).to_be_visible()
    expect(page.get_by_text("Sent by this browser")).to_be_visible()

    leaving.resign(play_opening(fresh(table)).pk, alice)
    page.goto(table.get_absolute_url())
    expect(page.get_by_text("Dice verified")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "match.txt")
    assert f"dice-word-P: {seat.word}\n" in (tmp_path / "match.txt").read_text()

    page.goto("/records/")
    page.get_by_label("A record file").set_input_files(tmp_path / "match.txt")
    page.get_by_role("button", name="Open the record").click()
    expect(page.get_by_text("Dice verified")).to_be_visible()
    page.get_by_role("link", name="To the start").click()
    expect(page).to_have_url(re.compile(r"/records/\w+/\?at=0"))


def test_the_pages_fit_a_phone_and_pass_axe(visit, alice, bob):
    match = won_match("ditic", alice, bob)
    page = visit("/dice/", phone=True)

    assert_accessible(page, also_dark=True)
    page.goto(f"/matches/{match.pk}/dice/")
    assert_accessible(page, also_dark=True)
    page.goto("/records/")
    for text in ("game: chess", page.request.get(f"/matches/{match.pk}/record/").text()):
        page.get_by_label("Or paste its text").fill(text)
        with page.expect_navigation():
            page.get_by_role("button", name="Open the record").click()
        assert_accessible(page, also_dark=True)
