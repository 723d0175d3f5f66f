"""The template context for drawing a position, whether or not it can be played."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

from games import catalog, wording
from games.rules.interface import State

from . import places
from .log import Entry
from .parts import render_part


class Player(NamedTuple):
    colour: str
    name: str
    url: str = ""
    you: bool = False
    active: bool = False
    won: bool = False
    note: str = ""
    rating: tuple[int, int] | None = None
    """The rating after the match, and its change."""
    rating_now: str = ""
    place: int = 0

    @property
    def needs_third_line(self) -> bool:
        """Whether its card may take one on a phone, where the board then leaves room for it."""
        return bool(self.note) or (not self.url and len(self.name) > 12)


def scene(
    game: str,
    view: State,
    players: Sequence[Player],
    recent: Iterable[Entry],
    *,
    clocks: Mapping[str, str] = {},
    highlight: str = "",
    marked: Sequence[str] = (),
    dashed: str = "",
) -> dict[str, Any]:
    """The context of templates/boards/<game>.html.

    `highlight` is a legal action to draw on the board, and `marked` are spots to ring.
    `dashed` is another legal action, drawn beneath `highlight`.
    """
    catalog_game = catalog.GAMES[game]
    board = catalog_game.board
    picture = board.picture(view, [fact for event in recent for fact in event.facts])
    advice = places.marks_svg(catalog_game, marked) + (board.highlight(view, highlight) if highlight else "")
    if dashed:
        advice = f'<g class="dashed">{board.highlight(view, dashed)}</g>{advice}'
    panel = board.panel(view)

    def card(player: Player) -> str:
        score, clock, goal = board.score(view, player.colour), clocks.get(player.colour), panel.get("goal")
        return render_part(
            f"boards/{game}_card.html", slug=game, goal=goal, player=player, score=score, clock=clock
        )

    return {
        **panel,
        "slug": game,
        "title": catalog_game.title,
        "short_match": view.house.goal and wording.match_goal(game, view.house.goal),
        "players": players,
        "cards": mark_safe("".join(map(card, players))),
        "view_box": picture.view_box,
        "picture": mark_safe(picture.body + advice),
    }
