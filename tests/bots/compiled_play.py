"""Compiled self-play repeats Otrixx's rules and the network. Both must agree with the originals.

Numba takes most of a minute to compile it, so only `make test-dependencies` runs this.
"""

from io import StringIO
from random import Random

import numpy as np
from django.core.management import call_command

from games.bots import brain_of
from games.bots.network import Network, trained
from games.bots.otrixx.boards import ACTIONS, POWERS, power_of
from games.bots.otrixx.features import features
from games.bots.training.compiled_otrixx import judge, play, playouts, rules
from games.bots.training.learning import blank_network
from games.bots.training.weights import shapes
from games.catalog import GAMES
from games.rules.interface import CHANCE
from games.rules.otrixx.dice import STANDARD, rolls
from tests.rules.helpers import random_match
from tests.support.positions import playthroughs
from tests.support.training import committed_weights, run_documented_commands

OTRIXX = GAMES["otrixx"]
NUMBER = {action: number for number, action in enumerate([*ACTIONS, "pass"])}


def random_network():
    """No weight is near 0, so that every feature counts."""
    rng = np.random.default_rng(0)
    return Network(
        {name: rng.normal(0, 0.08, shape) for name, shape in shapes(blank_network(OTRIXX, 0)).items()}
    )


def matches(players):
    """The playthroughs, and a random match to each goal."""
    found = playthroughs("otrixx", players)
    for goal in OTRIXX.rules().goals:
        steps = list(random_match(OTRIXX.rules().with_house_rules(players, goal), players, goal, leaving=0))
        found.append(([steps[0][0], *(after for *_, after in steps)], [event for _, event, _ in steps]))
    return found


def follow(states, events):
    """At each decision: the engine's state, the compiled position, and what each power would leave."""
    players = len(states[0].seats)
    table = dict(zip((roll for roll, _ in rolls(STANDARD[players])), rules.leftovers(players), strict=True))
    now = rules.start(players, states[0].seats.index(states[1].seat), states[0].house.goal)
    for state, event in zip(states, events, strict=False):
        if event.startswith("leave"):
            return
        if state.to_act == CHANCE:
            leftovers = table.get(event)
            continue
        if powers := now["powers"][0]:
            leftovers = np.array([0 if powers >> power & 1 else rules.NONE for power in range(len(POWERS))])
        yield state, now, leftovers
        rules.apply(now[0], NUMBER[event], leftover(event, leftovers))
    winners = states[-1].ending.winners if states[-1].ending else ()
    assert now["winners"][0] == sum(1 << states[0].seats.index(seat) for seat in winners)


def leftover(action, leftovers):
    return 0 if action == "pass" else leftovers[POWERS.index(power_of(action))]


def check_rules(players):
    for states, events in matches(players):
        for state, now, leftovers in follow(states, events):
            assert not now["winners"][0]
            assert state.seats[now["mover"][0]] == state.to_act
            powers = sum(1 << power for power, left in enumerate(leftovers) if left != rules.NONE)
            actions = [ACTIONS[number] for number in rules.legal(now[0], powers)] or ["pass"]
            assert sorted(actions) == sorted(state.legal())


def check_chances(players):
    network, rng = random_network(), Random(players)
    for states, events in matches(players):
        weights = judge.prepare(network, rules.start(players, 0, states[0].house.goal))
        for state, now, leftovers in follow(states, events):
            if rng.random() < 0.04 or state in states[-8:]:
                options = brain_of(OTRIXX).options(state)
                actions = np.array([(NUMBER[each], leftover(each, leftovers)) for each in options.actions])
                compiled = judge.judge(weights, now, *actions.T.copy())
                np.testing.assert_allclose(compiled, network.judge(options), atol=1e-5)
                after = now.copy()
                rules.apply(after[0], *actions[-1])
                if not after["winners"][0]:
                    studied = network.chances(features(play.positions(after)))
                    np.testing.assert_allclose(studied[0], compiled[-1], atol=1e-5)


def check_luck(players):
    """Luck must average 0, or subtracting it would bias the targets. It must explain most swings too."""
    network = trained(brain_of(OTRIXX).weights(players))
    lucks, swings = [], []
    for seed in range(8):
        episode = play.self_play(network, OTRIXX.rules().start(players), f"test {seed}")
        lucks += episode.luck[:, 0].tolist()
        swings += np.diff([*network.chances(episode.features())[:, 0], episode.result[0]]).tolist()
    assert abs(np.mean(lucks)) < 3 * np.std(lucks) / len(lucks) ** 0.5
    assert np.corrcoef(lucks, swings)[0, 1] > 0.8


def check_playouts(players):
    """A playout starts from the same position as a replay reaches, and wins about as often as predicted."""
    errors, network = [], trained(brain_of(OTRIXX).weights(players))
    for states, events in playthroughs("otrixx", players):
        for state, now, _ in follow(states, events):
            if state.opening:
                continue
            made = playouts.record(state)
            for name in set(rules.POSITION.names) - {"down"}:
                assert np.array_equal(made[name], now[name]), name
            if state in states[-20:]:
                chances = network.chances(features(play.positions(now)))[0]
                results = [playouts.play_out(state, "W", seed) for seed in range(60)]
                assert results[:5] == [playouts.play_out(state, "W", seed) for seed in range(5)]
                errors.append(abs(np.mean(results) - chances[0]))
    assert np.mean(errors) < 0.12


def check_training(folder):
    for name in ("first", "again"):
        call_command("train", "otrixx", folder / name, "--compiled", "--matches=3", stdout=StringIO())
    first, again = (Network.load(folder / name).weights["direct_out"] for name in ("first", "again"))
    assert first.any()
    assert np.array_equal(first, again)
    assert run_documented_commands("otrixx", folder) == committed_weights("otrixx")


# One test, because each process that runs any of this must first compile it all.
def test_compiled_play_agrees_with_the_rules_and_the_network(tmp_path):
    for players in (2, 3, 4):
        check_rules(players)
        check_chances(players)
        check_luck(players)
    for players in (2, 3):
        check_playouts(players)
    check_training(tmp_path)
