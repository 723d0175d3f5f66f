"""Sets up the alerts benchmark, on the real site's database."""

from django.contrib.sessions.models import Session
from django.db import transaction

from accounts.models import User
from games.models import Match
from games.notifications import outbox
from games.notifications.models import Receiver
from tests.support.receivers import Device


def give_receivers(url, format, each=1):
    """Replaces everyone's receivers."""
    Receiver.objects.all().delete()
    User.objects.update(uses_alerts=True)
    keys = Device().subscription(url) if format == "push" else {"p256dh": "", "auth": "whsec_c2VjcmV0"}
    sessions = {int(row.get_decoded()["_auth_user_id"]): row for row in Session.objects.all()}
    Receiver.objects.bulk_create(
        Receiver(
            user=user,
            url=f"{url}/{user.pk}/{number}",
            format=format,
            public_key=keys["p256dh"],
            secret=keys["auth"],
            session=sessions[user.pk] if format == "push" else None,
            auth_hash=user.get_session_auth_hash() if format == "push" else "",
        )
        for user in User.objects.all()
        for number in range(each)
    )


@transaction.atomic
def queue_turns(matches, each):
    for match in Match.objects.all()[:matches]:
        for _ in range(each):
            outbox.turn_started(match)
