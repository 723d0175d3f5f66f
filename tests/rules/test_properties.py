"""What holds in every position of seeded random matches, by the rulebook and with each house rule."""

import json
import random
from collections import Counter
from functools import cache

import pytest

from games.rules import ditic, otrixx
from games.rules.ditic import grid, material
from games.rules.interface import CHANCE, Illegal, Unreadable
from games.rules.otrixx.material import FULL_POT, PAIR_OF
from tests.rules.helpers import random_match
from tests.support.house_rules import all_rules

GAMES = {"otrixx": otrixx, "ditic": ditic}

every_game = pytest.mark.parametrize("name", GAMES)
every_size = pytest.mark.parametrize("players", [2, 3, 4])


def rulesets(name, players):
    """One for each match. Most of the rulebook's matches are long, and reach positions that others do not."""
    return [GAMES[name].RULES] * 2 + all_rules(name, players)


@cache
def steps(name, players):
    return [
        step
        for seed, rules in enumerate(rulesets(name, players))
        for step in random_match(rules, players, seed)
    ]


def sample(name, players, count):
    return random.Random(0).sample(steps(name, players), count)


@every_game
@every_size
def test_matches_end_with_remaining_winners(name, players):
    ends = [after for _, _, after in steps(name, players) if after.ending]
    assert len(ends) == len(rulesets(name, players))
    for state in ends:
        assert state.ending.reason in GAMES[name].ENDINGS
        assert set() < set(state.ending.winners) <= set(state.remaining)


@every_game
@every_size
def test_a_position_keeps_its_house_rules_also_in_a_view(name, players):
    for before, _, after in steps(name, players):
        assert after.house == after.view(None).house == before.house


@every_size
def test_nobody_plays_on_with_the_goal_in_hand(players):
    for _, _, state in steps("otrixx", players):
        reached = [seat for seat in state.remaining if state.score(seat) == state.house.goal]
        assert not reached or state.ending == ("goal", tuple(reached))
    for _, _, state in steps("ditic", players):
        assert state.ending or all(die.value < state.goal for die in state.dice.values())


@every_size
def test_otrixx_tokens_are_conserved(players):
    for _, _, state in steps("otrixx", players):
        on_board = Counter(PAIR_OF[token] for token in state.cells if token)
        assert tuple(count + on_board[pair] for pair, count in enumerate(state.pot)) == FULL_POT[players]


@every_size
def test_ditic_tiles_and_dice_are_conserved(players):
    for _, _, state in steps("ditic", players):
        assert len(state.undersides) + bool(state.hand) + state.bag_count == 82
        assert state.bag_count == sum(state.bag)
        assert state.dice.keys() <= state.crossings
        assert all(state.reserve(colour) >= 0 for colour in material.COLOURS)


@every_game
@every_size
def test_states_survive_storage(name, players):
    for _, _, state in steps(name, players)[::3]:
        loaded = GAMES[name].RULES.load(json.loads(json.dumps(state.dump())))
        assert loaded == state
        assert loaded.legal() == state.legal()


@every_game
@every_size
def test_playing_never_changes_a_state(name, players):
    for state, _, _ in sample(name, players, 40):
        stored = state.dump()
        for event in state.legal()[::7]:
            state.apply(event)
        assert state.dump() == stored


@every_game
@every_size
def test_exactly_the_listed_events_are_accepted_and_refusals_are_catalogued(name, players):
    pool = sorted({event for state, _, _ in sample(name, players, 150) for event in state.legal()})
    generator = random.Random(players)
    for state, _, _ in sample(name, players, 100):
        legal = set(state.legal())
        assert len(legal) == len(state.legal())
        verbs = tuple({event.split()[0] for event in legal})
        near = [event for event in pool if event.startswith(verbs)]
        for event in [*generator.choices(pool, k=30), *generator.choices(near, k=100), "pass"]:
            try:
                state.apply(event)
            except Illegal as error:
                assert event not in legal
                assert sorted(error.params) == sorted(GAMES[name].ERRORS[error.code])
            else:
                assert event in legal


@every_game
@every_size
def test_facts_are_catalogued_json(name, players):
    for before, event, after in steps(name, players):
        for code, params in before.facts(event, after):
            assert sorted(params) == sorted(GAMES[name].FACTS[code])
            assert json.loads(json.dumps(params)) == params


@every_size
def test_the_acting_seats_view_plays_like_the_whole_position(players):
    for before, event, after in steps("ditic", players):
        if before.to_act != CHANCE and not event.startswith("flip"):
            view = before.view(before.seat)
            assert view.legal() == before.legal()
            assert view.apply(event).view(None) == after.view(None)


@every_size
def test_nothing_shown_depends_on_what_is_hidden(players):
    for before, event, after in sample("ditic", players, 300):
        if event.startswith(("drawn", "flip")):
            continue
        other = before._replace(undersides=dict.fromkeys(before.undersides, "RWKB"), bag=material.FULL_BAG)
        assert other.view(before.seat) == before.view(before.seat)
        assert other.apply(event).view(None) == after.view(None)
        assert other.facts(event, other.apply(event)) == before.facts(event, after)


def test_connecting_tiles_are_those_whose_removal_splits_the_track():
    def joined(places):
        reached = [grid.START]
        for place in reached:
            reached += [side for side in grid.sides(place) if side in places and side not in reached]
        return len(reached) == len(places)

    for state, _, _ in sample("ditic", 2, 15):
        if not state.hand:
            places = set(state.track)
            expected = {place for place in places - {grid.START} if not joined(places - {place})}
            assert grid.connecting_tiles(places) - {grid.START} == expected


@every_game
@every_size
def test_damaged_storage_is_refused_or_still_playable(name, players):
    generator = random.Random(players)
    rules, refused = GAMES[name].RULES, 0
    dumps = [state.dump() for state, _, _ in sample(name, players, 200)]
    for dump in dumps * 3:
        key = generator.choice(sorted(dump))
        cut = str(dump[key])[: generator.randrange(12)]
        another = generator.choice(dumps).get(key)
        junk = generator.choice([None, -1, 10**9, True, 2.0, [], {}, "x", cut, another])
        try:
            state = rules.load(dump | {key: junk})
        except ValueError:
            refused += 1
            continue
        for event in state.legal()[:3]:
            state.facts(event, state.apply(event))
    assert refused > 300


@every_game
@pytest.mark.parametrize("data", [None, [], "", {}, {"players": 2}])
def test_loading_refuses_data_that_is_not_a_position(name, data):
    with pytest.raises(ValueError, match="damaged"):
        GAMES[name].RULES.load(data)


@every_game
def test_any_spelling_of_an_event_is_normalised(name):
    for _, event, _ in steps(name, 4):
        for typed in (event.upper(), event.lower(), "\t" + event.replace(" ", "\xa0 ").replace(",", ", ")):
            assert GAMES[name].RULES.normalise(typed) == event


@every_game
@pytest.mark.parametrize(
    "text",
    [
        "",
        "dance",
        "pass now",
        "flip",
        "flip j1",
        "flip 1,1,1",
        "flip 01,1",
        "flip ١,١",
        "first X",
        "\0",
        "lay " + "9" * 5000,
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_other_text_is_unreadable(name, text):
    rules = GAMES[name].RULES
    for read in (rules.normalise, rules.start(2).apply):
        with pytest.raises(Unreadable) as raised:
            read(text)
        assert sorted(raised.value.params) == sorted(GAMES[name].ERRORS[raised.value.code])
        assert len(raised.value.params["text"]) <= 40
