from fractions import Fraction
from typing import Any

from django import template
from django.db.models import F, Q
from django.template.defaultfilters import floatformat

from accounts.models import User
from games.tournaments import listings
from games.tournaments.models import Tournament

register = template.Library()

MAX_ON_HOME_PAGE = 3


@register.filter
def points(number: Fraction | int) -> str:
    """Two decimals at most, and no more than it needs."""
    return floatformat(float(number), 0 if number % 1 == 0 else 1 if number * 10 % 1 == 0 else 2)


@register.inclusion_tag("tournaments/coming.html", takes_context=True)
def coming_tournaments(context: template.RequestContext) -> dict[str, Any]:
    """The viewer's own, then those that start soonest."""
    wanted = Q(status=Tournament.Status.OPEN) | Q(status=Tournament.Status.ACTIVE, entered=True)
    found = listings.visible(context.request.user).filter(wanted)
    return {"tournaments": found.order_by("-entered", F("starts_at").asc(nulls_last=True))[:MAX_ON_HOME_PAGE]}


@register.inclusion_tag("tournaments/podiums.html", takes_context=True)
def podiums(context: template.RequestContext, player: User) -> dict[str, Any]:
    return {"entrants": listings.podiums(player, context.request.user)}
