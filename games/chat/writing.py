"""The only writers of chat messages."""

import unicodedata

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import mentions
from accounts.models import User
from config import rate_limits
from config.refusals import Forbidden, Invalid, TooMany
from games.live import push
from games.models import Match, Seat

from . import access
from .models import MAX_LENGTH, Message, ReadMark

RATES = [(15, 30), (300, 3600)]
"""So many messages in so many seconds, for each player across all their matches."""

# These would turn the rest of a line round, and let a message pass for something else.
DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def say(match: Match, author: User, text: str) -> Message:
    """Raises `Refusal`."""
    room = access.require_room(match, author)
    if refusal := room.refusal:
        raise refusal
    text = _checked(tidy(text))
    _count_against_rates(author)
    # Not every player: a stranger called "hello" must not take that word out of all chats on leaving.
    has_met = Exists(Seat.objects.filter(user=OuterRef("pk"), match__seats__user=author))
    text = mentions.to_ids(text, among=User.objects.filter(has_met))
    with transaction.atomic():
        # Under this lock, deleting the account either finds the message or has come first.
        if not User.objects.select_for_update(no_key=True).get(pk=author.pk).has_access:
            raise Forbidden("account_closed", _("This account is closed."))
        # One writer at a time, so that ids commit in order and a read mark never skips a message.
        Match.objects.select_for_update(no_key=True).values("pk").get(pk=match.pk)
        message = Message.objects.create(match=match, author=author, text=text)
    push.signal_users([author.pk, *(listener.pk for listener in room.listeners)], "chat")
    return message


def hide(message: Message) -> None:
    """Take a message from the players' sight. Its text stays for moderators."""
    message.hidden = True
    message.save(update_fields=["hidden"])
    players = Seat.objects.filter(match_id=message.match_id, user__isnull=False)
    push.signal_users(players.values_list("user_id", flat=True), "chat")


def erase(user: User) -> None:
    """Delete all that a deleted account ever wrote."""
    Message.objects.filter(author=user).delete()
    ReadMark.objects.filter(user=user).delete()


def tidy(text: str) -> str:
    """One line, without control characters. The joiners that emoji and some scripts need are kept."""
    kept = (
        char
        for char in text
        if char.isspace() or not (unicodedata.category(char) in ("Cc", "Cs") or char in DIRECTION_CONTROLS)
    )
    return " ".join("".join(kept).split())


def _checked(text: str) -> str:
    if len(text) > MAX_LENGTH:
        message = _("A message can have at most %(limit)d characters. Yours has %(length)d.")
        raise Invalid("message_too_long", message % {"limit": MAX_LENGTH, "length": len(text)})
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in text):
        raise Invalid("message_empty", _("Write something first."))
    return text


def _count_against_rates(author: User) -> None:
    for limit, seconds in RATES:
        if wait := rate_limits.retry_after(f"chat:{author.pk}", limit, seconds):
            message = ngettext(
                "You are writing too fast. Try again in %(seconds)d second.",
                "You are writing too fast. Try again in %(seconds)d seconds.",
                wait,
            )
            raise TooMany("chat_too_fast", message % {"seconds": wait}, retry_after=wait)
