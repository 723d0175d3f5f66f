from typing import Any

from django import template
from django.db.models import F, Q

from accounts.models import User
from games.tournaments import listings, sheet
from games.tournaments.models import Entrant, Tournament

register = template.Library()

MAX_ON_HOME_PAGE = 3


register.filter("points", sheet.points_as_text)


@register.inclusion_tag("tournaments/coming.html", takes_context=True)
def coming_tournaments(context: template.RequestContext) -> dict[str, Any]:
    """The viewer's own, then those that start soonest."""
    wanted = Q(status=Tournament.Status.OPEN) | Q(status=Tournament.Status.ACTIVE, entered=True)
    found = listings.visible(context.request.user).filter(wanted)
    return {"tournaments": found.order_by("-entered", F("starts_at").asc(nulls_last=True))[:MAX_ON_HOME_PAGE]}


@register.inclusion_tag("tournaments/podiums.html", takes_context=True)
def podiums(context: template.RequestContext, player: User) -> dict[str, Any]:
    return {"entrants": listings.podiums(player, context.request.user)}


@register.simple_tag
def entry_in(tournament_id: int, user_id: int) -> Entrant | None:
    """For a notice, which gives a player's place as it is now."""
    return Entrant.objects.select_related("tournament").filter(tournament=tournament_id, user=user_id).first()
