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
    style, sign = ("up", "+") if change > 0 else ("down", "−") if change else ("muted", "±")
    return format_html('<bdi class="{}">{}{}</bdi>', style, sign, abs(change))


@register.filter
def minus(number: str) -> str:
    return number.replace("-", "−")


@register.inclusion_tag("ratings/stakes.html")
def stakes(match: Match, user: User | AnonymousUser) -> dict[str, Any]:
    """What the user can win or lose. It costs a query, so keep it out of the fragment sent on each move."""
    seat = match.seat_of(user)
    return {"match": match, "stakes": lookup.stakes(match, seat) if seat else None}
