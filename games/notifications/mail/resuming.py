"""Mail about what is already waiting, for a player who has just confirmed an address or asked for mail."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.models import Match, Status
from games.notifications.models import Notice, OutboxItem, Receiver, WarnedDeadline

Kind = OutboxItem.Kind


def queue_waiting() -> None:
    claims.run_each(User.objects.filter(mail_resumed=True).values_list("pk", flat=True), _queue)


@transaction.atomic
def _queue(user_id: int) -> None:
    """Queues without checks: delivery drops the items that are outdated or cannot be sent."""
    if not User.objects.filter(pk=user_id, mail_resumed=True).update(mail_resumed=False):
        return
    mailbox, _new = Receiver.objects.get_or_create(user_id=user_id, format=Receiver.Format.MAIL)
    items = OutboxItem.objects.filter(receiver=mailbox)
    # Replace the old rows: a worker that found no address may be about to delete them.
    items.filter(kind__in=[Kind.TURN, Kind.CHALLENGE]).delete()
    items.update(due_at=timezone.now(), failures=0)  # The old address's failures must not delay the new one.
    ours = {"user_id": user_id, "receiver": mailbox}
    for notice in Notice.objects.filter(user=user_id, kind=Kind.CHALLENGE, read=False):
        items.create(kind=Kind.CHALLENGE, match_id=notice.match_id, notice=notice, **ours)
    # Not by `waiting_for`, which leaves out paused matches.
    turns = Match.objects.filter(status=Status.ACTIVE, seats__user=user_id, seats__colour=F("to_act"))
    for match in turns.prefetch_related("seats__user"):
        if match.has_several_people and not match.timing.is_live:
            items.create(kind=Kind.TURN, match=match, turn_started_at=match.turn_started_at, **ours)
    WarnedDeadline.objects.filter(match__in=turns).delete()
