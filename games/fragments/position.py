"""A board that can be played, drawn from a position and a viewer. It needs no match and no database."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from games import catalog, wording
from games.boards.interface import offers
from games.rules.interface import State

from .log import Entry
from .scene import Player, scene


@dataclass(frozen=True)
class Position:
    game: catalog.Game
    state: State
    viewer: str | None
    """The viewer's colour, or None for a spectator."""
    seq: int = 0
    """The position's number. The page sends it back with each action, so that a stale one can be refused."""
    stopped: bool = False
    """Nobody may act, whatever the rules say."""
    verbs: Collection[str] = ()
    """If any are given, only actions with these verbs are offered."""

    @cached_property
    def view(self) -> State:
        """The state without what is hidden from the viewer."""
        return self.state.view(self.viewer)

    @property
    def offered(self) -> Sequence[str]:
        legal = self.game.aids.arrange(self.view, self.view.legal())
        return [action for action in legal if action.split()[0] in self.verbs] if self.verbs else legal

    @property
    def is_viewers_turn(self) -> bool:
        return not self.stopped and self.viewer is not None and self.state.to_act == self.viewer


def render_position(
    position: Position,
    players: Sequence[Player] = (),
    recent: Sequence[Entry] = (),
    *,
    clocks: Mapping[str, str] = {},
    highlight: str = "",
    marked: Sequence[str] = (),
    dashed: str = "",
    extra: Mapping[str, object] = {},
) -> str:
    """Without `players`, seats are named by their colours.

    `highlight` and `dashed` are legal actions to draw on the board, and `marked` are spots to ring.
    `extra` adds to the template's context. Its `frame` names a template that extends fragments/position.html.
    A page shows a board only if its `revision`, by default the position's `seq`, is higher than the last.
    """
    game, view = position.game, position.view
    players = players or [
        Player(seat, wording.colour_name(seat), you=seat == position.viewer, active=seat == view.to_act)
        for seat in view.seats
    ]
    context = scene(
        game.slug, view, players, recent, clocks=clocks, highlight=highlight, marked=marked, dashed=dashed
    )
    context |= {"frame": "fragments/position.html", "seq": str(position.seq), "revision": str(position.seq)}
    if position.is_viewers_turn:
        context["choices"] = mark_safe(json.dumps(choices(position), separators=(",", ":")))
        context["yours"], context["headline"] = True, wording.prompt(game.slug, view)
        context["only_verbs"] = position.verbs
    return render_to_string(f"boards/{game.slug}.html", {**context, **extra})


def choices(position: Position) -> dict[str, Any]:
    """The offered actions as choice.js reads them."""
    game, view, legal = position.game, position.view, position.offered
    suggest = game.aids.suggest
    groups = offers(legal)
    suggested = {
        first: suggest(view, first, seconds.split())
        for verb, firsts, seconds in groups
        if suggest and seconds and game.board.VERBS[verb][1].startswith("#")
        for first in firsts.split()
    }
    return {"offers": groups, "effects": game.board.effects(view, legal), "suggested": suggested}


def reply(board: str, refusal: str = "", status: int = 200) -> HttpResponse:
    """What play.js expects in answer to an action: the board as it now stands, and why it was refused."""
    return HttpResponse(board + format_html('<p id="refusal">{}</p>', refusal), status=status)
