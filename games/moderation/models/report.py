from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import mentions
from accounts.models import User
from games.models import Match


class Report(models.Model):
    """A player's complaint. It refers to its subject by foreign keys, and copies nothing from it."""

    class Kind(models.TextChoices):
        MATCH = "match", _("Match")
        PLAYER = "player", _("Player")
        MESSAGE = "message", _("Chat message")
        TOURNAMENT = "tournament", _("Tournament")
        ANSWER = "answer", _("A moderator’s decision")

    class Topic(models.TextChoices):
        ABUSE = "abuse", _("Insults, threats or spam")
        CHEATING = "cheating", _("Cheating, or losing on purpose")
        STALLING = "stalling", _("Wasting time on purpose")
        NAME = "name", _("An offensive name")
        FAULT = "fault", _("The site made a mistake")
        DECISION = "decision", _("An answer to a moderator’s decision")
        OTHER = "other", _("Something else")

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    MAX_TEXT_LENGTH = 2000

    kind = models.CharField(_("about"), max_length=10, choices=Kind)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports_made", verbose_name=_("reported by")
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="reports_received",
        verbose_name=_("player"),
    )
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, blank=True, related_name="reports", verbose_name=_("match")
    )
    message = models.ForeignKey("chat.Message", models.SET_NULL, null=True, blank=True, related_name="+")
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    topic = models.CharField(_("topic"), max_length=10, choices=Topic)
    text = mentions.TextWithNames(max_length=MAX_TEXT_LENGTH, blank=True)
    created_at = models.DateTimeField(_("sent"), default=timezone.now)

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        default_permissions = ["view"]
        permissions = [("moderate", "Can act on reports, matches, chat and players")]
        constraints = [
            models.CheckConstraint(
                name="report_closed_says_when",
                condition=Q(status="open", closed_at__isnull=True)
                | ~Q(status="open") & Q(closed_at__isnull=False),
            )
        ]
        indexes = [models.Index(name="report_by_status", fields=["status", "id"])]

    def __str__(self) -> str:
        return gettext("Report #%(number)s") % {"number": self.pk}

    def players_concerned(self) -> models.QuerySet[User]:
        """Not a tournament's entrants, since anyone can become one. Its organiser is the `player`."""
        seated = self.match.people if self.match else []
        return User.objects.filter(
            pk__in=[self.reporter_id, self.player_id or 0, *(each.pk for each in seated)]
        )
