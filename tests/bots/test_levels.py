import subprocess
import sys
from random import Random

import pytest

from games.bots import LEVELS, NUMBERED_LEVELS, brain_of, choose
from games.bots.network import trained
from games.bots.training.arena import SeededChance
from games.catalog import GAMES
from games.rules.ditic.material import BASE_FACE, FACES
from games.rules.interface import CHANCE
from tests.support.positions import decisions, playthroughs


def winning_decisions(slug):
    """The positions of the playthroughs in which the player's next action won, each with the reason."""
    ends = [states[-2:] for states, _ in playthroughs(slug)]
    return [
        (before, end.ending.reason)
        for before, end in ends
        if before.to_act in end.ending.winners and end.ending.reason != "lone"
    ]


@pytest.mark.parametrize("level", [*LEVELS, "1", "7"])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("slug", GAMES)
def test_every_level_makes_legal_and_repeatable_choices(slug, players, level):
    for state in Random(1).sample(decisions(slug, players), 8):
        view = state.view(state.to_act)
        action = choose(GAMES[slug], level, view, Random(7))
        assert action in state.legal()
        assert choose(GAMES[slug], level, view, Random(7)) == action


@pytest.mark.parametrize("level", ["medium", "strong", "1"])
@pytest.mark.parametrize("slug", GAMES)
def test_a_win_in_one_action_is_never_missed(slug, level):
    assert len({reason for _, reason in winning_decisions(slug)}) >= 2
    for state, _ in winning_decisions(slug):
        action = choose(GAMES[slug], level, state.view(state.to_act), Random(0))
        assert state.to_act in state.apply(action).ending.winners


@pytest.mark.parametrize("level", [*LEVELS, "4"])
def test_changing_what_is_hidden_does_not_change_the_choice(level):
    game, rng = GAMES["ditic"], Random(3)
    late = [state for state in decisions("ditic", 2) if len(state.track) > 12 and state.bag_count > 5]
    flips = [state for state in late if state.roll == "flip" and not state.hand]
    draws = [state for state in late if "draw" in state.legal()]
    for state in rng.sample(flips, 6) + rng.sample(draws, 6):
        undersides = {
            place: rng.choice([face for face in FACES if face != BASE_FACE[state.track[place]]])
            for place in state.undersides
        }
        other = state._replace(undersides=undersides, bag=(state.bag_count,) + (0,) * 14)
        assert other.undersides != state.undersides
        # Whole states, which is the most that a careless caller could pass.
        assert choose(game, level, other, Random(5)) == choose(game, level, state, Random(5))


@pytest.mark.parametrize(("players", "leavers"), [(2, 0), (3, 0), (3, 1), (4, 2)])
def test_otrixx_networks_beat_medium_at_times_also_after_someone_leaves(players, leavers):
    """They win over half their matches. A network given input unlike its training wins almost none."""
    game, wins = GAMES["otrixx"], 0
    brain = brain_of(game)
    for seed in range(8):
        state, dice, rng = game.rules().start(players), SeededChance(str(seed)), Random(seed)
        while seat := state.to_act:
            if seat == CHANCE:
                event = dice.outcome(state)
            elif len(state.left) < leavers:
                event = f"leave {state.remaining[-1]}"
            elif seat == "W":
                options = brain.options(state)
                event = options.actions[trained(brain.weights(players)).judge(options)[:, 0].argmax()]
            else:
                event = choose(game, "medium", state, rng)
            state = state.apply(event)
        wins += "W" in state.ending.winners
    assert wins >= 2


def rank_of_choice(slug, level, state, seed):
    """From 0 for the network's best action to 1 for its worst."""
    brain, view = brain_of(GAMES[slug]), state.view(state.to_act)
    options = brain.options(view)
    chances = trained(brain.weights(len(view.seats))).judge(options)[:, options.seats.index(view.to_act)]
    chosen = chances[options.actions.index(choose(GAMES[slug], level, view, Random(seed)))]
    return (chances > chosen).mean()


@pytest.mark.parametrize("slug", GAMES)
def test_each_level_overlooks_less_than_the_one_below_and_none_plays_from_the_worse_half(slug):
    states = list(enumerate(Random(2).sample(decisions(slug, 2), 50)))
    ranks = [[rank_of_choice(slug, level, state, n) for n, state in states] for level in NUMBERED_LEVELS[:-1]]
    totals = list(map(sum, ranks))
    assert totals == sorted(set(totals), reverse=True)
    assert max(map(max, ranks)) <= 0.5


@pytest.mark.parametrize("slug", GAMES)
def test_the_lowest_level_sees_a_grid_or_a_merge_that_is_best(slug):
    game, obvious = GAMES[slug], 0
    brain = brain_of(game)
    for number, state in enumerate(decisions(slug, 2)[::2]):
        view = state.view(state.to_act)
        options = brain.options(view)
        if not options.endings and any(brain.is_obvious(view, action) for action in options.actions):
            chances = trained(brain.weights(2)).judge(options)[:, options.seats.index(view.to_act)]
            best = options.actions[chances.argmax()]
            if {"grid_won", "merged"} & {code for code, _ in state.facts(best, state.apply(best))}:
                obvious += 1
                assert choose(game, "1", view, Random(number)) == best
    assert obvious >= 5


@pytest.mark.parametrize("slug", GAMES)
def test_the_highest_level_plays_as_strong_does(slug):
    for state in Random(1).sample(decisions(slug, 2), 4):
        assert choose(GAMES[slug], "8", state, Random(1)) == choose(GAMES[slug], "strong", state, Random(1))


def test_easy_sometimes_overlooks_a_win():
    game = GAMES["otrixx"]
    state = next(state for state, reason in winning_decisions("otrixx") if reason == "line")
    wins = [bool(state.apply(choose(game, "easy", state, Random(seed))).ending) for seed in range(30)]
    assert any(wins)
    assert not all(wins)


@pytest.mark.parametrize(("slug", "expected"), [("otrixx", 66.557), ("ditic", 2008.783)])
def test_mediums_evaluation_is_frozen(slug, expected):
    """Strong is measured against medium, so a change here would move every published figure."""
    brain, total = brain_of(GAMES[slug]), 0.0
    for players in (2, 3, 4):
        for state in decisions(slug, players)[::40]:
            total += abs(brain.options(state.view(state.to_act)).greedy_scores()).mean()
    assert total == pytest.approx(expected, abs=0.01)


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="easy, medium, strong"):
        choose(GAMES["otrixx"], "expert", decisions("otrixx", 2)[0], Random(0))


def test_there_is_no_choice_when_chance_is_to_act():
    with pytest.raises(ValueError, match="No player is to act"):
        choose(GAMES["otrixx"], "easy", GAMES["otrixx"].rules().start(2), Random(0))


def test_importing_bots_or_the_catalog_does_not_load_numpy():
    code = "import sys, games.bots, games.bots.training.arena"
    code += "; print(sorted({'numpy', 'django'} & set(sys.modules)))"
    code += "; import games.catalog; print('numpy' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["[]", "False"]
