from collections.abc import Iterable

from django import template

from accounts import mentions
from accounts.models import User

register = template.Library()
register.filter("with_names", mentions.to_names)


@register.filter
def name_in(user: User, match: object) -> str:
    """`match` may be None."""
    return user.name_in(getattr(match, "group_id", None))


@register.simple_tag
def named_in(rows: Iterable[object], field: str) -> list[User]:
    """The argument for `with_names` with which a whole list needs one query."""
    ids = {pk for row in rows for pk in mentions.ids_in(getattr(row, field))}
    return list(User.objects.filter(pk__in=ids))
