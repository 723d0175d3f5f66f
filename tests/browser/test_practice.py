"""Lessons, puzzles, one device and trying again, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from games import catalog
from games.bots import review
from games.lessons import steps
from games.models import Match
from games.puzzles import collection, positions
from games.reviews.models import Review
from tests.support.accessibility import assert_accessible
from tests.support.boards import (
    click_action,
    holding_a_drawn_tile,
    match_after,
    open_match,
    playthrough,
    spot,
)
from tests.support.matches import fresh, on_one_device, play_until
from tests.support.screens import FAULTS, assert_fits

SMALL = {"phone": True, "viewport": {"width": 360, "height": 640}}


def tap_action(page, game, action):
    """As on a phone, where every action is confirmed."""
    verb, *words = action.split()
    for prefix, word in zip(catalog.GAMES[game].board.VERBS[verb], words, strict=True):
        if prefix.startswith("#"):
            page.evaluate("(id) => document.getElementById(id)?.click()", f"option-{prefix[1:]}{word}")
        elif spot(page, prefix + word).get_attribute("aria-pressed") != "true":
            spot(page, prefix + word).tap()
    assert page.evaluate(FAULTS) == []
    page.locator(f"#play-{verb}").dispatch_event("click")
    page.wait_for_selector("#match:not([aria-busy])", state="attached")


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_the_lessons_fit_a_small_phone_in_french_and_end_in_a_match(visit, game):
    page = visit(f"/learn/{game}/", locale="fr", reduced_motion="reduce", **SMALL)
    assert_accessible(page)
    for number, step in enumerate(steps.of_game(game), 1):
        expect(page.locator("h1")).to_contain_text(f"étape {number} ")
        page.wait_for_load_state()
        assert page.evaluate(FAULTS) == []
        for action in step.lines[0]:
            if not action.startswith("drawn "):
                tap_action(page, game, action)
        expect(page.locator("#next")).to_be_focused()
        assert page.evaluate(FAULTS) == [], step.slug
        page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/matches/\d+/"))
    assert Match.objects.get().game == game


def test_a_wrong_try_in_a_lesson_shows_help_and_can_be_put_right(visit):
    page = visit("/learn/otrixx/2/", **SMALL)
    tap_action(page, "otrixx", "place d8 WP")
    expect(page.locator("#refusal")).to_contain_text("same small grid")
    assert_fits(page)
    tap_action(page, "otrixx", "place f6 WP")
    expect(page.locator("#verdict")).to_contain_text("Well done!")
    expect(page.locator("#refusal")).to_be_empty()


def test_a_puzzle_is_missed_shown_and_solved(visit):
    answers = collection.get("otrixx", 1).answers
    wrong = min(set(positions.position("otrixx", 1).legal()) - set(answers))
    page = visit("/puzzles/otrixx/1/", **SMALL)
    assert_fits(page)
    tap_action(page, "otrixx", wrong)
    page.locator("#show-answer").click()
    expect(page.locator("#answer")).to_be_visible()
    assert_accessible(page)
    for action in collection.get("otrixx", 1).lines[0]:
        tap_action(page, "otrixx", action)
    expect(page.locator("#verdict")).to_contain_text("Solved!")
    assert_fits(page)


def test_a_tile_is_laid_in_a_puzzle_whose_dice_are_legible(visit):
    number = next(n for n in range(200, 0, -1) if collection.get("ditic", n).answers[0].startswith("lay"))
    page = visit(f"/puzzles/ditic/{number}/", locale="fr", reduced_motion="reduce", **SMALL)
    assert page.locator('.picture use[href^="#d-"][data-at]').first.bounding_box()["width"] >= 34
    assert_fits(page)
    wrong = min(
        set(positions.position("ditic", number).legal()) - set(collection.get("ditic", number).answers)
    )
    tap_action(page, "ditic", wrong)
    page.locator("#show-answer").click()
    expect(page.locator("#answer")).to_contain_text("Poser la tuile")
    page.wait_for_load_state()
    for action in collection.get("ditic", number).lines[0]:
        tap_action(page, "ditic", action)
    expect(page.locator("#verdict")).to_be_visible()


def test_a_family_starts_a_match_by_pressing_twice(visit):
    page = visit("/practice/", **SMALL)
    expect(page.get_by_label("Name of player 3")).to_be_hidden()
    page.get_by_label("Name of player 1").fill("Léa")
    page.get_by_label("Player 3", exact=True).select_option("A person")
    page.get_by_label("Name of player 3").fill("Papi")
    assert_accessible(page)
    page.get_by_role("button", name="Start the match").dblclick()
    expect(page.locator(".players")).to_contain_text("Papi")
    assert list(Match.objects.get().names.values()) == ["Léa", "Purple", "Papi"]


def test_a_tile_is_shown_on_request_and_hidden_again_and_a_take_back_shortens_the_log(visit, alice):
    match = on_one_device(alice, "ditic", "Léa", "Wolfgang-Maximilian", "Zoé", "Papi")
    match = play_until(match, lambda match: len(match.state.track) == 2 and holding_a_drawn_tile(match.state))
    page = open_match(visit, match, alice, locale="fr")
    lines, faces = page.locator("#log li"), page.locator('.turn use[href^="#t-R"]')
    count = lines.count()
    expect(faces).to_have_count(0)
    assert_fits(page)
    page.locator("#look").click()
    expect(faces).to_have_count(2)
    assert_fits(page)
    click_action(page, "ditic", min(match.state.legal()))
    expect(page.locator("#look")).to_be_visible()
    expect(faces).to_have_count(0)
    expect(lines).to_have_count(count + 2)
    page.locator("#take-back").click()
    expect(lines).to_have_count(count)
    expect(faces).to_have_count(0)
    assert (fresh(match).seq, fresh(match).takebacks) == (match.seq, 1)


def test_a_mistake_is_tried_again_and_then_played_on_from(visit, alice, bob):
    events = [*playthrough("otrixx-2p-line-1")[:41], "leave W"]
    match = match_after("otrixx", [alice, bob], events)
    result = review.analyse(match.catalog_game, 2, events)
    Review.objects.create(match=match, status=Review.Status.DONE, result=result)
    worst = result["mistakes"][0]
    page = visit(f"/matches/{match.pk}/review/?at={worst['position']}", **SMALL)
    page.locator("#try-again").click()
    page.wait_for_selector(".exercise .spot.lit")
    tap_action(page, "otrixx", worst["better"])
    expect(page.locator("#verdict")).to_contain_text("better than the move played")
    assert_fits(page)
    page.get_by_role("link", name="Play on from here").click()
    assert_accessible(page)
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator("#extras")).to_contain_text(f"goes on from step {worst['position']}")
    expect(page.locator("#hint")).to_be_visible()
