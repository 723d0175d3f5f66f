from typing import Any

from django import template

from config.models import SiteSettings
from games import catalog
from games.bots import NUMBERED_LEVELS
from games.computer import results

register = template.Library()


@register.inclusion_tag("computer/start.html", takes_context=True)
def play_computer(context: template.RequestContext, look: str = "card") -> dict[str, Any]:
    """The form that starts a match. `look` is "hero" or "card" for one click, or "page" for every choice."""
    user = context.request.user
    has_account = user.is_authenticated and not user.is_guest
    return {
        "request": context.request,
        "look": look,
        "allowed": has_account or SiteSettings.load().takes_guests,
        "visitor": not user.is_authenticated,
        "games": [(catalog.GAMES[slug], each) for slug, each in results.by_game(user).items()],
        "levels": NUMBERED_LEVELS,
        "form": context.get("form"),
    }
