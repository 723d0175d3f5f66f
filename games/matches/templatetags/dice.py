from typing import Any

from django import template

from games.matches import records
from games.models import Match

register = template.Library()


@register.inclusion_tag("matches/records/dice_proof.html")
def dice_proof(match: Match) -> dict[str, Any]:
    """The same for every viewer. Once the match is over, its dice are computed again."""
    return {"match": match, "check": records.check_dice(match)}
