from django.conf import settings
from django.db import models
from django.db.models import F

from games.models import Match

from . import elo
from .stats import Outcome


class Ladder(models.Model):
    """One game's ranking. Every writer of that game's ratings locks this row first.

    `edition` says which of two sets of standings is in use; a large rebuild fills the other, then switches.
    `census` is {shelf: {level: number of standings}}, which gives ranks and totals without counting rows.
    """

    game = models.CharField(max_length=20, primary_key=True)
    edition = models.PositiveSmallIntegerField(default=0, help_text="Which set of standings is live: 0 or 1.")
    census = models.JSONField(default=dict, help_text="How many live standings are at each shelf and level.")
    stale_from = models.PositiveBigIntegerField(
        null=True, help_text="Results from this finishing order on await a rebuild."
    )
    claim = models.CharField(max_length=32, blank=True, help_text="Token of the worker that holds it.")
    claimed_until = models.DateTimeField(null=True, help_text="When the claim expires.")
    failures = models.PositiveIntegerField(default=0, help_text="Failed rebuilds in a row.")

    def __str__(self) -> str:
        return self.game

    @classmethod
    def read(cls, game: str) -> "Ladder":
        return cls.objects.filter(pk=game).first() or cls(game=game)

    @classmethod
    def lock(cls, game: str) -> "Ladder":
        """In a transaction. Lock matches before it and tournaments after it, or writers may deadlock."""
        return cls.objects.select_for_update(no_key=True).get_or_create(pk=game)[0]

    @property
    def standings(self) -> models.QuerySet["Standing"]:
        return Standing.objects.filter(ladder=self.game, edition=self.edition)


class Entry(elo.RoundedChange, models.Model):
    """A row of the ledger: how one match changed one player's rating."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="rating_entries", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_entries", db_index=False
    )
    game = models.CharField(max_length=20)
    number = models.PositiveIntegerField(help_text="1 for this player's first rated match of this game.")
    before = models.FloatField()
    change = models.FloatField()
    outcome = models.PositiveSmallIntegerField(choices=[(each.value, each.name.lower()) for each in Outcome])

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(name="entry_once", fields=["match", "user"])]
        indexes = [models.Index(name="entry_history", fields=["user", "game", "number"])]

    def __str__(self) -> str:
        return f"{self.before:.1f} {self.change:+.1f}"

    @property
    def after(self) -> float:
        return self.before + self.change


class Shelf(models.TextChoices):
    """Where the leaderboard lists a player: by default or only with the idle, among bots, or nowhere."""

    ACTIVE = "active"
    IDLE = "idle"
    ACTIVE_BOT = "active_bot"
    IDLE_BOT = "idle_bot"
    HIDDEN = "hidden"


class StandingQuerySet(models.QuerySet["Standing"]):
    def live(self) -> "StandingQuerySet":
        return self.filter(edition=F("ladder__edition"))


class Standing(models.Model):
    """A player's rating and totals in one game. Read through `live()`, which skips the unused edition.

    `level` is the leaderboard's sort key: the rounded rating, plus a large offset once it is not provisional.
    """

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="+", db_index=False)
    edition = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    rating = models.FloatField()
    matches = models.PositiveIntegerField()
    recent = models.JSONField(help_text="The last few changes, oldest first.")
    tally = models.JSONField(help_text="Won, drawn and lost, by number of seats.")
    last_played = models.DateTimeField()

    level = models.IntegerField(
        help_text="The whole rating, raised above all provisional ones unless it is one."
    )
    shelf = models.CharField(max_length=10, choices=Shelf, help_text="Where the ladder's census counts it.")

    objects = StandingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="standing_once", fields=["ladder", "edition", "user"])]
        indexes = [
            models.Index(name="standing_order", fields=["ladder", "edition", "-level", "-rating", "user"])
        ]

    def __str__(self) -> str:
        return f"{self.ladder_id} {self.shown}"

    @property
    def shown(self) -> int:
        return elo.rounded(self.rating)

    @property
    def provisional(self) -> bool:
        return self.matches < elo.PROVISIONAL_MATCHES

    @property
    def wins(self) -> int:
        return sum(counts[Outcome.WON] for counts in self.tally.values())

    @property
    def trend(self) -> int:
        return self.shown - elo.rounded(self.rating - sum(self.recent))
