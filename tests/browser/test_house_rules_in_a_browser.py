"""Choosing a match's length and dice."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.catalog import GAMES
from games.models import CasualReason, Match
from games.setup import lengths
from tests.support.accessibility import assert_accessible


def lengths_offered(page):
    return page.locator("label:has([name=goal]):visible")


def face(page, number):
    return page.locator(".own-die select:visible").nth(number - 1)


def test_lengths_and_durations_follow_the_other_choices(visit, alice):
    page = visit("/tables/new/", alice)
    expect(lengths_offered(page)).to_contain_text(["First to 1 grid", "First to 2 grids", "The whole game"])
    expect(page.get_by_label("Rated")).to_be_visible()
    page.get_by_label("First to 2 grids").check()
    expect(page.get_by_text(str(CasualReason.HOUSE_RULES.label))).to_be_visible()
    expect(page.get_by_role("radio", name="Rated")).to_be_hidden()
    page.get_by_label("DiTiC").check()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_label("Live: 5 minutes").check()
    expect(page.get_by_label("First to make a 5")).to_be_checked()
    expect(page.get_by_label("Use the dice from my own box")).to_be_hidden()
    texts = [lengths.texts_for("ditic", 3, goal, "5+10").for_goal for goal in (5, None)]
    expect(lengths_offered(page)).to_contain_text(texts)
    expect(page.locator("label:has([value='1d'])")).to_contain_text(
        lengths.describe(GAMES["ditic"], 3, "1d", 5)
    )


@pytest.mark.parametrize("name", ["play_computer", "practice"])
def test_own_dice_are_set_checked_and_played_with(visit, db, name):
    page = visit(reverse(name), phone=True)
    expect(page.locator(".own-die:visible")).to_have_count(0)
    page.get_by_label("Use the dice from my own box").check()
    picture = page.locator(".own-die:visible svg")
    face(page, 3).select_option(label="White")
    expect(page.get_by_text("These dice favour White")).to_be_visible()
    assert picture.nth(2).inner_html() == picture.nth(0).inner_html()
    assert_accessible(page)
    face(page, 3).select_option(label="Joker")
    expect(page.get_by_text("These dice favour White")).to_be_hidden()
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator("#match")).to_be_visible()
    assert Match.objects.get().faces == "W P joker move flip joker"
    page.go_back()
    page.get_by_label("Use the dice from my own box").check()
    expect(face(page, 3)).to_have_value("joker")
    assert picture.nth(2).inner_html() == picture.nth(5).inner_html()


def test_a_challenge_to_three_offers_two_dice(visit, cast):
    page = visit("/challenge/?to=bob&to=carol", cast[0])
    page.get_by_text("Colour and dice").click()
    page.get_by_label("Use the dice from my own box").check()
    expect(page.locator(".own-die select:visible")).to_have_count(6)
    page.get_by_label("Opponent 3").fill("dave")
    face(page, 12).select_option(label="Move")
    page.get_by_role("button", name="Send the challenge").click()
    expect(page.get_by_role("img", name="White, Purple, Green, Yellow, Flip, Move")).to_be_visible()
