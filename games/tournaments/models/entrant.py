from collections.abc import Collection

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FOR_GOOD
from games.models.seat import MAX_NICKNAME_LENGTH

from .tournament import Tournament


class Entrant(models.Model):
    """An account, or someone whose name the organiser typed."""

    class Out(models.TextChoices):
        WITHDREW = "withdrew", _("Withdrew")
        ABSENT = "absent", _("Did not show up")
        REMOVED = "removed", _("Removed by a moderator")
        EXCLUDED = "excluded", _("Removed by the organiser")

    REMOVALS = (Out.REMOVED, Out.EXCLUDED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    nickname = models.CharField(max_length=MAX_NICKNAME_LENGTH, blank=True)
    in_person = models.BooleanField(default=False, help_text="Has no screen, so their tables get no match.")
    entered_at = models.DateTimeField(default=timezone.now, help_text="No-shows count from then.")
    out = models.CharField(max_length=10, choices=Out, blank=True, help_text="Why they are no longer paired.")
    rank = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Set while it is finished.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="entrant_once", fields=["tournament", "user"])]

    def __str__(self) -> str:
        return f"player {self.player} in tournament {self.tournament_id}"

    @property
    def player(self) -> int:
        """Their number in tables and standings: the account's id, or a negative one for a typed name."""
        return self.user_id or -self.pk

    @staticmethod
    def among(players: Collection[int]) -> Q:
        return Q(user__in=players) | Q(pk__in=[-player for player in players])

    @property
    def name(self) -> str:
        return self.user.name_in(self.tournament.group_id) if self.user else self.known_name

    @property
    def unmarked_name(self) -> str:
        return self.user.unmarked(self.name) if self.user else self.name

    @property
    def has_bot_account(self) -> bool:
        return self.user is not None and self.user.is_bot

    @property
    def known_name(self) -> str:
        """For moderators."""
        return self.user.known_name if self.user else self.nickname or str(_("Erased name"))

    @property
    def has_access(self) -> bool:
        return self.user is None or self.user.has_access

    @property
    def is_removed(self) -> bool:
        return self.out in self.REMOVALS

    @property
    def is_banned(self) -> bool:
        return self.user is not None and self.user.suspended_until == FOR_GOOD
