"""Every sentence that a hint or a review can give, checked by playing the position on in the rules engine."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from games import wording
from games.bots import choose, reasons
from games.bots.explaining import best_statement, spots_for
from games.catalog import GAMES
from games.fragments.reasons import why
from games.puzzles import collection, positions
from games.rules.ditic.dice import protectors
from games.rules.ditic.grid import sides
from games.rules.ditic.material import CAPTURES_UP_TO, FACES, TILES
from games.rules.ditic.notation import parse, read_xy
from games.rules.ditic.position import Hand
from games.rules.ditic.tiles import new_crossings
from games.rules.interface import HouseRules
from games.rules.otrixx.board import CELLS, GRID_OF
from tests.rules.ditic_boards import crossings
from tests.rules.helpers import random_match
from tests.support.house_rules import all_rules
from tests.support.positions import decisions

pytestmark = pytest.mark.standalone


@cache
def otrixx_wins(state, colour):
    """Each (grid, verb, whether it wins the match) that one action of `colour` could take."""
    found = set()
    for face in {colour, "move", "flip"}.intersection(sum(state.dice_in_play, ())):
        turn = state._replace(seat=colour, roll=(face,), dice=(0,), barred=None, turns=1, ending=None)
        for action in turn.legal():
            after = turn.apply(action)
            if after.won != turn.won and after.tiles[after.won[-1]] == colour:
                found.add((after.won[-1], face, bool(after.ending and after.ending.winners == (colour,))))
    return found


def otrixx_holds(view, action, code, params):
    after, colour, grid = view.apply(action), params.get("seat", view.seat), params.get("grid")
    if code.startswith("wins_by"):
        return after.ending == (code.removeprefix("wins_by_"), (colour,)) and after.won[-1] == grid
    if code in ("takes_grid", "gives_grid"):
        return not view.tiles[grid] and after.tiles[grid] == colour
    was, now = (
        {way[:2] for way in otrixx_wins(each, colour) if grid in (way[0], None)} for each in (view, after)
    )
    if code == "harmless":
        return action.split()[2][0] == colour and now <= was and after.won == view.won
    wins_match = any(
        way[0] == grid and way[2] for way in otrixx_wins(view, colour) | otrixx_wins(after, colour)
    )
    kind, _, stake = code.partition("_")
    changes = {
        "stops": was and not now,
        "hinders": len(now) < len(was),
        "prepares": now - was,
        "offers": now - was,
        "spoils": was - now and after.tiles[grid] != colour,
    }
    return bool(changes[kind]) and (wins_match or stake != "win")


def ditic_facts(state, actions):
    return [fact for action in actions for fact in state.facts(action, state.apply(action))]


def ditic_steps(state, colour, code):
    turn = state._replace(seat=colour, phase="main", hand=None, roll="", moved=None, ending=None)
    onto_dice = [each for each in turn.legal() if each.startswith("step") and parse(each).to in turn.dice]
    return [params for kind, params in ditic_facts(turn, onto_dice) if kind == code]


def open_to_capture(state, colour):
    captures = [each for seat in state.remaining for each in ditic_steps(state, seat, "captured")]
    return {(each["point"], each["other"]) for each in captures if each["other_colour"] == colour}


LAID = {}
"""Many sentences ask about the same position. Its text is the key, as a position has no hash."""


def dice_from_laying(holding):
    if (key := repr(holding)) not in LAID:
        lays = [each for each in holding.legal() if new_crossings(holding.track, parse(each).at)]
        made = [params for code, params in ditic_facts(holding, lays) if code == "die_created"]
        LAID[key] = {(each["colour"], each["value"]) for each in made}
    return LAID[key]


def dice_from_a_tile(state, faces=FACES):
    if len(faces) > 2:
        return set().union(*(dice_from_a_tile(state, faces[start : start + 2]) for start in (0, 2, 4)))
    return dice_from_laying(state._replace(phase="lay", hand=Hand("drawn", faces), roll="", ending=None))


def walk(state, colour, value):
    """The fewest steps between two such dice, by a search that shares no code with the statements."""
    own = [point for point, die in state.dice.items() if die == (colour, value)]
    lengths = [999]
    for start in own:
        queue, seen = [(start, 0)], {start}
        for point, length in queue:
            for side in set(sides(point)) - seen:
                seen.add(side)
                die = state.dice.get(side)
                if side in own:
                    lengths.append(length + 1)
                elif side in state.crossings and (
                    not die
                    or (
                        die.colour != colour
                        and die.value <= CAPTURES_UP_TO[value]
                        and not protectors(state.dice, side)
                    )
                ):
                    queue.append((side, length + 1))
    return min(lengths)


def ditic_holds(view, action, code, params):
    seat, value, after = view.seat, params.get("value"), view.apply(action)
    colour = params.get("seat") or params.get("colour") or seat
    gained = Counter(after.dice.values()) - Counter(view.dice.values())
    lost = Counter(view.dice.values()) - Counter(after.dice.values())
    checks = {
        "five": lambda: after.ending == ("five", (seat,)),
        "six": lambda: after.ending == ("six", (seat,)),
        "merges": lambda: gained == {(seat, value): 1} and lost.total() == 2,
        "captures": lambda: lost == {(colour, value): 1} and colour != seat,
        "new_die": lambda: (seat, value) in gained and not lost,
        "gives_die": lambda: (colour, value) in gained and colour != seat,
        "side_by_side": lambda: walk(after, seat, value) == 1,
        "closer": lambda: walk(after, seat, value) < walk(view, seat, value),
        "keeps_apart": lambda: walk(after, colour, value) > walk(view, colour, value),
        "ready_to_merge": lambda: any(
            {each["value"], each["other"]} == {value, params["other"]}
            for each in ditic_steps(after, seat, "merged")
        ),
        "threatens": lambda: any(
            (each["other_colour"], each["other"]) == (colour, value)
            for each in ditic_steps(after, seat, "captured")
        ),
        "exposes": lambda: value in dict(open_to_capture(after, seat)).values(),
        "escapes": lambda: any(
            each == value and (point, each) not in open_to_capture(after, seat)
            for point, each in open_to_capture(view, seat)
        ),
        "draw_for_die": lambda: all(
            (seat, value) in dice_from_a_tile(view, tuple(tile.split("/"))) for tile in TILES[::4]
        ),
        "lift_for_die": lambda: (seat, value) in dice_from_laying(after),
        "offers_die": lambda: (colour, value) in dice_from_a_tile(after),
        "denies_die": lambda: (colour, value) in dice_from_a_tile(view) - dice_from_a_tile(after),
    }
    return checks[code]()


def holds(slug, view, action, code, params):
    if code in ("wins", "loses"):
        ending = view.apply(action).ending
        return bool(ending) and (
            ending.winners == (view.seat,) if code == "wins" else view.seat not in ending.winners
        )
    return {"otrixx": otrixx_holds, "ditic": ditic_holds}[slug](view, action, code, params)


def cases(slug, count):
    """Views from playthroughs, puzzles and matches with house rules, each with a good action and another."""
    rng = Random(4)
    states = [state for players in (2, 3, 4) for state in rng.sample(decisions(slug, players), count // 4)]
    states += [positions.position(slug, number) for number in rng.sample(range(1, 200), count // 4)]
    for rules in all_rules(slug, 2)[1:]:
        steps = list(random_match(rules, 2, 0, leaving=0))
        states += [state for state, _, _ in steps[-6:] if state.to_act in state.seats]
    states += [crossings("R4 R4", house=HouseRules(5))] * (slug == "ditic")
    for state in states:
        view = state.view(state.to_act)
        yield view, choose(GAMES[slug], "7", view, rng), rng.choice(view.legal())


@pytest.mark.parametrize(
    ("slug", "unseen"),
    [
        ("otrixx", {"loses", "wins_by_three", "wins_by_majority"}),
        ("ditic", {"loses", "step_then_six", "capture_then_six", "five_then_six"}),
    ],
)
def test_every_sentence_is_true_and_marks_spots_of_the_board(slug, unseen, count=200):
    game, seen = GAMES[slug], set()
    for view, better, played in cases(slug, count):
        for statement in game.statements.gains(view, [better]):
            assert holds(slug, view, better, *statement.reason), (view, better, statement)
            assert statement.spots or statement.reason[0] == "wins"
            assert all(map(game.aids.centre, statement.spots))
            seen.add(statement.reason[0])
        avoided, own = [], game.statements.harms(view, better)
        for statement in game.statements.harms(view, played) or []:
            assert holds(slug, view, played, *statement.reason), (view, played, statement)
            if own is not None and statement.reason not in [each.reason for each in own]:
                avoided.append(statement)
            seen.add(statement.reason[0])
        for statement in avoided:
            assert not holds(slug, view, better, *statement.reason), (view, better, played, statement)
        assert "%" not in why(game, view, better, played).sentence
    assert set(wording._wording(slug).reasons) - seen <= unseen


@pytest.mark.parametrize("slug", GAMES)
def test_every_puzzles_reason_has_spots_to_mark(slug):
    for number in range(1, collection.count(slug) + 1, 5):
        puzzle, state = collection.get(slug, number), positions.position(slug, number)
        spots = spots_for(GAMES[slug].statements, state.view(state.to_act), puzzle.lines[0], puzzle.reason)
        assert spots
        if slug == "otrixx":
            assert {GRID_OF[CELLS[spot]] for spot in spots} == {puzzle.reason[1]["grid"]}
        else:
            assert {read_xy(spot[2:]) for spot in spots} <= reasons.played(state, puzzle.lines[0]).crossings


def test_a_review_tells_only_what_sets_the_better_move_apart():
    view = crossings("R2 .. R2\n.. .. ..").view("R")
    statements, legal = GAMES["ditic"].statements, view.legal()
    first, second = [each for each in legal if best_statement(statements, view, each)][:2]
    assert best_statement(statements, view, first).reason == ("ready_to_merge", {"value": 2, "other": 2})
    assert best_statement(statements, view, first, instead_of=second) is None


def test_without_a_reason_only_a_small_gain_is_called_small():
    view = decisions("otrixx", 2)[0]
    first, second = view.legal()[:2]
    assert "gain" not in why(GAMES["otrixx"], view, first).sentence  # A hint has measured none.
    assert "small gain" in why(GAMES["otrixx"], view, first, second, 0.02).sentence
    assert "small" not in why(GAMES["otrixx"], view, first, second, 0.2).sentence


def test_a_move_whose_outcome_is_unknown_is_not_said_to_avoid_anything():
    game = GAMES["ditic"]
    views = [
        state.view(state.to_act) for state in decisions("ditic", 2) if state.roll == "flip" and not state.hand
    ]
    harmful = [view for view in views if len(view.legal()) > 1 and game.statements.harms(view, "pass")]
    assert harmful
    assert not any(best_statement(game.statements, view, view.legal()[0], "pass") for view in harmful)
