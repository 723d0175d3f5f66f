"""A player's notices: reading them, and erasing them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from config.database import ROWS_AT_ONCE
from games.live import push
from games.models import Match

from . import texts
from .mail import folder as mail_folder
from .models import Notice, OutboxItem
from .outbox import MAIL_DELAY, Kind

MAX_UNREAD_COUNT = 99
KINDS_SHOWN_ON_MATCH_PAGE = (
    Kind.CHALLENGE,
    Kind.RESULT,
    Kind.CANCELLED,
    Kind.TIMED_OUT,
    Kind.LIVE_STARTED,
    Kind.PAIRED,
)


class Unread(NamedTuple):
    number: int
    """At most MAX_UNREAD_COUNT."""
    live_match: int | None
    """The id of a live match that started while the player was on another page."""


def notices_of(user: User) -> QuerySet[Notice]:
    """Newest first, with the related rows that their texts need."""
    notices = Notice.objects.filter(user=user).select_related("user", "match", "about")
    return notices.prefetch_related("match__seats__user", "match__rating_entries").order_by("-id")


def unread(user: User, watching: int | None = None, *, has_seen_it: bool = False) -> Unread:
    """`watching` is the id of the match on screen. The notices that its page shows anyway are not counted.

    They are marked as read only if the player `has_seen_it`, since a page can be on with nobody there.
    """
    newest = Notice.objects.filter(user=user, read=False).order_by("-id")[:MAX_UNREAD_COUNT]
    rows = list(newest.values_list("pk", "match_id", "kind"))
    shown = [
        pk for pk, match, kind in rows if watching and match == watching and kind in KINDS_SHOWN_ON_MATCH_PAGE
    ]
    if shown and has_seen_it:
        # The player saw these recent events happen, so their notices are deleted.
        Notice.objects.filter(pk__in=shown, created_at__gt=timezone.now() - MAIL_DELAY).delete()
        mark_read(user, shown)
    started = (match for pk, match, kind in rows if kind == Kind.LIVE_STARTED and pk not in shown)
    return Unread(len(rows) - len(shown), next(started, None))


def mark_touched(user: User, match_id: int, revision: int) -> bool:
    """The player has touched a page that shows this revision. Returns whether that is the current one.

    If so, they need not be told what it shows. A warning still goes, as the page does not announce it.
    """
    items = OutboxItem.objects.filter(user=user, match=match_id, match__revision=revision, seen=False)
    items = items.exclude(kind=Kind.WARNING)
    if items.exists():  # Most touches find none, and so take no write lock.
        items.update(seen=True)
    return Match.objects.filter(pk=match_id, revision=revision).exists()


def mark_read(user: User, ids: Iterable[int]) -> None:
    if ids := list(ids):
        Notice.objects.filter(user=user, pk__in=ids).update(read=True)
        push.signal_users([user.pk], "notices")


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"at": notice.created_at.isoformat(), "match": notice.match_id, "text": texts.words(notice)}
        for notice in notices_of(user).iterator(ROWS_AT_ONCE)
    ]


def erase(user: User) -> None:
    """Delete a player's notices, outbox, receivers and challenge notices. Call it before their name goes."""
    name = user.username
    of_others = EmailAddress.objects.filter(verified=True).exclude(user=user).values("email")
    own = EmailAddress.objects.filter(user=user).exclude(email__in=of_others)
    addresses = set(own.values_list("email", flat=True))
    # The name may also be an ordinary word, so only mail to those who had news of this player is searched.
    met = Q(user__seats__match__in=user.seats.values("match"))
    told = Q(user__in=Notice.objects.filter(about=user).values("user"))
    opponents = set(of_others.filter(met | told).values_list("email", flat=True))
    transaction.on_commit(lambda: mail_folder.erase(addresses, name, opponents), robust=True)
    Notice.objects.filter(Q(user=user) | Q(about=user, kind=Kind.CHALLENGE)).delete()
    OutboxItem.objects.filter(user=user).delete()
    user.receivers.all().delete()
