"""The SVG sheet of pieces that a page includes once, and that its boards refer to."""

from functools import cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games import catalog, wording
from games.boards.paint import counter


def sheet(game: str) -> SafeString:
    return _sheet(game, get_language())


@cache
def _sheet(game: str, language: str) -> SafeString:
    catalog_game = catalog.GAMES[game]
    colours = catalog_game.rules().seats(4)
    groups = [f'<g id="{game}-{colour}">{counter(colour, 22, 25, 25)}</g>' for colour in colours]
    for piece in catalog_game.board.pieces():
        data = {**piece.data, "name": wording.piece_name(game, piece)} if piece.kind else piece.data
        attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in data.items())
        groups.append(f'<g id="{piece.id}"{attributes}>{piece.body}</g>')
    return mark_safe(f'<svg class="pieces" aria-hidden="true"><defs>{"".join(groups)}</defs></svg>')


@cache
def chip(game: str, colour: str) -> SafeString:
    """A colour's icon. It refers to the page's sheet, so it takes fewer bytes than `paint.chip`."""
    return mark_safe(
        f'<svg class="chip" viewBox="0 0 50 50" aria-hidden="true"><use href="#{game}-{colour}"/></svg>'
    )
