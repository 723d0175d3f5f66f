from django.db.models import F

from .models import User


def end_sessions(user: User) -> None:
    """Log this user out everywhere. Open sockets close at the hub's next check, unless the caller does it."""
    User.objects.filter(pk=user.pk).update(session_epoch=F("session_epoch") + 1)
    user.refresh_from_db(fields=["session_epoch"])
