from django.conf import settings
from django.db import models
from django.utils import timezone

from games.bots.evidence import Count, Counts
from games.models import Match


class Screening(models.Model):
    """One match's screening. It is kept apart from the players' review, which anyone can open."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    done = models.BooleanField(default=False)

    claim = models.UUIDField(null=True, blank=True, help_text="Names the run that may write to this row.")
    claimed_until = models.DateTimeField(default=timezone.now, help_text="Then another worker may begin.")
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Screening of match {self.pk}"


class ScreenedSeat(models.Model):
    """How one account played in one screened match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    grade = models.JSONField(null=True, blank=True, help_text="As in a review, if it had enough decisions.")
    close = models.PositiveSmallIntegerField(default=0)
    close_agreed = models.PositiveSmallIntegerField(default=0)
    costly = models.PositiveSmallIntegerField(default=0)
    costly_agreed = models.PositiveSmallIntegerField(default=0)
    hard_seconds = models.FloatField(null=True, blank=True, help_text="The median time for a hard decision.")
    other_seconds = models.FloatField(null=True, blank=True, help_text="The same for the other real ones.")
    by_token = models.PositiveIntegerField(default=0, help_text="How many of its actions came by API token.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="screened_seat_once", fields=["match", "user"])]

    def __str__(self) -> str:
        return f"User {self.user_id} in match {self.match_id}"

    @property
    def counts(self) -> Counts:
        return Counts(Count(self.close_agreed, self.close), Count(self.costly_agreed, self.costly))


class Evidence(models.Model):
    """What an account's screened seats in one game add up to. It is stored so that the list can be sorted."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=20)
    strength = models.FloatField(db_index=True, help_text="See games.bots.evidence.strength.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="evidence_once", fields=["user", "game"])]

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.game}"
