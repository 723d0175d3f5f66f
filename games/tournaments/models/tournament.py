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
from games.models import CLOCKS, Clock, Member
from games.models.terms import WithHouseRules

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser


def new_invite() -> str:
    """Short, so that its QR code reads from across a room."""
    return secrets.token_urlsafe(12)


class Series(models.Model):
    """Tournaments on a schedule. Until it ends, exactly one is open, and the next copies that one's terms."""

    class Repeat(models.TextChoices):
        WEEKLY = "weekly", _("Every week")
        MONTHLY = "monthly", _("Every month")

    repeat = models.CharField(max_length=10, choices=Repeat)
    first_start = models.DateTimeField(help_text="Every date follows from this one, in `time_zone`.")
    time_zone = models.CharField(max_length=64)
    latest_start = models.DateTimeField(help_text="The last date used, even if its tournament was moved.")
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"series {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.pk])

    @cached_property
    def latest(self) -> "Tournament":
        """The series has this one's name, organiser and invite."""
        return self.tournaments.select_related("organiser").latest("pk")


class Tournament(WithHouseRules):
    class System(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")

    class Status(models.TextChoices):
        OPEN = "open", _("Open for entries")
        ACTIVE = "active", _("Under way")
        FINISHED = "finished", _("Over")
        CANCELLED = "cancelled", _("Called off")

    class EndReason(models.TextChoices):
        """Why it did not play all its rounds."""

        NO_PAIRINGS = (
            "no_pairings",
            _("It ended early, because another round would bring nobody a new opponent."),
        )
        TOO_FEW = "too_few", _("There were fewer than two players.")
        BY_ORGANISER = "by_organiser", _("Its organiser called it off.")
        FINISHED_EARLY = "finished_early", _("Its organiser finished it early.")
        UNATTENDED = "unattended", _("It ended early, because nobody was running it any more.")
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
    at_word = models.BooleanField(default=False, help_text="The organiser starts each round, the first too.")
    allows_vacation = models.BooleanField(default=True)
    series = models.ForeignKey(Series, models.PROTECT, null=True, blank=True, related_name="tournaments")
    old_scoring = models.BooleanField(default=False, help_text="It ended before FIDE's rules were adopted.")
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last whose tables may start.")
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises with every change of players or results."
    )
    due_at = models.DateTimeField(null=True, blank=True, help_text="When the worker should next look at it.")
    remind_at = models.DateTimeField(null=True, blank=True, help_text="Cleared once entrants are reminded.")
    paused = models.BooleanField(default=False)
    is_round_called = models.BooleanField(default=False, help_text="The organiser has asked for the next.")
    waiting_since = models.DateTimeField(null=True, blank=True, help_text="Set while no clock of it runs.")
    ended_at = models.DateTimeField(null=True, blank=True)
    end_reason = models.CharField(
        max_length=16, choices=EndReason, blank=True, help_text="While it runs, this means: finish it now."
    )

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
    def is_slow(self) -> bool:
        return CLOCKS[self.clock].is_slow

    @property
    def is_all_at_once(self) -> bool:
        """All its rounds start together."""
        return self.system == self.System.ROUND_ROBIN and self.is_slow

    @property
    def is_on_boards(self) -> bool:
        """No table gets a match, and the organiser enters every result."""
        return self.clock == Clock.NONE

    @property
    def is_running(self) -> bool:
        """False too while it is being finished."""
        return self.status == self.Status.ACTIVE and not self.end_reason

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def takes_entries(self) -> bool:
        is_late = self.is_running and self.system == self.System.SWISS
        return self.status == self.Status.OPEN or (is_late and self.round < (self.rounds or 0))

    @property
    def link(self) -> str:
        """The path that lets anyone in, or in a group, any member."""
        return self.get_absolute_url() + self.invite_query

    @property
    def lasting_series(self) -> Series | None:
        return self.series if self.series and not self.series.ended_at else None

    @property
    def invite_query(self) -> str:
        return f"?invite={self.invite}" if self.private and not self.group_id else ""

    def is_run_by(self, user: "User | AnonymousUser") -> bool:
        """Its organiser, and in a group also the leaders."""
        if not isinstance(user, User) or user.is_child or not user.has_access:
            return False
        if self.group_id is None:
            return user.pk == self.organiser_id
        members = Member.objects.filter(group=self.group_id, user=user)
        return (members if user.pk == self.organiser_id else members.filter(is_leader=True)).exists()

    def includes(self, user: "User | AnonymousUser") -> bool:
        """Whether they organise it, or have entered."""
        return bool(user.pk) and (self.organiser_id == user.pk or self.entrants.filter(user=user.pk).exists())

    def admits(self, user: "User | AnonymousUser", invite: str = "") -> bool:
        if permissions.is_admitted(user, self, invite):
            return True
        if self.group_id or permissions.is_child(user) or not user.pk:
            return False
        # Whoever has entered one date of a series was given the invite that its other dates share.
        alike = Tournament.objects.filter(series=self.series_id, invite=self.invite)
        return self.includes(user) or bool(self.series_id and alike.filter(entrants__user=user.pk).exists())

    def visible_to(self, user: "User | AnonymousUser", invite: str = "") -> bool:
        return self.admits(user, invite) or permissions.may_see_all(user)
