"""What stops clocks in many matches at once: a site-wide pause, an outage, a vacation."""

from django.conf import settings
from django.db import models
from django.db.models import Q


class SiteClock(models.Model):
    """The site-wide pause, the last heartbeats, and what shows a restore. There is one row."""

    paused = models.BooleanField(default=False, help_text="A moderator has stopped every clock.")
    served_at = models.DateTimeField(null=True, help_text="The last sign of life from a web server.")
    worked_at = models.DateTimeField(null=True, help_text="The last sign of life from a worker.")
    generation = models.CharField(max_length=12, default="", help_text="Changes when a backup is restored.")
    storage_id = models.CharField(max_length=100, default="", help_text="Where that generation began.")

    class Meta:
        constraints = [models.CheckConstraint(name="one_site_clock", condition=Q(id=1))]

    def __str__(self) -> str:
        return "site clock"

    @classmethod
    def load(cls, *, lock: bool = False) -> "SiteClock":
        rows = cls.objects.select_for_update() if lock else cls.objects.all()
        return rows.get_or_create(pk=1)[0]


class Vacation(models.Model):
    """One vacation. The end of the current one is also in `User.vacation_until`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="vacations")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    over = models.BooleanField(default=False)
    ran_out = models.BooleanField(default=False, help_text="It ended by itself.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_vacation_at_a_time", fields=["user"], condition=Q(over=False))
        ]

    def __str__(self) -> str:
        return f"{self.started_at:%Y-%m-%d} to {self.ends_at:%Y-%m-%d}"
