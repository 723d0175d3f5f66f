"""Hiding chat messages."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.refusals import Conflict, NotFound
from games.chat import writing
from games.chat.models import Message
from games.notifications import outbox

from . import audit, matches
from .models import Act


@transaction.atomic
def hide(moderator: User, message_id: int, reason: str) -> None:
    """Hide a message from players. Moderators still see it, as evidence."""
    message = Message.objects.select_for_update(no_key=True).filter(pk=message_id).first()
    if message is None:
        raise NotFound("no_such_message", _("This message has been deleted."))
    own_case = matches.authorise(moderator, message.match)
    if message.hidden:
        raise Conflict("no_change", _("This message is already hidden."))
    writing.hide(message)
    author, match = message.author, message.match
    entry = audit.record(
        moderator, Act.HIDE, reason, player=author, match=match, own_case=own_case, message=message.pk
    )
    outbox.tell(author, "match_moderated", {"act": Act.HIDE, "reason": entry.reason}, match)
