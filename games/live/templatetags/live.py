from typing import Any

from django import template
from django.utils import timezone

from games.live import stamps
from games.models import Match

register = template.Library()


@register.inclusion_tag("live/socket.html", takes_context=True)
def live(context: template.Context, follows: Match | str | None = None) -> dict[str, Any]:
    """The page's socket. It can also follow a match, or "lobby"."""
    request = context["request"]
    match_id = str(follows.pk) if isinstance(follows, Match) else ""
    topic = f"matches/{match_id}/" if match_id else f"{follows}/" if follows else ""
    return {
        "path": f"/ws/{topic}",
        "match_id": match_id,
        "stamp": stamps.stamp_for(getattr(request, "guest", request.user)),
        "now": str(round(timezone.now().timestamp() * 1000)),
        "seated": isinstance(follows, Match) and bool(follows.seat_of(request.user)),
        "reloadable": request.method == "GET",
    }


@register.inclusion_tag("live/waiting.html", takes_context=True)
def waiting_badge(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    return {"count": Match.objects.filter(waiting_for=user).count() if user and user.is_authenticated else 0}
