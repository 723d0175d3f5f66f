from typing import Any

from django import template
from django.utils import timezone

from games.models import Match

register = template.Library()


@register.inclusion_tag("live/socket.html")
def live(follows: Match | str | None = None) -> dict[str, Any]:
    """The page's socket. It can also follow a match, or "lobby"."""
    topic = f"matches/{follows.pk}/" if isinstance(follows, Match) else f"{follows}/" if follows else ""
    return {"path": f"/ws/{topic}", "now": str(round(timezone.now().timestamp() * 1000))}


@register.inclusion_tag("live/waiting.html", takes_context=True)
def waiting_badge(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    return {"count": Match.objects.filter(waiting_for=user).count() if user and user.is_authenticated else 0}
