import json

import pytest

from games.fragments.match import MatchBoards
from games.live import frames, stamps
from tests.support.matches import start_match, to_act


@pytest.fixture
def poll(client_for):
    def ask(user, match, revision, stamp=None):
        query = {"stamp": stamp or stamps.stamp_for(user), "match": match.pk, "revision": revision}
        return client_for(user).get("/poll/", query).json()

    return ask


def test_a_poll_brings_the_board_only_to_a_page_that_is_behind(poll, alice, bob):
    match = start_match("ditic", [alice, bob])

    now, board, waiting = poll(to_act(match), match, match.revision - 1)

    assert json.loads(now)["now"] > 0
    assert board == frames.for_seat(MatchBoards(match), match.to_act)
    assert json.loads(waiting) == {"waiting": 1}
    assert poll(to_act(match), match, match.revision)[1:] == [waiting]


def test_a_page_that_can_no_longer_be_kept_true_is_told_to_reload(poll, alice, bob, carol, damaged):
    match = start_match("ditic", [alice, bob], private=True)

    assert poll(carol, match, 0) == [frames.OUTDATED]
    assert poll(alice, match, 0, stamp=stamps.stamp_for(bob)) == [frames.OUTDATED]
    assert poll(alice, match, match.revision + 1) == [frames.OUTDATED]
    assert poll(alice, damaged, 0) == [frames.OUTDATED]
