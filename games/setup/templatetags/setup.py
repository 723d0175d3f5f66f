"""Tags that show a match's house rules, and its duration."""

from functools import cache

from django import template
from django.utils.safestring import mark_safe

from games import catalog, wording
from games.setup import lengths, own_dice

register = template.Library()

register.simple_tag(wording.match_goal, name="match_goal")
register.simple_tag(wording.face_name, name="face_name")
register.simple_tag(lengths.all_texts, name="all_lengths")
register.simple_tag(own_dice.warning, name="dice_warning")


@register.simple_tag
def match_length(game: catalog.Game, players: int, clock: str) -> str:
    return lengths.describe(game, players, clock) if game.turns else ""


@register.simple_tag
def face_picture(game: catalog.Game, face: str) -> str:
    """Decorative. It needs no sheet of pieces."""
    (name,) = game.aids.dice({"faces": [face]})
    body = _drawings(game.slug).get(name, "")
    return mark_safe(f'<svg class="face" viewBox="-50 -50 100 100" aria-hidden="true">{body}</svg>')


@cache
def _drawings(game: str) -> dict[str, str]:
    return {piece.id: piece.body for piece in catalog.GAMES[game].board.pieces()}
