from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import mentions
from accounts.models import User
from games.models import Match
from games.models.append_only import AppendOnlyModel
from games.tournaments.models import Tournament

from .report import Report


class Act(models.TextChoices):
    """What a moderator did. The values are stored, so they never change; the labels may."""

    VOID = "void", _("Voided a match")
    RESTORE = "restore", _("Undid a void")
    UNDO_FORFEIT = "undo_forfeit", _("Undid a forfeit")
    DECLARE = "declare", _("Declared a result")
    REMOVE = "remove", _("Removed a player from a match")
    PAUSE = "pause", _("Paused a match")
    RESUME = "resume", _("Resumed a match")
    GIVE_TIME = "give_time", _("Gave time")
    HIDE = "hide", _("Hid a chat message")
    WARN = "warn", _("Warned a player")
    MUTE = "mute", _("Muted a player")
    UNMUTE = "unmute", _("Lifted a mute")
    SUSPEND = "suspend", _("Suspended a player")
    UNSUSPEND = "unsuspend", _("Lifted a suspension")
    LABEL_BOT = "label_bot", _("Labelled an account as a bot")
    UNLABEL_BOT = "unlabel_bot", _("Removed a bot label")
    VOID_ALL = "void_all", _("Voided a player's matches")
    OFF_LADDER = "off_ladder", _("Took a player off the ladder")
    ON_LADDER = "on_ladder", _("Put a player back on the ladder")
    RESET_LINK = "reset_link", _("Issued a password reset link")
    RIGHTS = "rights", _("Changed someone's rights")
    UPHOLD = "uphold", _("Upheld a report")
    DISMISS = "dismiss", _("Dismissed a report")
    RENAME_TOURNAMENT = "rename_tournament", _("Renamed a tournament")
    STOP_TOURNAMENT = "stop_tournament", _("Stopped a tournament")
    REMOVE_ENTRANT = "remove_entrant", _("Removed a player from a tournament")
    UNDO_ORGANISER = "undo_organiser", _("Undid an act of a tournament’s organiser")
    RESUME_TOURNAMENT = "resume_tournament", _("Resumed a tournament")
    RENAME_GROUP = "rename_group", _("Renamed a group and erased its note")
    NAME_LEADER = "name_leader", _("Named a group’s leader")
    REMOVE_MEMBER = "remove_member", _("Removed someone from a group")
    CLOSE_GROUP = "close_group", _("Closed a group")
    ANNOUNCE = "announce", _("Posted an announcement")
    UNANNOUNCE = "unannounce", _("Took an announcement down")
    INVITE = "invite", _("Made a sign-up link")
    UNINVITE = "uninvite", _("Withdrew a sign-up link")
    PAUSE_CLOCKS = "pause_clocks", _("Paused all clocks")
    RESUME_CLOCKS = "resume_clocks", _("Restarted all clocks")
    DOWNLOAD_BACKUP = "download_backup", _("Downloaded a backup")


class AuditEntry(AppendOnlyModel):
    """One action of a moderator. It holds ids, never names, so that deleting an account erases its name."""

    at = models.DateTimeField(_("time"), default=timezone.now)
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("moderator")
    )
    act = models.CharField(_("action"), max_length=20, choices=Act)
    reason = mentions.TextWithNames(_("reason"))
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("player"),
    )
    # Guests' matches are deleted after a while, which must neither fail nor change the entry.
    match = models.ForeignKey(
        Match,
        models.DO_NOTHING,
        db_constraint=False,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("match"),
    )
    report = models.ForeignKey(Report, models.PROTECT, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, blank=True, help_text="What changed, as codes and numbers.")
    own_case = models.BooleanField(default=False, help_text="The moderator had a part in the case.")

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")
        default_permissions = ["view"]
        indexes = [models.Index(name="audit_by_act", fields=["act", "-id"])]

    def __str__(self) -> str:
        return gettext("Audit entry #%(number)s") % {"number": self.pk}

    def players_concerned(self) -> models.QuerySet[User]:
        ids = [self.moderator_id, self.player_id, self.report.reporter_id if self.report else None]
        ids += [seat.user_id for seat in self.match.seating] if self.match else []
        if "tournament" in self.details:
            ids.append(Tournament.objects.get(pk=self.details["tournament"]).organiser_id)
        return User.objects.filter(pk__in=set(filter(None, ids)))
