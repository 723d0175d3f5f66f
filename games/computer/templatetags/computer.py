from typing import Any

from django import template

from config.models import SiteSettings
from games import catalog
from games.bots import NUMBERED_LEVELS
from games.computer import guests, results

register = template.Library()


@register.inclusion_tag("computer/start.html", takes_context=True)
def play_computer(context: template.RequestContext, look: str = "card") -> dict[str, Any]:
    """The form that starts a match. `look` is "hero" or "card" for one click, or "page" for every choice."""
    user = context.request.user
    has_account = user.is_authenticated and not user.is_guest
    return {
        "look": look,
        "allowed": has_account or SiteSettings.load().guests_enabled,
        "visitor": not user.is_authenticated,
        "games": [(catalog.GAMES[slug], each) for slug, each in results.by_game(user).items()],
        "levels": NUMBERED_LEVELS,
        "form": context.get("form"),
    }


@register.inclusion_tag("computer/guest_note.html", takes_context=True)
def guest_note(context: template.Context, next_url: str) -> dict[str, Any]:
    """Tells a guest how to keep their matches. Signing up leads back to `next_url`."""
    user = context["user"]
    is_guest = user.is_authenticated and user.is_guest
    return {"until": guests.kept_until(user) if is_guest else None, "next": next_url}
