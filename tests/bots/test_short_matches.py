"""The computer under house rules."""

from random import Random

import numpy as np
import pytest

from games.bots import ALL_LEVELS, brain_of, choose, review
from games.bots.network import judge_for
from games.bots.otrixx.reasons import ways
from games.bots.training import arena
from games.catalog import GAMES
from games.fragments.reasons import why
from games.rules.interface import HouseRules
from tests.rules.ditic_boards import crossings
from tests.rules.otrixx_boards import position
from tests.support.house_rules import OWN_DICE, all_rules

OTRIXX, DITIC = GAMES["otrixx"], GAMES["ditic"]
TO_FIVE = HouseRules(5)
every_level = pytest.mark.parametrize("level", ALL_LEVELS)


def results(game, level, state):
    return [state.apply(choose(game, level, state, Random(seed))) for seed in range(3)]


@every_level
def test_it_takes_the_win(level):
    for goal, tiles in (1, ""), (2, "8W"):
        state = position("WP WP .. .. PW", roll="joker", tiles=tiles, goal=goal, faces="")
        assert {after.ending for after in results(OTRIXX, level, state)} == {("goal", ("W",))}
    state = crossings("R4 R4 .. R2 R2", house=TO_FIVE)
    assert {after.ending for after in results(DITIC, level, state)} == {("five", ("R",))}


@every_level
@pytest.mark.parametrize(
    ("game", "state"),
    [
        (OTRIXX, position("WP .. .. .. .. .. PG PG", players=4, roll="W joker", goal=1, faces="")),
        (DITIC, crossings(".. B4 B4 ..\n.. .. .. ..\nR4 .. R4 ..", house=TO_FIVE, roll="double")),
        (DITIC, crossings("R1 R3 R4 .. R2", house=TO_FIVE)),
    ],
    ids=["two dice", "two moves", "free move"],
)
def test_it_takes_a_win_in_two_actions_even_when_threatened(game, state, level):
    seat = state.seat
    for _ in range(2):
        state = state.apply(choose(game, level, state, Random(0)))
    assert state.ending and state.ending.winners == (seat,)


@every_level
def test_it_prevents_a_win(level):
    state = position("PW PW .. .. WP", roll="move", tiles="8P", goal=2, faces="")
    assert not any(ways(after, "P", 0) for after in results(OTRIXX, level, state))
    state = crossings(".. B4 B4 ..\n.. .. .. ..\nR3 R3 .. ..", house=TO_FIVE, roll="double")
    assert not any(map(brain_of(DITIC).threatened, results(DITIC, level, state)))


def test_a_threat_needs_a_face_that_carries_it_out():
    brain = brain_of(OTRIXX)
    for faces, threatened in ("W P move flip joker joker", True), ("W W P P move joker", False):
        state = position("PW PW WP", roll="W", goal=1, faces=faces)
        assert brain.threatened(state) == bool(ways(state, "P", 0)) == threatened


def test_its_chances_follow_the_goal_and_the_dice():
    def chance(**house):
        state = position("WP WP", turn="P", roll="P", **house)
        options = brain_of(OTRIXX).options(state, ["place i9 PW"])
        return judge_for(brain_of(OTRIXX), state)(options)[0, 0]

    assert chance(goal=1, faces="") > chance(goal=2, faces="") > chance()
    assert chance(goal=1, faces="W W W P flip joker") > chance(goal=1, faces="W P P P flip joker")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("slug", GAMES)
def test_every_roll_is_foreseen_and_every_choice_is_legal(slug, players):
    brain = brain_of(GAMES[slug])
    for rules in all_rules(slug, players)[1:]:
        state, dice = rules.start(players), arena.SeededChance("house")
        while state.to_act and state.turns < 5:
            if state.to_act in state.seats:
                state = state.apply(choose(GAMES[slug], "3", state, Random(0)))
                continue
            if state.turns:
                outcomes = brain.outcomes(state.view(None), judge_for(brain, state))
                assert outcomes.keys() >= set(state.legal())
                assert np.isclose(sum(outcome.probability for outcome in outcomes.values()), 1)
            state = state.apply(dice.outcome(state))


def test_reasons_speak_of_the_real_goal():
    state = position("WP WP .. PW PW", roll="joker", goal=1, faces="")
    assert why(OTRIXX, state, "place c1 WP").sentence.endswith("and with it this short match.")
    assert why(OTRIXX, state, "flip e1").sentence.endswith("in one move and winning the match.")
    assert "into a 5, which wins" in why(DITIC, crossings("R4 R4", house=TO_FIVE), "step 1,1 2,1").sentence


def test_a_review_ends_where_the_short_match_does():
    game = OTRIXX.with_house_rules(2, 1, OWN_DICE[2])
    events, end = arena.play(game, ["medium", "medium"], "review")
    assert end.ending.reason == "goal"
    assert review.analyse(game, 2, events)["chances"][-1] == [
        seat in end.ending.winners for seat in end.seats
    ]
