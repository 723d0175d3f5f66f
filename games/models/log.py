from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .append_only import AppendOnlyModel
from .match import Match


class Event(AppendOnlyModel):
    """One line of a match's log. It can be deleted only with its match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    position = models.PositiveIntegerField(_("position"), help_text="How many events came before.")
    text = models.CharField(max_length=40, help_text="In the rules' notation. May hold hidden information.")
    actor = models.CharField(max_length=1, blank=True, help_text="The seat, or nothing for chance.")
    chosen = models.BooleanField(help_text="False where the server played the only legal action, or rolled.")
    by_token = models.BooleanField(
        default=False, db_default=False, help_text="Sent with an API token. False also where nobody knows."
    )
    facts = models.JSONField(help_text="What it did, as [code, parameters] pairs that everyone may see.")
    at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        ordering = ["position"]
        constraints = [models.UniqueConstraint(name="event_position_once", fields=["match", "position"])]

    def __str__(self) -> str:
        return f"{self.match_id}:{self.position}"
