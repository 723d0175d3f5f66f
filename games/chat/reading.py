"""What a player sees of a chat, and how much of it is new."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import User
from config.http.paging import newest_rows
from config.models import SiteSettings
from games import permissions
from games.live import push
from games.models import Seat

from . import folding
from .access import Chat
from .models import Message, ReadMark

PAGE_SIZE = 50


class Page(NamedTuple):
    """What the chat's templates show."""

    chat: Chat
    before: int | None
    messages: list[Message]
    """Oldest first."""
    has_earlier: bool
    unread: list[int]
    folded: Collection[int] = ()
    """The ids of the authors whose messages are folded."""

    @property
    def last_id(self) -> int:
        return self.messages[-1].pk if self.messages else 0

    @property
    def version(self) -> str:
        """Changes whenever the page would look different, so that an idle poll need not send it."""
        hidden = sum(message.hidden for message in self.messages)
        refusal = self.chat.refusal.code if self.chat.refusal else ""
        return f"{self.last_id}.{len(self.messages)}.{hidden}.{len(self.unread)}.{len(self.folded)}.{refusal}"


def page(chat: Chat, before: int | None = None) -> Page:
    """The latest messages, or those before an id."""
    if not chat.user.chat:
        return Page(chat, before, [], has_earlier=False, unread=[])
    found = chat.match.chat_messages.exclude(author__in=chat.blocked)
    annotated: QuerySet[Any] = found.annotate(seen=_is_read_by(chat.user)).select_related("author")
    messages, earlier = newest_rows(annotated, PAGE_SIZE, before)
    messages.reverse()
    unread = [m.pk for m in messages if not (m.seen or m.hidden or m.author_id == chat.user.pk)]
    folded = folding.strangers(chat.user, {message.author_id for message in messages})
    return Page(chat, before, messages, bool(earlier), unread, folded)


def mark_read(chat: Chat, up_to: int) -> None:
    """The mark only moves forward, and never past the last message."""
    last = Message.objects.filter(match=chat.match, pk__lte=up_to).values_list("pk", flat=True).last()
    if last is None:
        return
    mark, created = ReadMark.objects.get_or_create(
        user=chat.user, match=chat.match, defaults={"last_read": last}
    )
    if created or ReadMark.objects.filter(pk=mark.pk, last_read__lt=last).update(last_read=last):
        push.signal_users([chat.user.pk], "chat")


def unread_counts(user: User, match_ids: Iterable[int]) -> dict[int, int]:
    """The number of unread messages in each of these matches that has any. One query."""
    if not user.chat:
        return {}
    unread = Message.objects.filter(
        Exists(Seat.objects.filter(match=OuterRef("match"), user=user)),
        ~_is_read_by(user),
        ~Q(author__in=permissions.ignored_by(user)),
        ~Exists(SiteSettings.objects.filter(chat_enabled=False)),
        match__in=list(match_ids),
        hidden=False,
    ).exclude(author=user)
    unread = unread.exclude(match__group=None) if user.is_child else unread
    return dict(unread.order_by().values_list("match").annotate(Count("id")))


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"at": message.created_at.isoformat(), "match": message.match_id, "text": str(message)}
        for message in Message.objects.filter(author=user).iterator()
    ]


def _is_read_by(user: User) -> Exists:
    return Exists(ReadMark.objects.filter(user=user, match=OuterRef("match"), last_read__gte=OuterRef("pk")))
