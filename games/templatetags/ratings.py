from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils.html import format_html

from accounts.models import User
from games.models import Match
from games.ratings import lookup

register = template.Library()


@register.filter
def signed(change: int) -> str:
    """A rating change with its sign and colour."""
    if not change:
        return format_html('<span class="muted">{}</span>', "±0")
    return format_html(
        '<span class="{}">{}{}</span>', *(("up", "+") if change > 0 else ("down", "−")), abs(change)
    )


@register.inclusion_tag("ratings/stakes.html")
def stakes(match: Match, user: User | AnonymousUser) -> dict[str, Any]:
    """For the page, not the pushed fragment: it costs a query."""
    seat = match.seat_of(user)
    return {"match": match, "stakes": lookup.stakes(match, seat) if seat else None}
