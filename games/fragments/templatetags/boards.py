import logging
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games import catalog, wording
from games.boards import paint
from games.boards.interface import Picture
from games.fragments import clocks, parts, pieces, places
from games.fragments.position import Position
from games.models import Match
from games.rules.interface import RulesError, State

logger = logging.getLogger(__name__)
register = template.Library()

register.filter("colour_name", wording.colour_name)
register.filter("duration", clocks.duration)
register.simple_tag(parts.render_part, name="board_part")
register.simple_tag(pieces.sheet, name="pieces")
register.simple_tag(pieces.chip, name="sheet_chip")


@register.filter
def colour_chip(colour: str) -> str:
    """Decorative: put a name beside it."""
    return mark_safe(paint.chip(colour))


@register.filter
def ordinal_place(place: int) -> str:
    return (_("1st"), _("2nd"), _("3rd"), _("4th"))[place - 1]


@register.filter
def piece(name: str, half: int = 50) -> str:
    """One drawing from the page's sheet of pieces."""
    return mark_safe(paint.icon(name, half))


@register.simple_tag
def mini_board(match: Match, colour: str | None = None) -> str:
    """A decorative square picture that fills its container's width. It needs no style sheet."""
    try:
        state = match.state if match.seq else match.rules.start(match.players)
    except RulesError:
        logger.warning("Match %s has a damaged log, or rules from a newer release.", match.pk)
        return ""
    return thumbnail(match.catalog_game, state.view(colour or None))


@register.simple_tag
def game_picture(game: catalog.Game) -> str:
    """Like `mini_board`, for a game's card: a typical position."""
    return thumbnail(game, game.board.sample())


@register.simple_tag
def thumbnail(game: catalog.Game, view: State) -> str:
    """Like `mini_board`, for any view."""
    view_box, body = game.board.thumbnail(view)
    return mark_safe(f'<svg class="mini-board" viewBox="{view_box}" aria-hidden="true">{body}</svg>')


@register.inclusion_tag("fragments/controls.html")
def board_controls(position: Position, address: str, refusal: str = "") -> dict[str, Any]:
    """What a page needs to play its board. It uses `address` followed by act/, why/ and preview/."""
    game = position.game
    buttons, steps = wording.buttons(game.slug), wording.next_steps(game.slug)
    verbs = {
        verb: {"words": words, "label": buttons[verb], "next": steps.get(verb, "")}
        for verb, words in game.board.VERBS.items()
    }
    return {"game": game, "address": address, "refusal": refusal, "verbs": verbs}


@register.inclusion_tag("fragments/move_form.html")
def move_form(position: Position, address: str) -> dict[str, Any]:
    """The legal actions as a plain form, for a browser without JavaScript."""
    game, context = position.game, {"address": address, "seq": str(position.seq)}
    if not position.is_viewers_turn:
        return context | {"waiting": not position.stopped and position.view.to_act is not None}
    letters = places.labels(game, position.view)
    actions = [(action, places.labelled_action(game, action, letters)) for action in position.offered]
    return context | {"actions": actions, "labels": places.labels_svg(game, letters)}


@register.inclusion_tag("rules/diagram.html")
def diagram(pictures: Sequence[Picture], caption: str = "") -> dict[str, Any]:
    return {"pictures": pictures, "caption": caption}


@register.simple_tag
def countdown(deadline: datetime) -> str:
    """The time until `deadline`. It ticks on a page that has `countdown_script`."""
    return clocks.countdown(deadline)


@register.simple_tag
def countdown_script() -> str:
    return format_html(
        '<script src="{}" data-days="{days}" data-hours="{hours}" defer></script>',
        static("fragments/countdown.js"),
        **clocks.formats(),
    )
