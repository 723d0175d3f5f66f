from typing import Any

from django import template

from games import catalog
from games.models import Clock, Terms

register = template.Library()


@register.inclusion_tag("groups/own.html", takes_context=True)
def own_groups(context: template.Context) -> dict[str, Any]:
    user = context["user"]
    return {"user": user, "memberships": user.memberships.select_related("group").order_by("group")}


@register.inclusion_tag("groups/usual_terms.html")
def usual_terms(terms: Terms) -> dict[str, Any]:
    return {
        "clock": Clock(terms.clock).label,
        "house": terms.rules().house,
        "game": catalog.GAMES[terms.game],
        "players": terms.players,
    }
