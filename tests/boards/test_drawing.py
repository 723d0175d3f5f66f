import re
from itertools import combinations_with_replacement, pairwise
from xml.etree import ElementTree

import pytest

from games import catalog, wording
from games.boards import ditic, otrixx, paint
from games.boards.ditic import art
from games.boards.ditic import drawing as ditic_drawing
from games.boards.interface import offers
from games.rules.ditic.dice import can_make
from games.rules.ditic.material import Die
from games.rules.ditic.notation import read_xy
from games.rules.ditic.tiles import new_crossings, new_dice
from games.rules.interface import CHANCE
from tests.support.boards import positions

MATCHES = pytest.mark.parametrize("name", ["otrixx-2p-line-1", "otrixx-4p-line-1", "ditic-3p-six-1"])


def choices(name):
    """The acting seat's view of each position where a player is to act."""
    return [state.view(state.to_act) for state, _, _ in positions(name) if state.to_act != CHANCE]


def spots(picture):
    return dict(map(reversed, re.findall(r'href="#([^"]+)"[^>]*data-at="([^"]+)"', picture.body)))


def board_of(name):
    return catalog.GAMES[name.split("-")[0]].board


@MATCHES
def test_the_offers_are_exactly_the_legal_actions(name):
    for view in choices(name):
        spelt = [
            f"{verb} {first} {second}".strip()
            for verb, firsts, seconds in offers(view.legal())
            for first in firsts.split(" ")
            for second in seconds.split(" ")
        ]
        assert sorted(spelt) == sorted(view.legal())


@MATCHES
def test_every_legal_action_can_be_tapped(name):
    board = board_of(name)
    pieces = {f"#{piece.id}" for piece in board.pieces() if piece.kind}
    for view in choices(name):
        drawn = spots(board.picture(view))
        assert {f"#{piece}" for piece in drawn.values()} <= pieces
        for verb, *words in map(str.split, view.legal()):
            needed = {prefix + word for prefix, word in zip(board.VERBS[verb], words, strict=True)}
            assert needed <= drawn.keys() | pieces


@MATCHES
def test_every_tap_that_starts_no_action_has_an_error(name):
    board = board_of(name)
    for view in choices(name)[::5]:
        starts = {board.VERBS[verb][0] + words[0] for verb, *words in map(str.split, view.legal()) if words}
        for spot in spots(board.picture(view)).keys() - starts:
            error = board.why_not_tappable(view, spot, "")
            assert error, (view, spot)
            assert wording.explain(name.split("-")[0], error)


@MATCHES
def test_pictures_are_well_formed_and_refer_only_to_known_pieces(name):
    board = board_of(name)
    pieces = {piece.id: piece.body for piece in board.pieces()}
    drawings = list(pieces.values())
    for before, event, after in list(positions(name))[::3]:
        drawings += [board.picture(after, before.facts(event, after)).body, board.thumbnail(after).body]
        if before.to_act != CHANCE:
            drawings.append(board.highlight(before, event))
    for drawing in drawings:
        ElementTree.fromstring(f"<svg>{drawing}</svg>")
        assert set(re.findall(r'href="#([^"]+)"', drawing)) <= pieces.keys()


def test_every_colour_has_its_own_shape_for_colour_blind_players():
    assert len({paint.shape(colour, 10) for colour in paint.PAINTS}) == len(paint.PAINTS)
    pieces = [piece for game in catalog.GAMES.values() for piece in game.board.pieces()]
    named = [piece for piece in pieces if piece.kind or re.fullmatch(r"o-die-.*", piece.id)]
    colourless = {re.sub(r'(fill|stroke)="#\w+"', "", piece.body) for piece in named}
    assert len(colourless) == len(named)


def track_with(dice):
    state = next(view for view in choices("ditic-2p-six-1") if len(view.track) > 28 and view.phase == "start")
    return state._replace(seat="R", dice={at: Die(text[0], int(text[1])) for at, text in dice.items()})


def test_a_protected_die_shows_a_shield_and_the_error_names_its_protector():
    view = track_with({(0, 0): "R3", (1, 0): "B2", (2, 0): "B4"})
    assert re.findall(r'#d-shield[^>]*data-of="([^"]+)"', ditic.picture(view).body) == ["p:1,0"]
    error = ditic.why_not_tappable(view, "p:1,0", "p:0,0")
    assert wording.explain("ditic", error) == "That 2 is protected by the 4 beside it."


def test_effects_list_merges_and_captures_but_not_plain_steps():
    view = track_with({(0, 0): "R3", (1, 0): "B2", (0, 1): "R1"})
    assert ditic.effects(view, view.legal()) == {
        "0,0 1,0": ("capture", "d-R3"),
        "0,0 0,1": ("merge", "d-R4"),
        "0,1 0,0": ("merge", "d-R4"),
    }


def test_a_preview_shows_the_dice_that_then_appear():
    previewed = 0
    for before, event, after in positions("ditic-2p-six-1"):
        if event.startswith(("lay", "turn")):
            _, drawing = ditic.preview(before.view(before.seat), event)
            new = [
                f"d-{colour}{value}" for at, (colour, value) in after.dice.items() if at not in before.dice
            ]
            assert re.findall(r'href="#([^"]+)"', drawing) == new
            previewed += len(new)
    assert previewed > 20


def test_free_tiles_are_marked_only_while_the_action_die_can_use_them():
    marked = {
        (view.roll, view.phase) for view in choices("ditic-4p-six-1") if "#t-free" in ditic.picture(view).body
    }
    assert {roll for roll, _ in marked} == {"turn", "flip", "single", "double"}
    assert {phase for _, phase in marked} <= {"offer", "second_tile"}


def test_with_two_dice_the_used_one_and_the_barred_token_are_shown():
    view = next(view for view in choices("otrixx-4p-line-1") if view.barred and len(view.dice) == 1)
    assert sorted(usable for _, usable in otrixx.panel(view)["dice"]) == [False, True]
    [barred] = re.findall(r'#o-barred[^>]*data-of="(\w+)"', otrixx.picture(view).body)
    assert barred in view.tokens()
    assert not any(barred in action.split()[1:2] for action in view.legal())


@pytest.mark.parametrize("goal", [5, 6])
def test_the_bar_is_full_exactly_when_the_dice_can_merge_into_the_goal(goal):
    for count in range(11):
        for values in combinations_with_replacement(range(goal - 1, 0, -1), count):
            assert (ditic_drawing.percent_of(goal, values) == 100) == can_make(goal, values), values
    assert [ditic_drawing.percent_of(6, values) for values in ((), (4,), (3, 1), (5,))] == [0, 25, 25, 50]


def test_a_laid_tile_gives_dice_only_where_a_ring_showed():
    ringed = 0
    for before, event, after in positions("ditic-3p-six-1"):
        if event.startswith("lay"):
            new = after.dice.keys() - before.dice.keys()
            assert new <= set(ditic_drawing.nearly_crossings(before))
            assert before.crossings.isdisjoint(ditic_drawing.nearly_crossings(before))
            ringed += len(new)
    assert ringed > 20


def test_the_corners_differ_in_grey():
    def luminance(fill):
        digits = fill[1:] if len(fill) == 7 else "".join(digit * 2 for digit in fill[1:])
        red, green, blue = ((byte / 255) ** 2.2 for byte in bytes.fromhex(digits))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    greys = sorted(map(luminance, art.CORNER_FILLS.values()))
    assert min(lighter / darker for darker, lighter in pairwise(greys)) > 2


def test_a_die_that_nobody_owns_is_marked_and_explained():
    view = track_with({(0, 0): "R3", (1, 0): "B2", (2, 0): "K2"})
    assert re.findall(r'#d-nobody[^>]*data-of="([^"]+)"', ditic.picture(view).body) == ["p:2,0"]
    assert wording.explain("ditic", ditic.why_not_tappable(view, "p:2,0", "")).startswith(
        "Nobody plays black."
    )
    assert wording.explain("ditic", ditic.why_not_tappable(view, "p:1,0", "")).endswith("is not yours.")


def test_a_tile_is_first_shown_the_way_round_that_gives_its_player_the_best_die():
    def best_own(view, place, face):
        dice = new_dice(view, place, face).values()
        return max([die.value for die in dice if die.colour == view.seat], default=0)

    compared = 0
    for view in [view for view in choices("ditic-2p-six-1") if view.hand and view.reserve(view.seat)]:
        [(_, firsts, seconds)] = offers(view.legal())
        for first in firsts.split():
            place, faces = read_xy(first), seconds.split()
            best = max(best_own(view, place, face) for face in faces)
            if best >= 3 and len(new_crossings(view.track, place)) == 1:
                assert best_own(view, place, ditic.AIDS.suggest(view, first, faces)) == best
                compared += 1
    assert compared > 10


def test_the_protection_diagram_shows_a_die_that_needs_protecting():
    [picture] = ditic.lessons()["protection"]
    small, big = sorted(map(int, re.findall(r'#d-[RBKW](\d)"', picture.body)))
    assert small <= 2 and big >= 4
