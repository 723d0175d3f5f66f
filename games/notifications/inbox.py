"""A player's notices: reading them, and erasing them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.live import push

from . import mail_folder, outbox, texts
from .models import Mailbox, MailItem, Notice

MOST_COUNTED = 99
SHOWN_BY_THE_MATCH = (
    outbox.CHALLENGE,
    outbox.RESULT,
    outbox.CANCELLED,
    outbox.TIMED_OUT,
    outbox.LIVE_STARTED,
)


class Unread(NamedTuple):
    number: int
    """At most MOST_COUNTED."""
    live_match: int | None
    """One that has started while they were on another page."""


def notices_of(user: User) -> QuerySet[Notice]:
    """Newest first, with all that their wording needs."""
    notices = Notice.objects.filter(user=user).select_related("match", "about")
    return notices.prefetch_related("match__seats__user").order_by("-id")


def unread(user: User, watching: int | None = None) -> Unread:
    """What the page of the match being watched shows for itself is dismissed first."""
    newest = Notice.objects.filter(user=user, read=False).order_by("-id")
    rows = list(newest.values_list("pk", "match_id", "kind")[:MOST_COUNTED])
    seen = [pk for pk, match, kind in rows if watching and match == watching and kind in SHOWN_BY_THE_MATCH]
    if seen:
        # What happened before their eyes is no news, and is not kept.
        Notice.objects.filter(pk__in=seen, created_at__gt=timezone.now() - outbox.GRACE).delete()
        mark_read(user, seen)
    started = (match for pk, match, kind in rows if kind == outbox.LIVE_STARTED and pk not in seen)
    return Unread(len(rows) - len(seen), next(started, None))


def mark_read(user: User, ids: Iterable[int]) -> None:
    if ids := list(ids):
        Notice.objects.filter(user=user, pk__in=ids).update(read=True)
        push.signal_users([user.pk], "notices")


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"at": notice.created_at.isoformat(), "match": notice.match_id, "text": text}
        for notice, text in texts.worded(notices_of(user))
    ]


def erase(user: User) -> None:
    """Forget a leaving player's notices, mail and challenges. Call it while they still have their name."""
    name = user.username
    of_others = EmailAddress.objects.filter(verified=True).exclude(user=user).values("email")
    own = EmailAddress.objects.filter(user=user).exclude(email__in=of_others)
    addresses = set(own.values_list("email", flat=True))
    transaction.on_commit(lambda: mail_folder.erase(addresses, name), robust=True)
    Notice.objects.filter(Q(user=user) | Q(about=user, kind=outbox.CHALLENGE)).delete()
    MailItem.objects.filter(user=user).delete()
    Mailbox.objects.filter(user=user).delete()
