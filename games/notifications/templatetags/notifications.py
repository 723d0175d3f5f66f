from typing import Any

from django import template
from django.template import Context

from games.notifications import inbox

register = template.Library()


@register.inclusion_tag("notifications/bell.html", takes_context=True)
def notices_bell(context: Context) -> dict[str, Any]:
    """The header's link to the notices, with a live count of the unread ones. One query."""
    request = context["request"]
    route = request.resolver_match
    watching = route.kwargs["match_id"] if route and route.view_name == "match" else None
    return {"request": request, "watching": watching, "unread": inbox.unread(request.user, watching)}
