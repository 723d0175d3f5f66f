"""A player's notices: reading them, and erasing them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.live import push

from . import texts
from .mail import folder as mail_folder
from .models import Mailbox, MailItem, Notice
from .outbox import CANCELLED, CHALLENGE, LIVE_STARTED, MAIL_DELAY, PAIRED, RESULT, TIMED_OUT

MAX_UNREAD_COUNT = 99
KINDS_SHOWN_ON_MATCH_PAGE = (CHALLENGE, RESULT, CANCELLED, TIMED_OUT, LIVE_STARTED, PAIRED)


class Unread(NamedTuple):
    number: int
    """At most MAX_UNREAD_COUNT."""
    live_match: int | None
    """The id of a live match that started while the player was on another page."""


def notices_of(user: User) -> QuerySet[Notice]:
    """Newest first, with the related rows that their texts need."""
    notices = Notice.objects.filter(user=user).select_related("user", "match", "about")
    return notices.prefetch_related("match__seats__user", "match__rating_entries").order_by("-id")


def unread(user: User, watching: int | None = None) -> Unread:
    """`watching` is the id of the match on screen. Notices that its page already shows are marked read."""
    newest = Notice.objects.filter(user=user, read=False).order_by("-id")[:MAX_UNREAD_COUNT]
    rows = list(newest.values_list("pk", "match_id", "kind"))
    seen = [
        pk for pk, match, kind in rows if watching and match == watching and kind in KINDS_SHOWN_ON_MATCH_PAGE
    ]
    if seen:
        # The player saw these recent events happen, so their notices are deleted.
        Notice.objects.filter(pk__in=seen, created_at__gt=timezone.now() - MAIL_DELAY).delete()
        mark_read(user, seen)
    started = (match for pk, match, kind in rows if kind == LIVE_STARTED and pk not in seen)
    return Unread(len(rows) - len(seen), next(started, None))


def mark_read(user: User, ids: Iterable[int]) -> None:
    if ids := list(ids):
        Notice.objects.filter(user=user, pk__in=ids).update(read=True)
        push.signal_users([user.pk], "notices")


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"at": notice.created_at.isoformat(), "match": notice.match_id, "text": texts.words(notice)}
        for notice in notices_of(user)
    ]


def erase(user: User) -> None:
    """Delete a player's notices, mail and challenge notices. Call it before their name is erased."""
    name = user.username
    of_others = EmailAddress.objects.filter(verified=True).exclude(user=user).values("email")
    own = EmailAddress.objects.filter(user=user).exclude(email__in=of_others)
    addresses = set(own.values_list("email", flat=True))
    # The name may also be an ordinary word, so only mail to those who had news of this player is searched.
    met = Q(user__seats__match__in=user.seats.values("match"))
    told = Q(user__in=Notice.objects.filter(about=user).values("user"))
    opponents = set(of_others.filter(met | told).values_list("email", flat=True))
    transaction.on_commit(lambda: mail_folder.erase(addresses, name, opponents), robust=True)
    Notice.objects.filter(Q(user=user) | Q(about=user, kind=CHALLENGE)).delete()
    MailItem.objects.filter(user=user).delete()
    Mailbox.objects.filter(user=user).delete()
