import secrets
from functools import cached_property
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import mentions
from accounts.models import User
from games import catalog, permissions
from games.models import CLOCKS, Clock, Match
from games.models.terms import WithHouseRules

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser


def new_invite() -> str:
    """Short, so that its QR code reads from across a room."""
    return secrets.token_urlsafe(12)


class Tournament(WithHouseRules):
    class System(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")

    class Status(models.TextChoices):
        OPEN = "open", _("Open for entries")
        ACTIVE = "active", _("Under way")
        FINISHED = "finished", _("Over")
        CANCELLED = "cancelled", _("Called off")

    class Repeat(models.TextChoices):
        WEEKLY = "weekly", _("Every week")
        MONTHLY = "monthly", _("Every month")

    class EndReason(models.TextChoices):
        """Why it did not play all its rounds."""

        NO_PAIRINGS = (
            "no_pairings",
            _("It ended early, because another round would bring nobody a new opponent."),
        )
        TOO_FEW = "too_few", _("There were fewer than two players.")
        BY_ORGANISER = "by_organiser", _("Its organiser called it off.")
        EXPIRED = "expired", _("It was not started in time.")
        STOPPED = "stopped", _("A moderator stopped it.")

    name = mentions.TextWithNames()
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="organised_tournaments"
    )
    game = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField(help_text="Seats at a table.")
    system = models.CharField(max_length=12, choices=System)
    rounds = models.PositiveSmallIntegerField(
        null=True, help_text="A round robin's is set when it is paired."
    )
    clock = models.CharField(max_length=10, choices=Clock)
    rated = models.BooleanField()
    private = models.BooleanField()
    group = models.ForeignKey(
        "games.Group", models.PROTECT, null=True, blank=True, related_name="tournaments"
    )
    invite = models.CharField(max_length=32, default=new_invite)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Without it, the organiser starts it.")
    repeat = models.CharField(max_length=10, choices=Repeat, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last whose tables may start.")
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises with every change of players or results."
    )
    due_at = models.DateTimeField(null=True, blank=True, help_text="When the worker should next look at it.")
    ended_at = models.DateTimeField(null=True, blank=True)
    end_reason = models.CharField(max_length=12, choices=EndReason, blank=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        default_permissions = ()
        constraints = [models.CheckConstraint(name="tournament_players", condition=Q(players__range=(2, 4)))]
        indexes = [
            models.Index(name="tournament_by_status", fields=["status", "-id"]),
            models.Index(name="tournament_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    def players_concerned(self) -> models.QuerySet[User]:
        return User.objects.filter(pk=self.organiser_id)

    @cached_property
    def title(self) -> str:
        return mentions.to_names(self.name, [self.organiser])

    @property
    def catalog_game(self) -> catalog.Game:
        return catalog.GAMES[self.game]

    @property
    def is_live(self) -> bool:
        return CLOCKS[self.clock].is_live

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def takes_entries(self) -> bool:
        is_late = self.status == self.Status.ACTIVE and self.system == self.System.SWISS
        return self.status == self.Status.OPEN or (is_late and self.round < (self.rounds or 0))

    @property
    def link(self) -> str:
        """The path that lets anyone in, or in a group, any member."""
        return self.get_absolute_url() + (
            f"?invite={self.invite}" if self.private and not self.group_id else ""
        )

    def includes(self, user: "User | AnonymousUser") -> bool:
        """Whether they organise it, or have entered."""
        return bool(user.pk) and (self.organiser_id == user.pk or self.entrants.filter(user=user.pk).exists())

    def admits(self, user: "User | AnonymousUser", invite: str = "") -> bool:
        if permissions.is_admitted(user, self, invite):
            return True
        return not self.group_id and not permissions.is_child(user) and self.includes(user)

    def visible_to(self, user: "User | AnonymousUser", invite: str = "") -> bool:
        return self.admits(user, invite) or permissions.may_see_all(user)


class Entrant(models.Model):
    class Out(models.TextChoices):
        WITHDREW = "withdrew", _("Withdrew")
        ABSENT = "absent", _("Did not show up")
        REMOVED = "removed", _("Removed by a moderator")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now, help_text="No-shows count from then.")
    out = models.CharField(max_length=10, choices=Out, blank=True, help_text="Why they are no longer paired.")
    rank = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Set while it is finished.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="entrant_once", fields=["tournament", "user"])]

    def __str__(self) -> str:
        return f"user {self.user_id} in tournament {self.tournament_id}"

    @property
    def name(self) -> str:
        return self.user.name_in(self.tournament.group_id)


class Table(models.Model):
    """One pairing. A whole round's are stored at once, and their matches are then started one by one."""

    class State(models.TextChoices):
        PLANNED = "planned"
        PLAYING = "playing"
        DONE = "done"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    players = models.JSONField(help_text="Users' ids, in seat order. One alone has a bye.")
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)

    class Meta:
        default_permissions = ()
        ordering = ["round", "number"]
        constraints = [models.UniqueConstraint(name="table_once", fields=["tournament", "round", "number"])]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round} in tournament {self.tournament_id}"
