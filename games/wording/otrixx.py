"""Otrixx's translatable texts."""

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_noop as _

from games.rules.interface import Params, State
from games.rules.otrixx import OtrixxState
from games.rules.otrixx.legal import allowed

from . import common
from .colours import COLOUR_NAMES, all_of, any_of, colour_word
from .interface import Wording

FACES = {
    "move": pgettext_lazy("a face of an Otrixx die", "“move”"),
    "flip": pgettext_lazy("a face of an Otrixx die", "“flip”"),
    "joker": pgettext_lazy("a face of an Otrixx die", "the joker"),
}

FACE_NAMES = {
    **COLOUR_NAMES,
    "move": pgettext_lazy("a face of an Otrixx die", "Move"),
    "flip": pgettext_lazy("a face of an Otrixx die", "Flip"),
    "joker": pgettext_lazy("a face of an Otrixx die", "Joker"),
}

ERRORS = {
    **common.ERRORS,
    "must_open": _("To start the match, place a %(colour)s token."),
    "same_colour_twice": _("Both dice show %(colour)s, so this turn is passed."),
    "colour_not_rolled": _("You cannot place a %(colour)s token: you have %(faces)s to play."),
    "action_not_rolled": _("That needs %(verb)s, and you have %(faces)s to play."),
    "not_in_pot": _("The pot has no %(up)s token with %(down)s beneath."),
    "cell_taken": _("There is already a token on %(cell)s. Choose an empty cell."),
    "grid_closed": _("That grid has been won. Nothing more can go there."),
    "no_token": _("There is no token on %(cell)s."),
    "not_neighbour": _("A token moves only one step, and %(cell)s is not next to %(origin)s."),
    "token_barred": _("You have just played that token. Your second die needs another one."),
    "token_stuck": _("That token cannot move: there is no empty cell next to it."),
    "tap_a_token": _("That cell is empty. Choose one of the lit tokens first."),
}

FACTS = {
    **common.FACTS,
    "rolled": _("%(seat)s rolled %(faces)s."),
    "placed": _("%(seat)s placed a %(up)s token, %(down)s beneath."),
    "moved": _("%(seat)s moved a %(up)s token."),
    "flipped": _("%(seat)s flipped a token from %(down)s to %(up)s."),
    "grid_won": _("Three in a row! %(owner)s wins a grid."),
    "passed_same_colour": _("%(seat)s had to pass: both dice showed the same colour."),
    "passed_pot_empty": _("%(seat)s had to pass: the pot had no %(colours)s token."),
    "passed_board_full": _("%(seat)s had to pass: no cell was empty."),
    "passed_nothing_to_move": _("%(seat)s had to pass: no token could be moved."),
    "passed_nothing_to_flip": _("%(seat)s had to pass: there was no token to flip."),
    "passed_nothing_possible": _("%(seat)s had to pass: nothing that the dice allowed was possible."),
}

ENDINGS = {
    **common.ENDINGS,
    "line": _("Three tiles in a line."),
    "three": _("Three tiles: with four players, that is enough."),
    "goal": _("The goal was to win %(goal)s."),
    "majority": _("So many tiles that nobody can catch up."),
    "all_won": _("All nine grids are won. The most tiles wins; in a tie, whoever had them first."),
    "full": _(
        "The board stayed full for five rounds. The most tiles wins; in a tie, whoever had them first."
    ),
    "limit": _("The match reached 1,000 turns. The most tiles wins; in a tie, whoever had them first."),
}

MATCH_GOALS = {1: _("First to 1 grid"), 2: _("First to 2 grids")}

ACTIONS = {
    "place": _("Place a %(up)s token on %(first)s, %(down)s beneath"),
    "move": _("Move the token on %(first)s to %(second)s"),
    "flip": _("Flip the token on %(first)s"),
    "pass": _("Pass"),
}

PIECES = {
    "empty": _("Empty cell"),
    "token": _("A %(up)s token, %(down)s beneath"),
    "tile": _("A grid won by %(owner)s"),
    "barred": _("Already played this turn"),
}

BUTTONS = {"place": _("Place it"), "move": _("Move it"), "flip": _("Flip it"), "pass": _("Pass")}

NEXT_STEPS = {
    "place": _("Choose the token, with the colour that you want beneath."),
    "move": _("Now choose a lit cell to move it to."),
}

GRIDS = (
    _("the top left grid"),
    _("the top middle grid"),
    _("the top right grid"),
    _("the middle left grid"),
    _("the centre grid"),
    _("the middle right grid"),
    _("the bottom left grid"),
    _("the bottom middle grid"),
    _("the bottom right grid"),
)

REASONS = {
    **common.REASONS,
    "wins_by_line": _("This wins %(grid)s, which gives you three tiles in a line."),
    "wins_by_three": _("This wins %(grid)s, and with four players three tiles are enough."),
    "wins_by_goal": _("This wins %(grid)s, and with it this short match."),
    "wins_by_majority": _("This wins %(grid)s, so nobody can catch up with your tiles."),
    "takes_grid": _("This makes three in a row, and wins you %(grid)s."),
    "stops_win": _("This stops %(seat)s from taking %(grid)s in one move and winning the match."),
    "hinders_win": _("This leaves %(seat)s fewer ways to take %(grid)s and win the match."),
    "prepares_win": _("This gives you a new way to take %(grid)s and win the match."),
    "stops_grid": _("This stops %(seat)s from taking %(grid)s in one move."),
    "prepares_grid": _("This gives you a new way to take %(grid)s."),
    "hinders_grid": _("This leaves %(seat)s fewer ways to take %(grid)s."),
    "harmless": _("Placed here, the token gives %(seat)s no new way to take a grid."),
    "gives_grid": _("The move played gives %(grid)s to %(seat)s. This one does not."),
    "offers_win": _(
        "The move played gives %(seat)s a new way to take %(grid)s and win the match. This one does not."
    ),
    "offers_grid": _("The move played gives %(seat)s a new way to take %(grid)s. This one does not."),
    "spoils_grid": _("The move played spoils one of your ways to take %(grid)s. This one does not."),
}


def face_word(face: str) -> str:
    return str(FACES[face]) if face in FACES else colour_word(face)


def param_words(params: Params) -> dict[str, str]:
    found = {key: colour_word(params[key]) for key in ("up", "down", "colour") if key in params}
    if "faces" in params:
        found["faces"] = all_of([face_word(face) for face in params["faces"]])
    if "colours" in params:
        found["colours"] = any_of([colour_word(colour) for colour in params["colours"]])
    if "grid" in params:
        found["grid"] = gettext(GRIDS[params["grid"]])
    if goal := params.get("goal"):
        found["goal"] = ngettext("%d grid", "%d grids", goal) % goal
    if "verb" in params:
        found["verb"] = face_word(params["verb"])
    return found


def action_words(verb: str, second: str) -> dict[str, str]:
    return param_words({"up": second[0], "down": second[1]}) if verb == "place" else {}


def prompt(view: State) -> str:
    assert isinstance(view, OtrixxState)
    powers = allowed(view)
    colours = [colour_word(power) for power in powers if power in view.seats]
    params = {"colour": any_of(colours), "faces": all_of([face_word(face) for face in view.roll])}
    if view.opening and view.house.goal:
        params |= param_words({"goal": view.house.goal})
        text = gettext("The first to win %(goal)s wins. You start: place a %(colour)s token on any cell.")
    elif view.opening:
        text = gettext("You start: place a %(colour)s token on any cell.")
    elif view.second:
        text = _second_action(powers, len(colours))
    elif view.two_colours:
        text = gettext("You rolled %(faces)s: place one token, of either colour.")
    elif len(view.roll) == 2:
        text = gettext("You rolled %(faces)s: play both dice, in any order, on two different tokens.")
    elif view.roll == ("joker",) and set(powers) == {*view.seats, "move", "flip"}:
        text = gettext("You rolled the joker: place, move or flip any token you like.")
    elif view.roll == ("joker",):
        params["faces"] = any_of([face_word(power) for power in powers])
        text = gettext("You rolled the joker: play it as %(faces)s.")
    elif view.roll == ("move",):
        text = gettext("You rolled “move”: slide any token to an empty cell next to it.")
    elif view.roll == ("flip",):
        text = gettext("You rolled “flip”: turn any token over.")
    elif len(view.seats) == 2:
        text = gettext("You rolled %(colour)s: place a %(colour)s token on an empty cell.")
    else:
        text = gettext("You rolled %(colour)s: place a %(colour)s token, and choose the colour beneath.")
    return text % params


def _second_action(powers: tuple[str, ...], colours: int) -> str:
    if powers == ("move",):
        return gettext("Now your other die: move another token.")
    if powers == ("flip",):
        return gettext("Now your other die: flip another token.")
    if colours == len(powers):
        return gettext("Now your other die: place a %(colour)s token.")
    if not colours:
        return gettext("Now your other die: move or flip another token.")
    if "move" in powers and "flip" in powers:
        return gettext("Now your other die: place a token, or move or flip another one.")
    if "move" in powers:
        return gettext("Now your other die: place a token, or move another one.")
    return gettext("Now your other die: place a token, or flip another one.")


WORDING = Wording(
    errors=ERRORS,
    facts=FACTS,
    endings=ENDINGS,
    actions=ACTIONS,
    pieces=PIECES,
    buttons=BUTTONS,
    next_steps=NEXT_STEPS,
    param_words=param_words,
    action_words=action_words,
    prompt=prompt,
    match_goals=MATCH_GOALS,
    face_names=FACE_NAMES,
    reasons=REASONS,
)
