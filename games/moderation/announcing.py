"""The site's announcement. Every page reads it, so it is cached."""

from collections.abc import Mapping
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from accounts.models import User

from . import audit, rights
from .models import Act, Announcement

MAX_LENGTH = 300
CACHE_KEY, CACHE_SECONDS = "announcement", 60


def current() -> str:
    """In the active language if it was written in it, or else as it was written."""
    found = cache.get(CACHE_KEY)
    if found is None:
        found = Announcement.objects.values_list("texts", "until").first() or ({}, None)
        cache.set(CACHE_KEY, found, CACHE_SECONDS)
    texts, until = found
    if not texts or until <= timezone.now():
        return ""
    return texts.get(get_language()) or next(iter(texts.values()))


def post(moderator: User, texts: Mapping[str, str], length: timedelta) -> None:
    """It replaces the last one. Its words are the audit entry's reason."""
    written = {language: text for language, text in texts.items() if text}
    _replace(moderator, Act.ANNOUNCE, "\n".join(written.values()), written, length)


def take_down(moderator: User, reason: str) -> None:
    _replace(moderator, Act.UNANNOUNCE, reason, {}, timedelta())


@transaction.atomic
def _replace(moderator: User, act: Act, reason: str, texts: Mapping[str, str], length: timedelta) -> None:
    rights.authorise(moderator)
    audit.record(moderator, act, reason)
    Announcement.objects.update_or_create(defaults={"texts": texts, "until": timezone.now() + length})
    cache.delete(CACHE_KEY)
    transaction.on_commit(lambda: cache.delete(CACHE_KEY))  # A page may have cached the old one meanwhile.
