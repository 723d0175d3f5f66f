from typing import Any

from django import template

from accounts.models import User
from games.reviews import progress

register = template.Library()


@register.inclusion_tag("reviews/progress.html")
def grade_charts(user: User) -> dict[str, Any]:
    return {"charts": progress.charts(user)}
