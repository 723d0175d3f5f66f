"""Sessions. Anyone can make a visitor's, so those are kept for less time, and within a total size."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from config.queries import CompiledQuery

VISITOR_LIFETIME = timedelta(days=30)
RENEWAL_INTERVAL = timedelta(days=1)
MAX_VISITOR_BYTES = 50_000_000
ROWS_PER_DELETE = 500
"""On SQLite, each delete blocks every move."""


class SessionStore(db.SessionStore):
    is_due_for_renewal = False
    """Whether it belongs to a log-in, and was last saved long ago. Saving it starts its lifetime again."""

    def load(self) -> dict[str, Any]:
        rows = _data_and_expiry(self.session_key or "")
        if not rows or rows[0][1] <= timezone.now():
            self._session_key = None  # As Django does, so that a visitor cannot choose their key.
            return {}
        [(encoded, expiry)] = rows
        data = self.decode(encoded)
        if auth.SESSION_KEY in data and "_session_expiry" not in data:  # A fixed end is never put off.
            saved_at = expiry - timedelta(seconds=settings.SESSION_COOKIE_AGE)
            self.is_due_for_renewal = saved_at + RENEWAL_INTERVAL < timezone.now()
        return data

    def get_session_cookie_age(self) -> int:
        if auth.SESSION_KEY in self:
            return super().get_session_cookie_age()
        return int(VISITOR_LIFETIME.total_seconds())


@CompiledQuery
def _data_and_expiry(key: str) -> QuerySet[Session, Any]:
    return Session.objects.filter(pk=key).values_list("session_data", "expire_date")


def clear_sessions() -> None:
    """Worker job: delete the expired sessions, and the oldest visitors' ones past `MAX_VISITOR_BYTES`."""
    SessionStore.clear_expired()
    # These are all the visitors' sessions, and those of players who last came five months ago.
    rows = Session.objects.filter(expire_date__lte=timezone.now() + VISITOR_LIFETIME)
    if rows.aggregate(size=Sum(Length("session_data"), default=0))["size"] <= MAX_VISITOR_BYTES:
        return
    size, keys = 0, []
    for session in rows.order_by("-expire_date").iterator(100):
        if auth.SESSION_KEY not in session.get_decoded():
            size += len(session.session_data)
            if size > MAX_VISITOR_BYTES:
                keys.append(session.pk)
    for first in range(0, len(keys), ROWS_PER_DELETE):
        rows.filter(pk__in=keys[first : first + ROWS_PER_DELETE]).delete()
