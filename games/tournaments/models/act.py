from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .entrant import Entrant
from .table import Table
from .tournament import Tournament


class OrganiserAct(models.Model):
    """Something that an organiser did. Whoever can see the tournament can read it."""

    class Kind(models.TextChoices):
        EDIT = "edit", _("Changed the tournament")
        START = "start", _("Started the tournament before its set time")
        ADD = "add", _("Entered %(name)s")
        REMOVE = "remove", _("Removed %(name)s")
        READMIT = "readmit", _("Let %(name)s back in")
        PAUSE = "pause", _("Paused the tournament")
        RESUME = "resume", _("Resumed the tournament")
        FINISH = "finish", _("Finished the tournament early")
        TO_BOARD = "to_board", _("Moved table %(table)s of round %(round)s to a real board")
        RESULT = "result", _("Entered the result of table %(table)s in round %(round)s")
        CORRECT = "correct", _("Corrected the result of table %(table)s in round %(round)s")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="acts")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=Kind)
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, blank=True, related_name="+")
    places_before = models.JSONField(null=True, blank=True)
    out_before = models.CharField(max_length=10, blank=True)
    is_undone = models.BooleanField(default=False, help_text="By a moderator.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.describe(self.entrant.name if self.entrant else "")

    def describe(self, entrant_name: str) -> str:
        return self.get_kind_display() % {
            "name": entrant_name,
            "table": self.table and self.table.number,
            "round": self.table and self.table.round,
        }

    @property
    def by_name(self) -> str:
        return self.by.name_in(self.tournament.group_id)
