"""What a player sees of a chat, and how much of it is new."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef

from accounts import mentions
from accounts.models import Block, User
from config.models import SiteSettings
from games.live import push
from games.models import Seat

from .access import Room
from .models import Message, ReadMark

PER_PAGE = 50


class Page(NamedTuple):
    messages: list[Message]
    """Oldest first."""
    has_earlier: bool
    unread: list[int]

    @property
    def last_id(self) -> int:
        return self.messages[-1].pk if self.messages else 0

    @property
    def version(self) -> str:
        """Changes whenever the page would look different, so that an idle poll need not send it."""
        hidden = sum(message.hidden for message in self.messages)
        return f"{self.last_id}.{len(self.messages)}.{hidden}.{len(self.unread)}"


def page(room: Room, before: int | None = None) -> Page:
    """The latest messages, or those before an id."""
    if not room.user.chat:
        return Page([], has_earlier=False, unread=[])
    found = Message.objects.filter(match=room.match).exclude(author__in=room.blocked)
    if before:
        found = found.filter(pk__lt=before)
    rows = list(
        found.annotate(seen=_seen(room.user)).select_related("author").order_by("-id")[: PER_PAGE + 1]
    )
    shown = rows[:PER_PAGE][::-1]
    unread = [m.pk for m in shown if not (m.seen or m.hidden or m.author_id == room.user.pk)]
    return Page(mentions.with_names(shown, "text"), has_earlier=len(rows) > PER_PAGE, unread=unread)


def mark_read(room: Room, up_to: int) -> None:
    """The mark only moves forward, and never past the last message."""
    last = Message.objects.filter(match=room.match, pk__lte=up_to).values_list("pk", flat=True).last()
    if last is None:
        return
    mark, created = ReadMark.objects.get_or_create(
        user=room.user, match=room.match, defaults={"last_read": last}
    )
    if created or ReadMark.objects.filter(pk=mark.pk, last_read__lt=last).update(last_read=last):
        push.signal_users([room.user.pk], "chat")


def unread_counts(user: User, match_ids: Iterable[int]) -> dict[int, int]:
    """The number of unread messages in each of these matches that has any. One query."""
    if not user.chat:
        return {}
    unread = Message.objects.filter(
        Exists(Seat.objects.filter(match=OuterRef("match"), user=user)),
        ~_seen(user),
        ~Exists(Block.objects.filter(blocker=user, blocked=OuterRef("author"))),
        ~Exists(SiteSettings.objects.filter(chat_enabled=False)),
        match__in=list(match_ids),
        hidden=False,
    ).exclude(author=user)
    return dict(unread.order_by().values_list("match").annotate(Count("id")))


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"at": message.created_at.isoformat(), "match": message.match_id, "text": message.text}
        for message in mentions.with_names(Message.objects.filter(author=user), "text")
    ]


def _seen(user: User) -> Exists:
    return Exists(ReadMark.objects.filter(user=user, match=OuterRef("match"), last_read__gte=OuterRef("pk")))
