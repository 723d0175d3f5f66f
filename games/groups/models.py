from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from games.models import Group


class FormerMember(models.Model):
    """When someone was in a group, so that their matches still count after they have left."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="former_members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"user {self.user_id}, once in group {self.group_id}"


class Season(models.Model):
    """Only its dates. Its standings are computed from the matches."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    first_day = models.DateField()
    last_day = models.DateField()
    time_zone = models.CharField(max_length=64, help_text="Of the leader who made it.")

    class Meta:
        default_permissions = ()
        ordering = ["-first_day"]
        constraints = [models.CheckConstraint(name="season_order", condition=Q(first_day__lte=F("last_day")))]

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"

    @property
    def starts_at(self) -> datetime:
        return self._midnight(self.first_day)

    @property
    def ends_at(self) -> datetime:
        return self._midnight(self.last_day + timedelta(days=1))

    @property
    def has_started(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.time_zone))
