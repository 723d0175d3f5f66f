"""Tying words to the board: places that places.js marks, and labels for a browser without JavaScript."""

from collections.abc import Iterable
from itertools import product
from string import ascii_uppercase

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games import catalog, wording
from games.boards.interface import spots_of
from games.boards.paint import icon
from games.rules.interface import State

_LETTERS = ["".join(letters) for length in (1, 2) for letters in product(ascii_uppercase, repeat=length)]


def attribute(game: catalog.Game, spots: Iterable[str]) -> SafeString:
    """With it, an element marks these spots when it is pointed at."""
    centres = " ".join(f"{at[0]},{at[1]}" for at in map(game.aids.centre, spots) if at)
    return mark_safe(f' data-place="{centres}"' if centres else "")


def marks_svg(game: catalog.Game, spots: Iterable[str]) -> str:
    """Rings round the spots that a reason is about."""
    rings = "".join(
        f'<circle cx="{at[0]}" cy="{at[1]}" r="41"/>' for at in map(game.aids.centre, spots) if at
    )
    return f'<g class="concerned" aria-hidden="true">{rings}</g>' if rings else ""


def action_html(game: catalog.Game, view: State, action: str) -> SafeString:
    """An action in words, with the piece that it puts down."""
    verb, *words = action.split()
    pairs = zip(game.board.VERBS.get(verb, ()), words, strict=False)
    pieces = mark_safe("".join(icon(prefix[1:] + word) for prefix, word in pairs if prefix.startswith("#")))
    place = attribute(game, spots_of(game.board, action))
    return format_html("<span{}>{} {}</span>", place, wording.describe(game.slug, view, action), pieces)


def labels(game: catalog.Game, view: State) -> dict[str, str]:
    """A letter for each spot of a legal action, in reading order. None if the board shows its own names."""
    if game.aids.shows_names:
        return {}
    spots = {spot for action in view.legal() for spot in spots_of(game.board, action)}
    in_order = sorted(spots, key=lambda spot: (game.aids.centre(spot) or ())[::-1])
    return dict(zip(in_order, _LETTERS, strict=False))


def labelled_action(game: catalog.Game, action: str, letters: dict[str, str]) -> str:
    own = {word: letters.get(spot, word) for spot, word in spots_of(game.board, action).items()}
    return wording.action(game.slug, action, own)


def labels_svg(game: catalog.Game, letters: dict[str, str]) -> SafeString:
    rows = ((*at, letter) for spot, letter in letters.items() if (at := game.aids.centre(spot)))
    return format_html_join("", '<text x="{}" y="{}">{}</text>', rows)
