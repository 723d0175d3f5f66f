from datetime import UTC, datetime
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import bot_mark, spelling
from config.display.choices import Theme
from config.models import SiteSettings

from .first_admin import FirstAdminLink
from .mail import MailFailure

# The end of a permanent suspension or mute. Well before year 9999, so that it fits in every time zone.
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


class FoldedName(models.TextField):
    """The case-folded username, set on every save and bulk create. SQLite cannot fold case beyond ASCII."""

    derive = staticmethod(spelling.fold)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        value = self.derive(model_instance.username)
        setattr(model_instance, self.attname, value)
        return value


class NameShape(FoldedName):
    """The username in a form that is the same for look-alike names."""

    derive = staticmethod(spelling.shape)


class UserManager(auth.UserManager["User"]):
    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        """Lower case throughout, which is how allauth looks addresses up."""
        return super().normalize_email(email).lower()

    def locked(self, pk: int) -> "User":
        """The user, locked until the transaction ends. Rows that refer to them can still be inserted."""
        return self.select_for_update(no_key=True).get(pk=pk)

    def get_by_natural_key(self, username: str | None) -> "User":
        """Also finds look-alikes, which makes `createsuperuser` say that the name is taken."""
        name = username or ""
        found = self.filter(name_folded=spelling.fold(name)).first()
        return found or self.get(name_shape=spelling.shape(name))


class User(auth.AbstractUser):
    class Kind(models.TextChoices):
        PERSON = "person", _("Player")
        GUEST = "guest", _("Guest")
        CHILD = "child", _("Private account")
        DELETED = "deleted", _("Deleted account")

    class Mail(models.TextChoices):
        PROMPT = "prompt", _("At once, grouped together")
        DAILY = "daily", _("Once a day")
        OFF = "off", _("Never")

    class Confirm(models.TextChoices):
        AUTO = "auto", _("On touch screens")
        ON = "on", _("Always")
        OFF = "off", _("Never")

    name_folded = FoldedName(unique=True, editable=False, blank=True)
    name_shape = NameShape(unique=True, editable=False, blank=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON)
    # A program plays on this account. Not the site's own computer, which has no account: see `Seat.bot`.
    is_bot = models.BooleanField(default=False, db_default=False, editable=False)
    # The ids of the groups that a child is in now. They are kept here so that a name needs no query.
    known_in = models.JSONField(default=list, db_default=[], blank=True, editable=False)
    session_epoch = models.PositiveIntegerField(default=0, editable=False)
    password_reset_at = models.DateTimeField(null=True, blank=True, editable=False)

    # What the player chose; empty follows the browser.
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # What their browser last sent. Mail uses these, since it has no request.
    browser_language = models.CharField(max_length=8, blank=True, editable=False)
    browser_time_zone = models.CharField(max_length=64, blank=True, editable=False)

    theme = models.CharField(max_length=10, choices=Theme, default=Theme.AUTO)
    sound = models.BooleanField(default=False)
    confirm = models.CharField(max_length=10, choices=Confirm, default=Confirm.AUTO)
    mail = models.CharField(max_length=10, choices=Mail, default=Mail.PROMPT)
    # They have just confirmed an address or asked for mail, so the worker must queue what is waiting.
    mail_resumed = models.BooleanField(default=False, db_default=False, editable=False)
    # They have added a device or a webhook at some time. For all others, a move skips the query for alerts.
    uses_alerts = models.BooleanField(default=False, db_default=False, editable=False)
    live_alerts = models.BooleanField(default=False, db_default=False)
    live_alerted_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Hours of the day, in their time zone.
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True)
    chat = models.BooleanField(default=True)
    hide_presence = models.BooleanField(default=False, db_default=False)
    auto_next_match = models.BooleanField(default=False, db_default=False)

    muted_until = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True)
    suspension_reason = models.TextField(blank=True)
    # A moderator has decided that they are not ranked, and play no rated matches.
    off_ladder = models.BooleanField(default=False, db_default=False, editable=False)
    vacation_until = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(name="user_by_email", fields=["email"]),
            models.Index(name="user_guests", fields=["date_joined"], condition=Q(kind="guest")),
            models.Index(
                name="user_suspended", fields=["suspended_until"], condition=Q(suspended_until__isnull=False)
            ),
            models.Index(name="user_muted", fields=["muted_until"], condition=Q(muted_until__isnull=False)),
            models.Index(name="user_off_ladder", fields=["id"], condition=Q(off_ladder=True)),
            models.Index(name="user_mail_resumed", fields=["id"], condition=Q(mail_resumed=True)),
            models.Index(name="user_live_alerts", fields=["id"], condition=Q(live_alerts=True)),
            models.Index(name="user_staff", fields=["id"], condition=Q(is_staff=True)),
            models.Index(name="user_superusers", fields=["id"], condition=Q(is_superuser=True)),
        ]

    def __str__(self) -> str:
        return bot_mark.add(self.username) if self.is_bot else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if self.is_superuser and "is_superuser" in (kwargs.get("update_fields") or ["is_superuser"]):
            # However they were made. Or a link in an old log would work again once they were deleted.
            FirstAdminLink.objects.all().delete()

    @property
    def display_name(self) -> str:
        """What anyone may be shown, so never a child's name."""
        # Anyone can type any name, so it is marked. A moderator hides a rude one by suspending its guest.
        if self.is_named_guest and not self.suspended_until:
            return gettext("%(name)s (guest)") % {"name": self.first_name}
        name = self.username if self.kind == self.Kind.PERSON else str(self.Kind(self.kind).label)
        return bot_mark.add(name) if self.is_bot else name

    @property
    def known_name(self) -> str:
        """For the members of their groups, for themselves, and for moderators."""
        return self.first_name if self.is_child else self.display_name

    def name_in(self, group_id: int | None) -> str:
        """For a match or a tournament of that group, or of none."""
        return self.known_name if group_id in self.known_in else self.display_name

    def unmarked(self, name: str) -> str:
        """One of their names without a bot's mark, for the API and records, which programs read."""
        return bot_mark.remove(name) if self.is_bot else name

    @property
    def is_child(self) -> bool:
        return self.kind == self.Kind.CHILD

    @property
    def has_account(self) -> bool:
        """Neither a guest nor deleted."""
        return self.kind in (self.Kind.PERSON, self.Kind.CHILD)

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_named_guest(self) -> bool:
        """A guest who typed a name to accept an invitation."""
        return self.is_guest and bool(self.first_name)

    @property
    def may_play_people(self) -> bool:
        return self.has_account or self.is_named_guest

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_on_vacation(self) -> bool:
        """False as soon as it has run out. The worker restarts their clocks some seconds later."""
        return self.vacation_until is not None and self.vacation_until > timezone.now()

    @property
    def has_access(self) -> bool:
        """Whether this account's sessions and tokens are accepted."""
        return self.is_active and self.kind != self.Kind.DELETED and not self.is_suspended

    @property
    def verified_email(self) -> str:
        """The address that mail may go to, or an empty string. One query."""
        addresses = self.emailaddress_set.filter(verified=True).order_by("-primary")  # type: ignore[attr-defined]
        return addresses.values_list("email", flat=True).first() or ""

    @property
    def mail_failure(self) -> MailFailure | None:
        """Why the last message to one of their addresses failed, the confirmed address first. One query."""
        return MailFailure.objects.filter(address__user=self).order_by("-address__verified").first()

    @property
    def mail_language(self) -> str:
        return self.language or self.browser_language or SiteSettings.cached().language

    @property
    def mail_time_zone(self) -> str:
        return self.time_zone or self.browser_time_zone or "UTC"

    def end_sessions(self) -> None:
        """Log them out everywhere. Open sockets close at the hub's next check, or by `push.disconnect`."""
        User.objects.filter(pk=self.pk).update(session_epoch=F("session_epoch") + 1)
        self.refresh_from_db(fields=["session_epoch"])

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        # Django ends a session whose hash has changed, so raising the epoch ends them all.
        value = f"{self.password}:{self.session_epoch}"
        return salted_hmac("accounts.User.session", value, secret=secret, algorithm="sha256").hexdigest()
