import httpx2
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.models import CLOCKS, Match

NOTICE_ROUTES = {
    "backup_failed": "admin:index",
    "mail_failed": "account_email",
    "receiver_off": "alerts",
    "reports": "admin:moderation_report_changelist",
}


class Notice(models.Model):
    """A notification. Its text is rendered when it is shown, so it follows the player's current language."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=40, help_text="Names a template in notifications/kinds/.")
    params = models.JSONField(default=dict, blank=True)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(name="notice_by_user", fields=["user", "-id"]),
            models.Index(name="notice_unread", fields=["user"], condition=Q(read=False)),
        ]
        constraints = [
            models.UniqueConstraint(
                name="reports_notice_once", fields=["user"], condition=Q(kind="reports", read=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} for user {self.user_id}"

    @property
    def path(self) -> str:
        """The page that it is about, if any."""
        if self.match:
            return self.match.get_absolute_url()
        if "tournament" in self.params:
            return reverse("tournament", args=[self.params["tournament"]])
        if "group" in self.params and self.params.get("match"):
            return f"{reverse('group_chat', args=[self.params['group']])}?match={self.params['match']}"
        if "group" in self.params:
            return reverse("group", args=[self.params["group"]])
        if self.kind == "off_ladder" and self.user.off_ladder:
            return f"{reverse('report')}?answer"
        return reverse(NOTICE_ROUTES[self.kind]) if self.kind in NOTICE_ROUTES else ""


class WarnedDeadline(models.Model):
    """The deadline of a match that its player was last warned of."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="warned")
    turn_started_at = models.DateTimeField()
    deadline = models.DateTimeField()

    def __str__(self) -> str:
        return f"match {self.match_id}, due {self.deadline}"


class Receiver(models.Model):
    """One way to reach a player: their mailbox, a device that takes Web Push, or a webhook."""

    class Format(models.TextChoices):
        MAIL = "mail"
        PUSH = "push", _("Device")
        NTFY = "ntfy", "ntfy"
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"
        JSON = "json", "JSON"

    class Problem(models.TextChoices):
        PRIVATE = "private", _("Its address is on a private network.")
        UNKNOWN_HOST = "unknown_host", _("Its address was not found.")
        NO_CONNECTION = "no_connection", _("We could not connect to it.")
        TIMEOUT = "timeout", _("It did not answer in time.")
        REFUSED = "refused", _("It refused the alert.")
        LIMITED = "limited", _("The service is limiting how many alerts this site may send.")
        NO_CONTACT = "no_contact", _("Apple refuses alerts until this site has a public contact address.")
        GONE = "gone", _("It no longer exists.")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="receivers")
    format = models.CharField(max_length=10, choices=Format)
    url = models.TextField(help_text="Secret: whoever has it can write to the receiver.")
    secret = models.CharField(max_length=64, blank=True, help_text="Signs JSON, or is a device's `auth` key.")
    created_at = models.DateTimeField(default=timezone.now)

    # A device only. It outlasts its session, so that alerts go on when its player logs in there again.
    name = models.CharField(max_length=60, blank=True)
    public_key = models.CharField(max_length=100, blank=True)
    session = models.ForeignKey(Session, models.SET_NULL, null=True, blank=True, related_name="+")
    auth_hash = models.CharField(max_length=64, blank=True)

    enabled = models.BooleanField(default=True)
    claim = models.UUIDField(null=True, help_text="Token of the worker that holds it.")
    claimed_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, help_text="The worker's own errors in a row.")
    paused_until = models.DateTimeField(default=timezone.now, help_text="Nothing is sent to it before then.")
    tried_at = models.DateTimeField(null=True, blank=True)
    problem = models.CharField(max_length=20, choices=Problem, blank=True, help_text="Of the last try.")
    status = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The last try's HTTP status.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="device_once", fields=["url", "user"], condition=Q(format="push")),
            models.UniqueConstraint(name="mailbox_once", fields=["user"], condition=Q(format="mail")),
        ]

    def __str__(self) -> str:
        return f"{self.format} for user {self.user_id}"

    @property
    def is_device(self) -> bool:
        return self.format == self.Format.PUSH

    @property
    def name_or_host(self) -> str:
        """Holds no part of the address's path, which is secret."""
        return self.name or httpx2.URL(self.url).host

    @property
    def label(self) -> str:
        """Enough to recognise it. It ends before the token in an address of Discord or Slack."""
        url = httpx2.URL(self.url)
        return self.name or Truncator(url.host + url.path.rstrip("/")).chars(45)

    @property
    def is_logged_out(self) -> bool:
        """Whether it is a device whose log-in has ended."""
        if not self.session or self.session.expire_date <= timezone.now():
            return self.is_device
        return self.auth_hash != self.user.get_session_auth_hash()

    @property
    def is_revoked(self) -> bool:
        """Whether it is a webhook from before the account's old access was revoked."""
        revoked_at = self.user.password_reset_at
        return self.format in WEBHOOK_FORMATS and revoked_at is not None and revoked_at >= self.created_at


WEBHOOK_FORMATS = [Receiver.Format.NTFY, Receiver.Format.DISCORD, Receiver.Format.SLACK, Receiver.Format.JSON]


class OutboxItem(models.Model):
    """One thing that a player has yet to be told. It is deleted once it is sent or no longer matters.

    It is written with no receiver, which costs a move one query. The worker then copies it for each.
    """

    class Kind(models.TextChoices):
        """The values are also the types of JSON events. Those that are notices too have the same name."""

        TURN = "turn", _("Your turn")
        WARNING = "warning", _("Time is running out")
        CHALLENGE = "challenge", _("New challenge")
        LIVE_STARTED = "live_started", _("Your live match has started")
        LIVE_WANTED = "live_wanted", _("Someone wants a live match")
        PAIRED = "paired", _("Your tournament match has started")
        TIMED_OUT = "timed_out", _("Your time ran out")
        RESULT = "result", _("Your match is over")
        CANCELLED = "cancelled", _("Your match is cancelled")
        REMINDER = "reminder", _("Reminder")
        REPORTS = "reports", _("New report")
        BACKUP_FAILED = "backup_failed", _("A backup failed")
        TEST = "test", _("Test from Tessera")
        NOTICE = "notice"  # Any other notice. It goes only by mail.

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # With constraints, deleting a receiver or a notice could fail while the worker is making a copy.
    receiver = models.ForeignKey(Receiver, models.CASCADE, null=True, related_name="+", db_constraint=False)
    notice = models.ForeignKey(
        Notice,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )
    kind = models.CharField(max_length=20, choices=Kind)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    turn_started_at = models.DateTimeField(null=True, blank=True, help_text="Says which turn is meant.")
    seen = models.BooleanField(default=False, help_text="The player knows, so only programs are told.")
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True, help_text="When it is next looked at.")
    held_under = models.TextField(blank=True, help_text="The player's settings that `due_at` follows from.")
    failures = models.PositiveIntegerField(default=0, help_text="Failed sends in a row.")

    def __str__(self) -> str:
        return f"{self.kind} for user {self.user_id}"

    @property
    def is_about_a_turn(self) -> bool:
        return self.kind in (self.Kind.TURN, self.Kind.WARNING)

    @property
    def is_for_mail(self) -> bool:
        """Mail would come too late for a turn in a live match."""
        if self.match and self.is_about_a_turn:
            timing = CLOCKS.get(self.match.clock)  # A damaged match must not hold up the others.
            return not self.seen and timing is not None and not timing.is_live
        return self.notice_id is not None


class PushKey(models.Model):
    """The site's VAPID key. As a row, it is the same for all servers and is in every backup."""

    private_pem = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(name="one_push_key", condition=Q(id=1))]

    def __str__(self) -> str:
        return "push key"
