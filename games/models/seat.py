from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from .bot_names import BOT_NAMES, bot_name
from .choices import LeaveReason

MAX_NICKNAME_LENGTH = 20


class Seat(models.Model):
    """A colour of an account, the computer, or a person on the host's device. An empty seat has no row."""

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="seats", db_index=False)
    colour = models.CharField(_("colour"), max_length=1)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=10, choices=BOT_NAMES, blank=True)
    nickname = models.CharField(
        max_length=MAX_NICKNAME_LENGTH, blank=True, help_text="The name typed for it, on one device."
    )
    accepted = models.BooleanField(default=True, help_text="False while a challenge awaits its answer.")
    quick = models.BooleanField(default=False, db_default=False, help_text="Taken by one-click play.")
    word = models.CharField(max_length=64, blank=True, help_text="This seat's contribution to the dice.")
    word_by_server = models.BooleanField(default=False)

    is_awaited = models.BooleanField(
        default=False, db_default=False, help_text="Has not turned up since the match started."
    )
    has_acted = models.BooleanField(default=False, help_text="Has chosen an action, not only forced ones.")
    bank = models.DurationField(null=True, blank=True, help_text="Time left, between this seat's turns.")
    wants_cancel = models.BooleanField(default=False)
    left = models.CharField(_("left"), max_length=10, choices=LeaveReason, blank=True)
    place = models.PositiveSmallIntegerField(_("place"), null=True, blank=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        indexes = [models.Index(name="seat_awaited", fields=["match"], condition=Q(is_awaited=True))]
        constraints = [
            models.UniqueConstraint(name="seat_colour_once", fields=["match", "colour"]),
            models.UniqueConstraint(name="seat_user_once", fields=["user", "match"]),
            models.CheckConstraint(
                name="seat_user_or_bot",
                condition=Q(user__isnull=False, bot="") | Q(user__isnull=True) & ~Q(bot="", nickname=""),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.bot:
            return bot_name(self.bot, self.colour, [seat.colour for seat in self.match.seating if seat.bot])
        if self.nickname or self.user is None:
            return self.nickname
        if self.user.is_child and self.match.private and not self.match.has_several_people:
            return self.user.known_name
        return self.user.name_in(self.match.group_id)

    @property
    def unmarked_name(self) -> str:
        return self.user.unmarked(self.name) if self.user and not self.nickname else self.name

    @property
    def has_bot_account(self) -> bool:
        return self.user is not None and self.user.is_bot

    @property
    def uses_host_device(self) -> bool:
        """A person plays it on the host's device, with the host's account."""
        return self.match.is_on_one_device and not self.bot
