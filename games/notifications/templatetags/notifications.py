from typing import Any

from django import template
from django.template import Context
from django.utils.crypto import salted_hmac

from games.models import Match
from games.notifications import calls, inbox

register = template.Library()


@register.inclusion_tag("notifications/bell.html", takes_context=True)
def notices_bell(context: Context) -> dict[str, Any]:
    """The header's link to the notices with a live count, and the call to a live match. Two queries."""
    request = context["request"]
    route = request.resolver_match
    watching = route.kwargs["match_id"] if route and route.view_name == "match" else None
    unread = inbox.unread(request.user, watching, has_seen_it=True)
    # renew.js learns from it that the session has changed. The key itself is secret.
    login = request.user.uses_alerts and salted_hmac(__name__, request.session.session_key).hexdigest()[:12]
    live = calls.of(request.user, watching)
    return {"request": request, "watching": watching, "unread": unread, "calls": live, "login": login}


@register.inclusion_tag("notifications/push_offer.html", takes_context=True)
def push_offer(context: Context, match: Match) -> dict[str, Any]:
    """For a player in a match over days, on a device that has no alerts. push.js shows it after a move."""
    request, user = context["request"], context["user"]
    offered = match.seat_of(user) and match.has_several_people and not (match.is_over or match.timing.is_live)
    offered = offered and not user.is_child
    if offered and user.uses_alerts:
        offered = not user.receivers.filter(session=request.session.session_key, enabled=True).exists()
    return {"offered": offered, "user": user}
