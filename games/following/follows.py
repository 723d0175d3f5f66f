"""Following and unfollowing, and who among the followed is online."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import bot_mark, names
from accounts.models import User
from config.refusals import Conflict, Invalid, NotFound
from games import permissions
from games.live import online

from .models import Follow

MAX_FOLLOWED = 200
MAX_COMPLETIONS = 8


class Followed(NamedTuple):
    player: User
    is_online: bool


@transaction.atomic
def follow(user: User, name: str) -> None:
    User.objects.locked(user.pk)
    other = names.find_user(name)
    if other is None:
        raise NotFound("no_such_player", _("No player is called “%(name)s”.") % {"name": name[:50]})
    if other == user:
        raise Invalid("follow_oneself", _("You cannot follow yourself."))
    permissions.check_may_follow(user, other)
    if _followed_by(user).exclude(pk=other.pk).count() >= MAX_FOLLOWED:
        message = _("You can follow at most %(limit)d players.")
        raise Conflict("too_many_follows", message % {"limit": MAX_FOLLOWED})
    Follow.objects.get_or_create(follower=user, followed=other)


def unfollow(user: User, other: User | None) -> None:
    Follow.objects.filter(follower=user, followed=other).delete()


def is_following(user: User, other: User) -> bool:
    return Follow.objects.filter(follower=user, followed=other).exists()


def followed(user: User) -> list[Followed]:
    """Those online first."""
    players = list(_followed_by(user).order_by("name_folded"))
    present = online.among([each.pk for each in permissions.with_visible_presence(user, players)])
    return sorted(
        (Followed(each, each.pk in present) for each in players), key=lambda each: not each.is_online
    )


def complete(user: User, start: str) -> list[str]:
    """Names that begin so, of players whom the user could challenge. Those that they follow come first."""
    if not start or not start.isprintable():
        return []
    players = names.starting_with(permissions.possible_opponents(user), bot_mark.remove(start))
    found = players.order_by("name_folded")
    known = found.filter(pk__in=_followed_by(user))
    both = dict.fromkeys([*known[:MAX_COMPLETIONS], *found[:MAX_COMPLETIONS]])
    return [player.display_name for player in both][:MAX_COMPLETIONS]


def export(user: User) -> list[str]:
    return list(_followed_by(user).order_by("name_folded").values_list("username", flat=True))


def erase(user: User) -> None:
    Follow.objects.filter(Q(follower=user) | Q(followed=user)).delete()


def _followed_by(user: User) -> QuerySet[User]:
    return User.objects.filter(pk__in=Follow.objects.filter(follower=user).values("followed"))
