"""The match page's templates and scripts, on a position that is stored nowhere. See sandbox.py."""

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.browser.sandbox import position_after
from tests.support.boards import click_action, spot


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_a_position_is_drawn_and_played(visit, game):
    page, actions = visit(f"/sandbox/{game}/", reduced_motion="reduce"), []
    for seq in range(1, 4):
        state = position_after(game, actions).state
        actions.append(state.legal()[0])
        click_action(page, game, actions[-1])
        expect(page.locator("#match")).to_have_attribute("data-seq", str(seq))
    assert not Match.objects.exists()


def test_a_wrong_tap_is_explained(visit):
    page = visit("/sandbox/ditic/")
    click_action(page, "ditic", "draw")
    spot(page, "t:0,0").click()
    expect(page.locator("#refusal.error")).not_to_be_empty()
