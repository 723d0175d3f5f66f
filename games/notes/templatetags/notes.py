from typing import Any

from django import template
from django.utils import timezone

from games.models import Match
from games.notes import notes

register = template.Library()


@register.inclusion_tag("notes/panel.html", takes_context=True)
def note_panel(context: template.Context, match: Match) -> dict[str, Any]:
    """Shows nothing to a spectator or a guest."""
    user, opened_at = context["user"], timezone.now().isoformat()
    if not match.seat_of(user) or user.is_guest:
        return {}
    text = notes.text_of(match, user)
    return {
        "match": match,
        "user": user,
        "text": text,
        "opened_at": opened_at,
        "max_length": notes.MAX_LENGTH,
    }
