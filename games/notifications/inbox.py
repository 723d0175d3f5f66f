"""A player's notices: reading them, and erasing them."""

from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import spelling
from accounts.models import Block, User
from games import push

from . import folder, outbox, texts
from .models import Mailbox, MailItem, Notice

MOST_COUNTED = 99
SHOWN_BY_THE_MATCH = (outbox.CHALLENGE, outbox.RESULT, outbox.CANCELLED, outbox.TIMED_OUT)


def notices_of(user: User) -> QuerySet[Notice]:
    """Newest first, with all that their wording needs."""
    notices = Notice.objects.filter(user=user).select_related("match", "about")
    return notices.prefetch_related("match__seats__user").order_by("-id")


def unread_count(user: User, watching: int | None = None) -> int:
    """At most MOST_COUNTED. What the page of the match being watched shows for itself is dismissed first."""
    unread = Notice.objects.filter(user=user, read=False).order_by("-id")
    rows = list(unread.values_list("pk", "match_id", "kind")[:MOST_COUNTED])
    seen = [pk for pk, match_id, kind in rows if match_id == watching and kind in SHOWN_BY_THE_MATCH]
    if watching is None or not seen:
        return len(rows)
    # What happened before their eyes is no news, and is not kept.
    Notice.objects.filter(pk__in=seen, created_at__gt=timezone.now() - outbox.GRACE).delete()
    mark_read(user, seen)
    return len(rows) - len(seen)


def mark_read(user: User, ids: Iterable[int]) -> None:
    if ids := list(ids):
        Notice.objects.filter(user=user, pk__in=ids).update(read=True)
        push.signal_users([user.pk], "notices")


def forget_challenges(instance: Block, **_: object) -> None:
    """Those of a player who has just been blocked."""
    challenges = Notice.objects.filter(user=instance.blocker, about=instance.blocked, kind=outbox.CHALLENGE)
    if challenges.delete()[0]:
        push.signal_users([instance.blocker_id], "notices")


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"at": notice.created_at.isoformat(), "match": notice.match_id, "text": texts.words(notice)}
        for notice in notices_of(user)
    ]


def erase(user: User) -> None:
    """Forget a leaving player's notices, mail and challenges. Call it while they still have their name."""
    concerning = Q(about=user) | Q(match__in=user.seats.values("match"))
    for pk, params in Notice.objects.filter(concerning, params__has_key="reason").values_list("pk", "params"):
        if (reason := spelling.strike_out(user.username, params["reason"])) != params["reason"]:
            Notice.objects.filter(pk=pk).update(params={**params, "reason": reason})
    if addresses := set(EmailAddress.objects.filter(user=user).values_list("email", flat=True)):
        transaction.on_commit(lambda: folder.erase(addresses), robust=True)
    Notice.objects.filter(Q(user=user) | Q(about=user, kind=outbox.CHALLENGE)).delete()
    MailItem.objects.filter(user=user).delete()
    Mailbox.objects.filter(user=user).delete()
