"""Saving, exporting and erasing notes."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Forbidden, Invalid
from games.models import Match

from .models import Note

MAX_LENGTH = 2000
MAX_SAVES_PER_MINUTE = 120


def text_of(match: Match, user: User) -> str:
    return Note.objects.filter(match=match, user=user).values_list("text", flat=True).first() or ""


@transaction.atomic
def save(match: Match, user: User, text: str, page_opened_at: datetime, *, overwrite: bool = False) -> None:
    """Refuses to replace what another page has saved since this one opened, unless told to `overwrite`."""
    if not match.seat_of(user):
        raise Forbidden("not_seated", _("You are not playing in this match."))
    message = _("Too many saves. Wait a minute, then press Save.")
    rate_limits.enforce(f"note:{user.pk}", MAX_SAVES_PER_MINUTE, 60, "too_many_saves", message)
    text = "\n".join(text.splitlines())
    if len(text) > MAX_LENGTH:
        message = _("A note can have at most %(limit)d characters.")
        raise Invalid("note_too_long", message % {"limit": MAX_LENGTH})
    User.objects.locked(user.pk)
    newer = Note.objects.filter(match=match, user=user, saved_at__gt=page_opened_at)
    other = newer.exclude(page_opened_at=page_opened_at).exclude(text__in=[text, ""]).first()
    if other and not overwrite:
        message = _("Not saved, because you changed this note on another page. There it says:")
        raise Conflict("note_changed", message, {"other": other.text})
    saved = {"text": text, "saved_at": timezone.now(), "page_opened_at": page_opened_at}
    Note.objects.update_or_create(match=match, user=user, defaults=saved)


def export(user: User) -> list[dict[str, Any]]:
    notes = Note.objects.filter(user=user).exclude(text="").order_by("match")
    return [dict(row) for row in notes.values("match", "text", "saved_at")]


def erase(user: User) -> None:
    Note.objects.filter(user=user).delete()
