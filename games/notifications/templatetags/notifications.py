from typing import Any

from django import template
from django.template import Context

from games.models import Match
from games.notifications import inbox
from games.notifications.alerts import receivers

register = template.Library()


@register.inclusion_tag("notifications/bell.html", takes_context=True)
def notices_bell(context: Context) -> dict[str, Any]:
    """The header's link to the notices, with a live count of the unread ones. One query."""
    request = context["request"]
    route = request.resolver_match
    watching = route.kwargs["match_id"] if route and route.view_name == "match" else None
    return {"request": request, "watching": watching, "unread": inbox.unread(request.user, watching)}


@register.inclusion_tag("notifications/push_offer.html", takes_context=True)
def push_offer(context: Context, match: Match) -> dict[str, Any]:
    """For a player in a match over days, on a device that has no alerts. push.js shows it after a move."""
    request, user = context["request"], context["user"]
    offered = match.seat_of(user) and match.has_several_people and not (match.is_over or match.timing.is_live)
    if offered and user.uses_alerts:
        offered = all(each.session_id != request.session.session_key for each in receivers.of(user))
    return {"offered": offered, "user": user}
