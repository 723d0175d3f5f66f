from django.db import models

from games.models import Match

from .tournament import Tournament


class Table(models.Model):
    """One pairing. A whole round's are stored at once, and their matches are then started one by one."""

    class State(models.TextChoices):
        PLANNED = "planned"
        PLAYING = "playing"
        DONE = "done"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    players = models.JSONField(help_text="`Entrant.player`s, in seat order. One alone has a bye.")
    withdrawn = models.JSONField(null=True, blank=True, help_text="Those whose going made it a bye.")
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    places = models.JSONField(
        null=True, blank=True, help_text="Entered by the organiser, in seat order. Null is a forfeit."
    )
    is_paused = models.BooleanField(default=False, help_text="The organiser's pause holds its match.")

    class Meta:
        default_permissions = ()
        ordering = ["round", "number"]
        constraints = [models.UniqueConstraint(name="table_once", fields=["tournament", "round", "number"])]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round} in tournament {self.tournament_id}"

    @property
    def awaits_result(self) -> bool:
        """It is played on a real board or on one device, and the organiser has yet to enter the result."""
        return self.state == self.State.PLAYING and self.match_id is None
