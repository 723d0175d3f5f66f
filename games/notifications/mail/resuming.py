"""Mail about what is already waiting, for a player who has just confirmed an address or asked for mail."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.models import Match, Status
from games.notifications import outbox
from games.notifications.models import Mailbox, MailItem, Notice, WarnedDeadline


def queue_waiting() -> None:
    claims.run_each(User.objects.filter(mail_resumed=True).values_list("pk", flat=True), _queue)


@transaction.atomic
def _queue(user_id: int) -> None:
    """Queues without checks: delivery drops the items that are outdated or cannot be sent."""
    if not User.objects.filter(pk=user_id, mail_resumed=True).update(mail_resumed=False):
        return
    now = timezone.now()
    items = MailItem.objects.filter(user=user_id)
    challenges = Notice.objects.filter(user=user_id, kind=outbox.CHALLENGE, read=False)
    # Replace the old rows: a worker that found no address may be about to delete them.
    items.filter(kind=MailItem.Kind.TURN).delete()
    items.filter(notice__in=challenges).delete()
    items.update(due_at=now)  # They may have been postponed until the digest.
    for notice in challenges:
        items.create(user_id=user_id, kind=MailItem.Kind.NOTICE, notice=notice, due_at=now)
    # Not by `waiting_for`, which leaves out paused matches.
    turns = Match.objects.filter(status=Status.ACTIVE, seats__user=user_id, seats__colour=F("to_act"))
    for match in turns.prefetch_related("seats__user"):
        outbox.mail_turn(match)
    WarnedDeadline.objects.filter(match__in=turns).delete()
    # Failures of the old address must not delay mail to the new one.
    Mailbox.objects.filter(pk=user_id, failures__gt=0).update(claimed_until=now, failures=0)
