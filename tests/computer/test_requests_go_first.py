"""The built-in worker lets people's moves go first."""

import threading

import pytest

from config.server import activity
from games.computer import turns
from games.services import play
from tests.support.matches import fresh, play_until, start_match


@pytest.fixture
def match(alice):
    return play_until(start_match("otrixx", [alice, "easy"]), lambda match: match.waiting_for_bot)


@pytest.fixture
def answered():
    """A move that lasts until this event is set."""
    begun, done = threading.Event(), threading.Event()

    def answer():
        with activity.urgent.running():
            begun.set()
            done.wait()

    thread = threading.Thread(target=answer)
    thread.start()
    begun.wait()
    yield done
    done.set()
    thread.join()


def test_a_choice_is_stored_after_the_move_in_progress(match, answered, monkeypatch):
    think, store, in_order = turns.pool.run, play.act_for_bot, []

    def search_first(*arguments):
        choice = think(*arguments)
        monkeypatch.setattr(activity.urgent, "max_wait_seconds", 60)
        threading.Timer(0.3, answered.set).start()
        return choice

    monkeypatch.setattr(turns.pool, "run", search_first)
    monkeypatch.setattr(play, "act_for_bot", lambda *move: in_order.append(answered.is_set()) or store(*move))
    turns.play_due()
    assert in_order == [True]


def test_a_move_that_never_ends_does_not_stop_the_computer(match, answered):
    turns.play_due()
    assert fresh(match).seq > match.seq
