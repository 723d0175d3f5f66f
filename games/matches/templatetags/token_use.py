from typing import Any

from django import template

from games.matches import token_use
from games.models import Match

register = template.Library()


@register.inclusion_tag("matches/token_use.html")
def token_use_for_player(match: Match, colour: str | None) -> dict[str, Any]:
    """Nothing for a spectator, or while the match or its replacement goes on."""
    return {"token_use": token_use.by_seat(match) if colour and match.last_replacement.is_over else []}
