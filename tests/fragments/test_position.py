"""These tests have no database, so a query would fail them."""

import pytest

from games import catalog
from games.fragments.position import Position, render_position
from games.rules.interface import CHANCE


@pytest.mark.parametrize("game", catalog.GAMES.values(), ids=catalog.GAMES)
def test_only_the_viewer_to_act_is_offered_actions(game):
    state = game.rules().start(2)
    while state.to_act == CHANCE:
        state = state.apply(min(state.legal()))

    def is_playable(viewer, **options):
        return "data-choices" in render_position(Position(game, state, viewer, **options))

    assert [viewer for viewer in (*state.seats, None) if is_playable(viewer)] == [state.to_act]
    assert not is_playable(state.to_act, stopped=True)
