"""A stranger's messages stay folded until the reader opens one, or writes to them."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import User
from games import permissions
from games.following.models import Follow

from .access import Chat
from .models import Message, Unfolded


def strangers(reader: User, author_ids: Collection[int]) -> set[int]:
    """Those of the authors whose messages are folded for this reader."""
    known = (
        Q(pk__in=Unfolded.objects.filter(reader=reader).values("author"))
        | Q(pk__in=Follow.objects.filter(follower=reader).values("followed"))
        | Q(pk__in=permissions.sharing_a_group(reader))
    )
    authors = User.objects.filter(pk__in=set(author_ids) - {reader.pk})
    return set(authors.exclude(known).values_list("pk", flat=True))


def unfold(reader: User, author: User) -> None:
    Unfolded.objects.get_or_create(reader=reader, author=author)


def unfold_message(chat: Chat, message_id: int) -> None:
    if message := Message.objects.filter(pk=message_id, match=chat.match, author__in=chat.others).first():
        unfold(chat.user, message.author)


def export(user: User) -> list[str]:
    return [row.author.display_name for row in Unfolded.objects.filter(reader=user).select_related("author")]


def erase(user: User) -> None:
    Unfolded.objects.filter(Q(reader=user) | Q(author=user)).delete()
