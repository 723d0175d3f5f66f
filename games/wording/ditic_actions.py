"""A DiTiC action in words: which piece, where it goes, and what that does."""

from django.utils.translation import gettext as _

from games.rules.ditic import DiticState
from games.rules.ditic.dice import arriving, reach
from games.rules.ditic.notation import Event, parse
from games.rules.ditic.tiles import new_dice
from games.rules.interface import State

from .colours import all_of, colour_word
from .ditic_spots import die_name, direction, place_name, tile_name


def describe(view: State, action: str) -> str:
    assert isinstance(view, DiticState)
    event = parse(action)
    match event.verb:
        case "step" | "free":
            return _with_die_met(view, event, _die_move(view, event))
        case "lay" | "turn":
            return _with_new_dice(view, event, _tile_move(view, event))
        case "flip":
            return _("Flip %(tile)s") % {"tile": tile_name(view, event.at)}
        case "lift":
            return _("Lift %(tile)s") % {"tile": tile_name(view, event.at)}
        case "draw":
            return _("Draw a tile")
    return _("End the turn")


def _die_move(view: DiticState, event: Event) -> str:
    jumped, _text = reach(event.at, view.dice[event.at].value)[event.to]
    if jumped:
        text = _("Jump %(die)s %(direction)s over a die")
    elif event.verb == "free":
        text = _("Move %(die)s %(direction)s for free")
    else:
        text = _("Move %(die)s %(direction)s")
    return text % {"die": die_name(view, event.at), "direction": direction(event.at, event.to)}


def _with_die_met(view: DiticState, event: Event, move: str) -> str:
    met = view.dice.get(event.to)
    if met is None:
        return move
    if met.colour == view.seat:
        text = _("%(move)s, merging it with a %(value)s into a %(result)s")
    else:
        text = _("%(move)s, capturing a %(colour)s %(value)s")
    result = arriving(view, event.at, event.to).value
    return text % {"move": move, "colour": colour_word(met.colour), "value": met.value, "result": result}


def _tile_move(view: DiticState, event: Event) -> str:
    corners = dict(zip(("a", "b", "d", "c"), map(colour_word, event.word), strict=True))
    # Translators: a tile's top two corners from left to right, then its bottom two.
    face = _("%(a)s-%(b)s over %(c)s-%(d)s") % corners
    if view.hand is None:
        return _("Turn %(tile)s (%(face)s)") % {"tile": tile_name(view, event.at), "face": face}
    if view.hand.source == "flipped":
        return _("Lay the tile back (%(face)s)") % {"face": face}
    return _("Lay the tile %(place)s (%(face)s)") % {"place": place_name(view, event.at), "face": face}


def _with_new_dice(view: DiticState, event: Event, move: str) -> str:
    dice = [
        _("a %(colour)s %(value)s") % {"colour": colour_word(colour), "value": value}
        for colour, value in new_dice(view, event.at, event.word).values()
    ]
    return _("%(move)s, making %(dice)s") % {"move": move, "dice": all_of(dice)} if dice else move
