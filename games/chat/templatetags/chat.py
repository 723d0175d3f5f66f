from typing import Any

from django import template
from django.template import Context

from games.chat import access, reading
from games.models import Match

register = template.Library()


@register.inclusion_tag("chat/panel.html", takes_context=True)
def chat_panel(context: Context, match: Match) -> dict[str, Any]:
    """Empty for a viewer with no chat. Keep it outside the board's fragment, which viewers share."""
    chat = access.chat_for(match, context["request"].user)
    return {"request": context["request"], "match": match, "page": reading.page(chat)} if chat else {}
