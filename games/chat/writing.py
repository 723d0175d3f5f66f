"""Posting, hiding and deleting chat messages. No other code writes them."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from config import rate_limits
from config.refusals import Forbidden, Invalid, TooMany
from games import plain_text
from games.live import push
from games.models import Match, Seat

from . import access, folding
from .models import MAX_LENGTH, Message, ReadMark

RATE_LIMITS = [(15, 30), (300, 3600)]
"""Each is (messages, seconds), and applies to one player across all their matches."""


def say(match: Match, author: User, text: str, phrase: str = "") -> Message:
    """Post a message, or the set phrase with that key. Raises `Refusal`."""
    chat = access.require_chat(match, author)
    if refusal := chat.refusal:
        raise refusal
    if chat.phrases and phrase not in chat.phrases:
        raise Forbidden("set_phrases", _("In this match, you can only send one of the set phrases."))
    text = str(access.PHRASES[phrase]) if phrase in access.PHRASES else plain_text.one_line(text)
    _check_length(text)
    _check_rate_limits(author)
    with transaction.atomic():
        # With this lock, an account deletion either ends before this check or sees the new message.
        if not User.objects.locked(author.pk).has_access:
            raise Forbidden("account_closed", _("This account is closed."))
        # One writer at a time, so that ids commit in order and a read mark never skips a message.
        Match.objects.select_for_update(no_key=True).values("pk").get(pk=match.pk)
        message = Message.objects.create(match=match, author=author, text=text, for_leaders=chat.has_child)
        if len(chat.others) == 1:
            folding.unfold(author, chat.others[0])
    push.signal_users([author.pk, *(recipient.pk for recipient in chat.recipients)], "chat")
    return message


def hide(message: Message) -> None:
    """Hide a message from the players. Its text stays for moderators."""
    message.hidden = True
    message.save(update_fields=["hidden"])
    players = Seat.objects.filter(match_id=message.match_id, user__isnull=False)
    push.signal_users(players.values_list("user_id", flat=True), "chat")


def erase(user: User) -> None:
    """Delete the messages and read marks of an account that is being deleted."""
    Message.objects.filter(author=user).delete()
    ReadMark.objects.filter(user=user).delete()
    folding.erase(user)


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        message = _("A message can have at most %(limit)d characters. Yours has %(length)d.")
        raise Invalid("message_too_long", message % {"limit": MAX_LENGTH, "length": len(text)})
    if plain_text.is_blank(text):
        raise Invalid("message_empty", _("Write something first."))


def _check_rate_limits(author: User) -> None:
    for limit, seconds in RATE_LIMITS:
        if wait := rate_limits.retry_after(f"chat:{author.pk}", limit, seconds):
            message = ngettext(
                "You are writing too fast. Try again in %(seconds)d second.",
                "You are writing too fast. Try again in %(seconds)d seconds.",
                wait,
            )
            raise TooMany("chat_too_fast", message % {"seconds": wait}, retry_after=wait)
