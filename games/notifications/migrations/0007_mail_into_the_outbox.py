from typing import Any

from django.db import migrations
from django.utils import timezone

KINDS_WITH_A_NOTICE = ("challenge", "paired", "timed_out", "result", "cancelled")


def move_mail(apps: Any, schema_editor: Any) -> None:
    names = ("Mailbox", "MailItem", "Notice", "OutboxItem", "Receiver")
    Mailbox, MailItem, Notice, OutboxItem, Receiver = (
        apps.get_model("notifications", name) for name in names
    )
    now = timezone.now()
    # Retries and quiet hours are worked out again, by the new rules.
    Receiver.objects.update(claimed_until=now, failures=0)
    OutboxItem.objects.update(due_at=now)
    for alert in OutboxItem.objects.filter(kind__in=KINDS_WITH_A_NOTICE):
        notices = Notice.objects.filter(user=alert.user_id, match=alert.match_id)
        alert.notice = notices.filter(kind=alert.kind).last()
        alert.seen = not notices.filter(kind__in=[alert.kind, "match_moderated"], read=False).exists()
        alert.save()
    for mailbox in Mailbox.objects.filter(failures=0):
        Receiver.objects.create(user_id=mailbox.user_id, format="mail", paused_until=mailbox.claimed_until)
    for mail in MailItem.objects.select_related("notice").order_by("pk"):
        about = mail.notice if mail.notice and mail.notice.kind in KINDS_WITH_A_NOTICE else mail
        OutboxItem.objects.create(
            user_id=mail.user_id,
            receiver=Receiver.objects.get_or_create(user_id=mail.user_id, format="mail")[0],
            kind=about.kind,
            match_id=about.match_id,
            notice_id=mail.notice_id,
            turn_started_at=mail.turn_started_at,
            created_at=mail.created_at,
        )


class Migration(migrations.Migration):
    dependencies = [("notifications", "0006_one_outbox")]

    operations = [migrations.RunPython(move_mail)]
