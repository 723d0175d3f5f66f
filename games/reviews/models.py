from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Match


class Review(models.Model):
    """One match's analysis. A pending row is a queue entry, and a finished one holds the result."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DONE = "done"
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    requested_at = models.DateTimeField(default=timezone.now)

    claim = models.UUIDField(null=True, blank=True, help_text="Names the run that may write to this row.")
    claimed_until = models.DateTimeField(default=timezone.now, help_text="Then another worker may begin.")
    percent = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)

    result = models.JSONField(null=True, blank=True, help_text="As games.bots.review.analyse returns it.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                name="review_done_has_result",
                condition=Q(status="done", result__isnull=False) | ~Q(status="done") & Q(result__isnull=True),
            )
        ]
        indexes = [models.Index(name="review_queue", fields=["requested_at"], condition=Q(status="pending"))]

    def __str__(self) -> str:
        return f"Review of match {self.pk}"

    @property
    def is_claimed(self) -> bool:
        return self.claimed_until > timezone.now()
