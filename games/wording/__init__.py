"""The rules' codes as sentences in the current language. Each game has a module here, named by its slug.

Everything returned is plain text, to be escaped like any other.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module

from django.utils.translation import gettext, ngettext

from games.boards.interface import Piece
from games.rules.interface import Params, RulesError, State

from .colours import all_of, colour_name, colour_word
from .common import LEAVING
from .interface import Wording

Names = Mapping[str, str]
"""Players' names by their colours. A seat without one is called by its colour."""


@cache
def _wording(game: str) -> Wording:
    return import_module(f"{__name__}.{game}").WORDING


def _player_name(colour: str, names: Names | None) -> str:
    return (names and names.get(colour)) or colour_name(colour)


def _fill(game: str, text: str, params: Params, names: Names | None = None) -> str:
    words = {**params, **_wording(game).param_words(params)}
    if seat := params.get("seat"):
        words["seat"] = _player_name(seat, names)
    if "%(owner)s" in text:
        words["owner"] = _player_name(params["colour"], names)
    return gettext(text) % words


def explain(game: str, error: RulesError) -> str:
    """Why the rules refused an event."""
    if error.params.get("text") == "":
        return gettext("No move was chosen.")
    return _fill(game, _wording(game).errors[error.code], error.params)


def sentence(
    game: str, code: str, params: Params, names: Names | None = None, left: Mapping[str, str] = {}
) -> str:
    """One fact of the log, without its coordinates (see `where`). `left` gives each leaver's reason."""
    if code == "left" and (why := LEAVING.get(left.get(params["seat"], ""))):
        return _fill(game, why, params, names)
    return _fill(game, _wording(game).facts[f"{code}_free" if params.get("free") else code], params, names)


def where(params: Params) -> str:
    """Where a fact happened, as the board names it: "e5", "1,1 → 2,1", or nothing."""
    at = params.get("cell") or params.get("place") or params.get("point") or ""
    return f"{params['origin']} → {at}" if "origin" in params else at


def winners(colours: Sequence[str], names: Names | None = None) -> str:
    who = all_of([_player_name(colour, names) for colour in colours])
    return ngettext("%(who)s wins!", "%(who)s share the win!", len(colours)) % {"who": who}


def ending(game: str, reason: str, goal: int | None = None) -> str:
    return _fill(game, _wording(game).endings[reason], {"goal": goal})


def match_goal(game: str, goal: int | None) -> str:
    """A match's length, as a label: "First to 2 grids"."""
    return gettext(_wording(game).match_goals[goal]) if goal else gettext("The whole game")


def face_name(game: str, face: str) -> str:
    """A face of a player's own dice, as a label."""
    return str(_wording(game).face_names.get(face, face))


def action(game: str, text: str, labels: Mapping[str, str] = {}) -> str:
    """A legal action, as a choice to offer: "Flip the token on e5". `labels` replace its arguments."""
    verb, first, second = [*text.split(), "", ""][:3]
    words = {"first": labels.get(first, first), "second": labels.get(second, second)}
    return gettext(_wording(game).actions[verb]) % {**words, **_wording(game).action_words(verb, second)}


def describe(game: str, view: State, text: str) -> str:
    """A legal action, in words that fit no other action of `view`."""
    own = _wording(game).describe
    return own(view, text) if own else action(game, text)


def reason(game: str, code: str, params: Params) -> str:
    """Why an action is good: "This stops Green from taking the centre grid." Seats go by their colours."""
    return _fill(game, _wording(game).reasons[code], params)


def goal(game: str, code: str, params: Params) -> str:
    """A reason as a puzzle's task."""
    return _fill(game, _wording(game).goals[code], params)


def prompt(game: str, view: State) -> str:
    """What the player to act has to do now."""
    return _wording(game).prompt(view)


def piece_name(game: str, piece: Piece) -> str:
    return _fill(game, _wording(game).pieces[piece.kind], piece.params)


def buttons(game: str) -> dict[str, str]:
    """For each verb, the label of the button that plays it."""
    return {verb: gettext(text) for verb, text in _wording(game).buttons.items()}


def next_steps(game: str) -> dict[str, str]:
    """For each verb with two arguments, what to do once the first is chosen."""
    return {verb: gettext(text) for verb, text in _wording(game).next_steps.items()}
