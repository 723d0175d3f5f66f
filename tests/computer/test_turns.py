import os
import signal
import threading
from concurrent.futures import Future
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from games.computer import turns
from games.models import Event, Match, Status
from games.services import leaving, verification
from games.thinking import tasks
from tests.support import thinking
from tests.support.matches import fresh, play_one, play_until, start_match
from tests.support.races import race
from tests.support.server import wait_for


def bot_turn(user, level="1", game="otrixx", seed=0):
    return play_until(start_match(game, [user, level], seed=seed), lambda match: match.waiting_for_bot)


@pytest.fixture
def searches(monkeypatch):
    """The arguments of every search. `searches.instead(number, level)` may name another task to run."""

    class Searches(list):
        instead = staticmethod(lambda number, level: None)

    seen, run = Searches(), turns.pool.run

    def spy(task, game, level, view, seed):
        seen.append({"level": level, "view": view, "seed": seed})
        return run(*(seen.instead(len(seen), level) or (task, game, level, view, seed)))

    monkeypatch.setattr(turns.pool, "run", spy)
    return seen


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
@pytest.mark.standalone
def test_the_computer_plays_a_whole_match(alice, game):
    match = start_match(game, ["5", alice, "1"])
    while match.status == Status.ACTIVE:
        turns.play_due()
        match = fresh(match)
        assert not match.waiting_for_bot
        match = play_until(match, lambda match: match.waiting_for_bot)
    assert match.status == Status.FINISHED
    assert not alice.rating_entries.exists()


def test_it_gets_only_its_seats_view_and_a_seed_of_its_own(alice, searches):
    twins = [bot_turn(alice, game="ditic"), bot_turn(alice, game="ditic")]
    turns.play_due()
    firsts = [search for search in searches if search["view"] == twins[0].state.view(twins[0].to_act)]
    assert len({search["seed"] for search in firsts}) == 2
    assert twins[0].state.bag is not None
    assert all(search["view"].bag is None and not search["view"].undersides for search in searches)


def test_the_match_that_has_waited_longest_comes_first(alice, monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SEARCH_SECONDS", 60)
    monkeypatch.setattr(turns, "SEARCHES_AT_ONCE", 1)
    newer = start_match("otrixx", [alice, "1"])
    older = bot_turn(alice)
    newer = play_until(newer, lambda match: match.waiting_for_bot)
    Match.objects.filter(pk=older.pk).update(turn_started_at=newer.created_at)
    last = Event.objects.latest("pk").pk
    turns.play_due()
    assert Event.objects.filter(pk__gt=last).earliest("pk").match == older


def test_a_killed_process_strands_nothing(alice, searches, tmp_path):
    match = bot_turn(alice)
    searches.instead = lambda number, level: number == 1 and (thinking.hang, tmp_path / "id")
    killer = threading.Thread(
        target=lambda: os.kill(thinking.hanging_process(tmp_path / "id"), signal.SIGKILL)
    )
    killer.start()
    turns.play_due()
    killer.join()
    assert fresh(match).waiting_for == alice


def test_a_hung_process_delays_no_other_match(alice, searches, tmp_path, monkeypatch):
    stuck, other = bot_turn(alice), bot_turn(alice)
    searches.instead = lambda number, level: number == 1 and (thinking.hang, tmp_path / "id")
    act, played = turns.play.act_for_bot, []

    def act_then_end_the_hang(match_id, seq, action):
        played.append(match_id)
        if len(played) == 1:
            os.kill(thinking.hanging_process(tmp_path / "id"), signal.SIGKILL)
        return act(match_id, seq, action)

    monkeypatch.setattr(turns.play, "act_for_bot", act_then_end_the_hang)
    turns.play_due()
    assert played[0] == other.pk
    assert fresh(stuck).waiting_for == alice


def test_a_position_that_defeats_every_level_still_gets_a_legal_action(alice, searches):
    match = bot_turn(alice, "8")
    searches.instead = lambda number, level: number <= turns.MAX_ATTEMPTS and (thinking.fail,)
    turns.play_due()
    same_position = [each for each in searches if each["view"] == match.state.view(match.to_act)]
    assert [each["level"] for each in same_position] == ["8", "8", tasks.QUICK_LEVEL]
    assert fresh(match).waiting_for == alice


def test_a_damaged_match_is_set_aside(alice, caplog):
    damaged, sound = bot_turn(alice), bot_turn(alice)
    Match.objects.filter(pk=damaged.pk).update(rules_version=99)
    turns.play_due()
    turns.play_due()
    assert fresh(sound).waiting_for == alice
    assert caplog.text.count(f"cannot play match {damaged.pk}") == 1


def test_a_turn_claimed_by_a_worker_that_died_is_taken_up(alice, monkeypatch):
    monkeypatch.setattr(turns, "CLAIM_SECONDS", 1)
    match = bot_turn(alice)
    abandoned = turns._start_next(exclude=[])
    abandoned.answer.result()
    wait_for(lambda: turns.play_due() or fresh(match).seq > match.seq)


@pytest.mark.parametrize("meanwhile", ["resign", "play"])
def test_an_answer_that_comes_too_late_is_dropped(alice, meanwhile, caplog):
    match = bot_turn(alice)
    search = turns._start_next(exclude=[])
    match = leaving.resign(match.pk, alice) if meanwhile == "resign" else play_one(match)
    turns._play_answer(search)
    assert fresh(match).revision == match.revision
    assert caplog.text == ""


@pytest.mark.django_db(transaction=True)
def test_two_workers_play_each_turn_once(alice, monkeypatch, caplog):
    monkeypatch.setattr(cache, "add", lambda *arguments: True)  # As when the shared cache is down.
    monkeypatch.setattr(turns, "SLOW_SEARCH_SECONDS", 60)
    matches = [bot_turn(alice, seed=seed) for seed in range(4)]
    assert race(turns.play_due, turns.play_due) == [None, None]
    for match in map(fresh, matches):
        assert match.waiting_for == alice
        assert verification.problems(match.pk) == []
    assert caplog.text == ""


def test_a_failure_to_store_a_move_does_not_weaken_the_next_search(alice, monkeypatch):
    match, levels = bot_turn(alice, "8"), []
    monkeypatch.setattr(turns, "RETRY_SECONDS", [0])
    monkeypatch.setattr(turns.pool, "run", lambda task, game, level, view, seed: levels.append(level))
    monkeypatch.setattr(turns.play, "act_for_bot", lambda *move: 1 / 0)
    for _ in range(5):
        turns._play_answer(turns._start_next([]))
    assert (levels, fresh(match).seq) == (["8"] * 5, match.seq)


@pytest.mark.standalone  # Redis does not follow the stopped clock.
def test_on_a_live_clock_the_computer_pauses_between_its_actions(alice, clock):
    match = start_match("ditic", ["1", "1", alice], clock="5+10")
    match = play_until(match, lambda match: match.to_act == "R")
    chosen = match.events.filter(chosen=True, position__gte=match.seq)
    turns.play_due()
    assert (chosen.count(), fresh(match).waiting_for_bot) == (1, True)
    clock.advance(seconds=turns.LIVE_PAUSE_SECONDS + 0.1)
    turns.play_due()
    assert chosen.count() == 2  # Whose turn it is now depends on the computer's random choice.


@pytest.mark.parametrize(
    ("level", "matches", "waited", "used"),
    [
        ("8", 2, 1, turns.SHALLOW_LEVEL),
        ("8", 2, 1, turns.SHALLOW_LEVEL),
        ("8", 1, 1, "8"),
        ("8", 2, -60, "8"),
        ("3", 2, 1, "3"),
    ],
)
def test_it_searches_less_only_when_it_is_behind(alice, searches, monkeypatch, level, matches, waited, used):
    monkeypatch.setattr(turns, "SEARCHES_AT_ONCE", 1)
    for _ in range(matches):
        bot_turn(alice, level)
    Match.objects.update(turn_started_at=timezone.now() - timedelta(seconds=waited))
    turns._start_next(exclude=[]).answer.result()
    assert [each["level"] for each in searches] == [used]


@pytest.mark.parametrize(("cores_to_spare", "crowd", "at_once"), [(1, 9, 1), (2, 9, 2), (1, 3, 2)])
def test_the_last_core_searches_only_for_a_crowd(alice, monkeypatch, cores_to_spare, crowd, at_once):
    monkeypatch.setattr(turns, "SLOW_SEARCH_SECONDS", 60)
    monkeypatch.setattr(turns, "SEARCHES_AT_ONCE", cores_to_spare)
    monkeypatch.setattr(turns, "CROWD", crowd)
    monkeypatch.setattr(turns, "_search", lambda *_: steps.append("start") or Future())
    monkeypatch.setattr(turns.futures, "wait", lambda *_: 1 / 0)
    steps = []
    for _ in range(4):
        bot_turn(alice)
    with pytest.raises(ZeroDivisionError):
        turns.play_due()
    assert len(steps) == at_once
