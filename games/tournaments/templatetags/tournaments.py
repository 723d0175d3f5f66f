from typing import Any

from django import template
from django.db.models import F, Q

from accounts.models import User
from games.notifications.models import Notice
from games.tournaments import listings
from games.tournaments.models import Tournament

register = template.Library()

MAX_ON_HOME_PAGE = 3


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
def tournament_of(notice: Notice) -> dict[str, Any]:
    """A notice's tournament, as it is now. An outsider gets the game in place of its name."""
    tournament = Tournament.objects.select_related("organiser").get(pk=notice.params["tournament"])
    return {
        "row": tournament,
        "name": tournament.title if tournament.admits(notice.user) else tournament.catalog_game.title,
        "entry": tournament.entrants.filter(user=notice.user_id).first(),
    }
