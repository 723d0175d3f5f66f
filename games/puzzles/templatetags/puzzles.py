from typing import Any

from django import template

from games import catalog
from games.exercises import progress
from games.puzzles import daily, ids, positions

register = template.Library()


@register.inclusion_tag("puzzles/daily.html", takes_context=True)
def daily_puzzles(context: template.RequestContext) -> dict[str, Any]:
    cards = [
        (
            catalog.GAMES[slug],
            positions.position(slug, number).view(None),
            ids.of(slug, number) in saved.solved,
            saved.streak,
        )
        for slug, saved in progress.by_game(context.request).items()
        if (number := daily.number(slug))
    ]
    return {"cards": cards}
