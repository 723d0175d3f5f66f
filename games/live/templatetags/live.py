from typing import Any

from django import template
from django.db.models import Count, QuerySet
from django.utils import timezone

from config.queries import CompiledQuery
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
    rows = _waiting_count(user.pk) if user and user.is_authenticated else []
    return {"count": rows[0][1] if rows else 0}


@CompiledQuery
def _waiting_count(user_id: int) -> QuerySet[Match, Any]:
    return Match.objects.filter(waiting_for=user_id).values_list("waiting_for").annotate(Count("pk"))
