from typing import Any

from django import template
from django.template import Context

from games.chat import access, panel
from games.models import Match

register = template.Library()


@register.inclusion_tag("chat/panel.html", takes_context=True)
def chat_panel(context: Context, match: Match) -> dict[str, Any]:
    """Nothing for a viewer who has no chat here. It belongs outside the board's fragment, which is shared."""
    room = access.room_for(match, context["request"].user)
    return {"request": context["request"], **panel.context(room)} if room else {}


@register.inclusion_tag("chat/unread.html")
def chat_unread(count: int | None) -> dict[str, Any]:
    """A mark for a list of matches. The count comes from `reading.unread_counts`."""
    return {"count": count}
