from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Match


class Notice(models.Model):
    """A notification. Its text is rendered when it is shown, so it follows the player's current language."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=40, help_text="Names a template in notifications/kinds/.")
    params = models.JSONField(default=dict, blank=True)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(name="notice_by_user", fields=["user", "-id"]),
            models.Index(name="notice_unread", fields=["user"], condition=Q(read=False)),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for user {self.user_id}"


class MailItem(models.Model):
    """One item queued for a player's next mail. It is deleted once it is sent or outdated."""

    class Kind(models.TextChoices):
        TURN = "turn"
        WARNING = "warning"
        NOTICE = "notice"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    turn_started_at = models.DateTimeField(null=True, blank=True, help_text="Says which turn is meant.")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(db_index=True, help_text="When the worker next looks at it.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="mail_item_has_subject",
                condition=Q(kind="notice", notice__isnull=False)
                | Q(kind__in=["turn", "warning"], match__isnull=False, turn_started_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} for user {self.user_id}"


class Mailbox(models.Model):
    """One player's sending state: the worker's claim, and the earliest time for the next mail."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="mailbox"
    )
    claim = models.UUIDField(null=True, help_text="Token of the worker that holds it.")
    claimed_until = models.DateTimeField(
        db_column="closed_until",
        help_text="A worker is sending, a mail has just gone, or a failed one is waiting to be tried again.",
    )
    failures = models.PositiveIntegerField(default=0, help_text="Failed sends in a row.")

    def __str__(self) -> str:
        return f"mailbox of user {self.user_id}"


class WarnedDeadline(models.Model):
    """The deadline of a match that its player was last warned of."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="warned")
    turn_started_at = models.DateTimeField()
    deadline = models.DateTimeField()

    def __str__(self) -> str:
        return f"match {self.match_id}, due {self.deadline}"
