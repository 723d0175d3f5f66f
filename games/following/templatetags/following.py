from django import template

from accounts.models import User
from games.following import follows

register = template.Library()

MAX_ON_HOME_PAGE = 6

register.filter("follows", follows.is_following)


@register.filter
def online_followed(user: User) -> list[follows.Followed]:
    return [each for each in follows.followed(user) if each.is_online][:MAX_ON_HOME_PAGE]
