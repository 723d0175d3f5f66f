"""Groups and their members. Only games.groups and games.children write them."""

import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import mentions
from accounts.models import User
from games import catalog

from .choices import Clock
from .terms import Terms


def new_group_invite() -> str:
    """Short, so that its QR code reads from across a room."""
    return secrets.token_urlsafe(12)


class Group(models.Model):
    """A class, a family or a club. A closed one has no name and no members, and is kept for its matches."""

    name = mentions.TextWithNames(blank=True)
    note = mentions.TextWithNames(blank=True)
    invite = models.CharField(max_length=32, default=new_group_invite, unique=True)
    free_chat = models.BooleanField(default=False, help_text="Matches with a child allow typed messages.")
    usual = models.JSONField(default=dict, help_text="By game: goal, clock, and faces by number of players.")
    created_at = models.DateTimeField(default=timezone.now)
    is_closed = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("group")
        verbose_name_plural = _("groups")
        default_permissions = ()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])

    def players_concerned(self) -> models.QuerySet[User]:
        return User.objects.filter(memberships__group=self.pk or 0)

    @cached_property
    def title(self) -> str:
        return str(_("Closed group")) if self.is_closed else mentions.to_names(self.name)

    @property
    def leaders(self) -> models.QuerySet[User]:
        return User.objects.filter(memberships__group=self, memberships__is_leader=True).order_by("pk")

    @property
    def has_children(self) -> bool:
        return self.members.filter(user__kind=User.Kind.CHILD).exists()

    def usual_by_game(self) -> list[tuple[catalog.Game, Terms]]:
        return [(game, self.usual_terms(slug)) for slug, game in catalog.GAMES.items()]

    def usual_terms(self, game: str, players: int = 2) -> Terms:
        """Until a leader chooses, the shortest match, without a clock."""
        chosen = self.usual.get(game, {})
        return Terms(
            game,
            players,
            chosen.get("clock", Clock.NONE),
            goal=chosen.get("goal", catalog.GAMES[game].shortest_goal),
            faces=chosen.get("faces", {}).get(str(players), ""),
            group_id=self.pk,
        )


class Member(models.Model):
    """The row is deleted when they leave, so that every query of this table is about present members."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_leader = models.BooleanField(default=False)
    in_care = models.BooleanField(default=False, help_text="This group's leaders manage the child's account.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="member_once", fields=["group", "user"]),
            models.UniqueConstraint(name="member_in_care_once", fields=["user"], condition=Q(in_care=True)),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} in group {self.group_id}"

    @property
    def role(self) -> str:
        return "leader" if self.is_leader else "child" if self.user.is_child else "member"

    @property
    def may_organise(self) -> bool:
        """A tournament's name is typed text, which only leaders may put before children."""
        return self.is_leader or not self.group.has_children
