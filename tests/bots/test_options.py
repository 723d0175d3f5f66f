"""The bots make all of a position's actions at once, in arrays. These must agree with the rules."""

from random import Random

import numpy as np
import pytest

from games.bots import brain_of, search
from games.bots.ditic import paths
from games.bots.ditic.points import PROSPECTS_OF, codes
from games.bots.ditic.spacing import FAR, Spacing
from games.bots.ditic.tracks import STAGES, Tracks
from games.bots.network import trained
from games.bots.otrixx.boards import Boards
from games.bots.otrixx.lines import odds
from games.bots.otrixx.threats import BY_FLIPPING, BY_MOVING, BY_PLACING, threats
from games.catalog import GAMES
from games.rules.ditic.material import Die
from games.rules.ditic.tiles import new_crossings
from games.rules.house import read_faces
from games.rules.otrixx.board import GRID_OF
from games.rules.otrixx.dice import STANDARD
from games.rules.otrixx.notation import parse
from tests.support.positions import decisions, playthroughs

PLAYERS = [2, 3, 4]


def sample(slug, players, count):
    """Some views from all through the playthroughs, and every one just before an ending."""
    states = Random(players).sample(decisions(slug, players), count)
    states += [states[-2] for states, _ in playthroughs(slug, players)]
    return [state.view(state.to_act) for state in states]


@pytest.mark.parametrize("players", PLAYERS)
def test_otrixx_boards_are_those_that_the_rules_give(players):
    for view in sample("otrixx", players, 15):
        actions = view.legal()
        quick, slow = Boards(view, actions), Boards(view, actions, [view.apply(each) for each in actions])
        for name in ("up", "down", "pot", "mover", "powers", "tiling"):
            assert np.array_equal(getattr(quick, name), getattr(slow, name)), name
        assert quick.endings == slow.endings


def test_otrixx_threats_are_the_grids_that_a_joker_could_win():
    ways = {"place": BY_PLACING, "move": BY_MOVING, "flip": BY_FLIPPING}
    seen = set()
    for view in sample("otrixx", 3, 120):
        action = view.legal()[0]
        after = view.apply(action)
        if after.ending:
            continue
        joker, expected = after.apply("roll joker"), np.zeros((len(after.remaining), 9), int)
        for reply in joker.legal():
            grid = GRID_OF[parse(reply).cell]
            if reply != "pass" and (winner := joker.apply(reply).tiles[grid]) in after.remaining:
                expected[after.remaining.index(winner), grid] |= ways[reply.split()[0]]
        assert np.array_equal(threats(Boards(view, [action])).ways[0], expected)
        seen.update(expected.ravel().tolist())
    assert seen >= {BY_PLACING, BY_MOVING, BY_FLIPPING}


def test_the_odds_of_a_threat_follow_the_dice():
    assert odds(STANDARD[2], "W")[[BY_PLACING, BY_MOVING, BY_FLIPPING]] == pytest.approx(
        [2 / 6, 3 / 6, 2 / 6]
    )
    # Either die may show the colour or a joker, but the colour twice is a pass.
    assert odds(STANDARD[4], "W")[BY_PLACING] == pytest.approx(19 / 36)
    own = read_faces("W W W P flip joker")
    assert odds(own, "W")[[BY_PLACING, BY_MOVING]] == pytest.approx([4 / 6, 0])
    assert odds(own, "P")[BY_PLACING] == pytest.approx(2 / 6)


@pytest.mark.parametrize("players", PLAYERS)
def test_ditic_tracks_are_those_that_the_rules_give(players):
    brain, rng = brain_of(GAMES["ditic"]), Random(0)
    for view in sample("ditic", players, 80):
        tracks = Tracks(view, view.legal())
        spacing = Spacing(tracks)
        layouts, _, toggled = paths.layouts(tracks)
        rows = range(len(tracks.actions))
        for row in {*rng.sample(rows, min(len(rows), 12)), *np.unique(tracks.change, return_index=True)[1]}:
            action = tracks.actions[row]
            _, after = brain.after(view, action)[0]
            assert tracks.endings.get(row) == (after.ending and after.ending.winners)
            if after.ending:
                continue
            slots = np.array([spacing.x, spacing.y, spacing.value])[:, :, tracks.change[row]].T.tolist()
            assert {(x, y): value for x, y, value in slots if value} == {
                point: die.value for point, die in after.dice.items()
            }
            assert tracks.seats[tracks.mover[row]] == after.seat
            stage = STAGES[tracks.stage[row]]
            assert stage.removesuffix("_again") == after.phase or stage.startswith(after.hand.source)
            assert np.array_equal(
                tracks.prospects[row], PROSPECTS_OF[list(codes(after).values())].sum(axis=0)
            )
            if stage != "flipped":
                assert view.crossings.symmetric_difference(toggled[layouts[row]]) == after.crossings


def on_a_track(dice, missing=()):
    """Red to move on six by four tiles, whose crossings run from 1,1 to 5,3."""
    track = {(x, y): "RBKW" for x in range(6) for y in range(4) if (x, y) not in missing}
    crossings = frozenset(point for place in track for point in new_crossings(track, place))
    start = GAMES["ditic"].rules().start(2).apply("first R")
    dice = {point: Die(text[0], int(text[1])) for point, text in dice.items()}
    return Tracks(start._replace(track=track, crossings=crossings, dice=dice).view("R"), ["draw"])


@pytest.mark.parametrize(
    ("between", "missing", "steps"),
    [
        ({}, (), 4),
        ({(3, 1): "B2"}, (), 4),
        ({(3, 1): "B4"}, (), 6),
        ({(3, 1): "R2", (3, 2): "K3"}, (), 8),
        ({}, [(2, 0)], 6),
        ({(3, 1): "B4", (3, 2): "B4", (3, 3): "W5"}, (), FAR),
    ],
)
def test_a_walk_goes_round_holes_and_dice_that_cannot_be_captured(between, missing, steps):
    tracks = on_a_track({(1, 1): "R4", (5, 1): "R4", **between}, missing)
    _, changes, toggled = paths.layouts(tracks)
    assert paths.walks(tracks, Spacing(tracks), changes, toggled)[0, 0, 0] == steps


def test_a_protected_die_has_no_attacker():
    assert Spacing(on_a_track({(1, 1): "R2", (2, 1): "B3"})).attacker[0, 0] == 1
    assert Spacing(on_a_track({(1, 1): "R2", (2, 1): "B3", (1, 2): "R4"})).attacker[0, 0] == FAR


@pytest.mark.parametrize(("slug", "players"), [("otrixx", 2), ("otrixx", 3), ("ditic", 2), ("ditic", 4)])
def test_chance_is_judged_as_if_each_outcome_had_been_played(slug, players):
    brain = brain_of(GAMES[slug])
    judge = trained(brain.weights(players)).judge
    waiting = [state for states, _ in playthroughs(slug, players) for state in states[1:] if state.chances()]
    for state in Random(2).sample(waiting, 8):
        outcomes = brain.outcomes(state.view(None), judge)
        assert sum(outcome.probability for outcome in outcomes.values()) == pytest.approx(1)
        seat = state.remaining.index(state.seat)
        for event in set(state.legal()[:6]) - {"roll none"}:
            played = search.chances(brain, judge, state.apply(event).view(state.seat))
            # The network's sums reach the hundreds, so float32 rounding alone moves a chance by 2e-4.
            assert outcomes[event].chances[seat] == pytest.approx(played[seat], abs=5e-4)
