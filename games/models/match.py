import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import DEFAULT_DB_ALIAS, models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.queries import CompiledQuery, columns
from games import catalog
from games.records import proof
from games.rules.interface import BadHouseRules, Ruleset, State, UnknownRules

from .choices import CLOCKS, LIVE_CLOCKS, CasualReason, Clock, EndReason, Status, Timing
from .kinds import TRAITS, Kind, Traits
from .seat import Seat
from .terms import WithHouseRules

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser

    from accounts.models import User

logger = logging.getLogger(__name__)


def new_invite() -> str:
    return secrets.token_urlsafe(16)


class Match(WithHouseRules):
    """One playing of a game, from the open table to the result."""

    # The table, as it was opened.
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PEOPLE)
    game = models.CharField(_("game"), max_length=20)
    rules_version = models.PositiveSmallIntegerField(_("rules version"))
    players = models.PositiveSmallIntegerField(_("players"))
    clock = models.CharField(_("clock"), max_length=10, choices=Clock, default=Clock.THREE_DAYS)
    rated = models.BooleanField(_("rated"))
    casual_reason = models.CharField(max_length=10, choices=CasualReason, blank=True)
    private = models.BooleanField(_("private"), default=False)
    invite = models.CharField(max_length=32, default=new_invite, unique=True)
    challenge = models.BooleanField(default=False, help_text="Its seats were offered to named players.")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    rematch_of = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="rematches")
    origin = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="The match that it goes on from.",
    )
    tournament = models.ForeignKey(
        "tournaments.Tournament",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="matches",
        db_index=False,
    )
    group = models.ForeignKey(
        "games.Group", models.PROTECT, null=True, blank=True, related_name="matches", db_index=False
    )
    allows_vacation = models.BooleanField(default=True, db_default=True)
    quick = models.BooleanField(default=False, help_text="Opened by one-click play, so it may be merged.")
    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True, help_text="When the open table lapses.")

    # Play. The position is computed from the log, and cached here.
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every visible change.")
    seq = models.PositiveIntegerField(_("events"), default=0)
    snapshot = models.JSONField(null=True, blank=True, help_text="Holds hidden information.")
    seed = models.CharField(
        max_length=64, default=proof.new_seed, help_text="Secret until the match has ended."
    )
    draws = models.PositiveIntegerField(default=0, help_text="Chance events so far.")
    position_key = models.CharField(  # noqa: DJ001  Null keeps other matches out of its index.
        max_length=16, null=True, blank=True, help_text="Set while people play it: see position_keys.py."
    )
    inherited = models.PositiveIntegerField(default=0, help_text="Its first events, copied from elsewhere.")
    takebacks = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)

    # The turn.
    to_act = models.CharField(max_length=1, blank=True)
    waiting_for = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    waiting_for_bot = models.BooleanField(default=False)
    turn_started_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, help_text="Set while the clock runs.")
    time_held = models.DurationField(
        null=True, blank=True, help_text="Time left, while the clock is stopped."
    )
    paused = models.BooleanField(_("paused"), default=False)
    awaits_players = models.BooleanField(
        default=False, db_default=False, help_text="Its clock has yet to start: see services/arrivals.py."
    )

    # The end.
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    end_reason = models.CharField(max_length=20, choices=EndReason, blank=True)
    finish_order = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Its place among this game's rated results. Kept when voided."
    )
    replaced_by = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Set by undoing a forfeit, or by merging two tables.",
    )

    _found_as: Sequence[Any] | None = None
    """Its row, from when `find` has locked it until it is first saved."""

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        constraints = [
            models.CheckConstraint(name="match_players", condition=Q(players__range=(2, 4))),
            models.CheckConstraint(
                name="match_casual_says_why",
                condition=Q(rated=True, casual_reason="") | Q(rated=False) & ~Q(casual_reason=""),
            ),
            models.UniqueConstraint(name="match_finish_order", fields=["game", "finish_order"]),
        ]
        indexes = [
            models.Index(name="match_by_status", fields=["status", "-id"]),
            models.Index(name="match_by_game", fields=["game", "-id"]),
            models.Index(name="match_origin", fields=["origin"], condition=Q(origin__isnull=False)),
            models.Index(
                name="match_replaced", fields=["replaced_by"], condition=Q(replaced_by__isnull=False)
            ),
            models.Index(
                name="match_tournament", fields=["tournament"], condition=Q(tournament__isnull=False)
            ),
            models.Index(
                name="match_position", fields=["position_key"], condition=Q(position_key__isnull=False)
            ),
            models.Index(name="match_group", fields=["group", "status"], condition=Q(group__isnull=False)),
            models.Index(name="match_own_dice", fields=["host"], condition=Q(faces__gt="")),
            models.Index(name="match_going", fields=["clock"], condition=Q(ended_at__isnull=True)),
            models.Index(name="match_paused", fields=["id"], condition=Q(paused=True)),
            models.Index(name="match_awaiting", fields=["id"], condition=Q(awaits_players=True)),
            models.Index(name="match_due", fields=["deadline"], condition=Q(deadline__isnull=False)),
            models.Index(
                name="match_waiting", fields=["waiting_for"], condition=Q(waiting_for__isnull=False)
            ),
            models.Index(
                name="match_bot_turn", fields=["turn_started_at"], condition=Q(waiting_for_bot=True)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.catalog_game.title} #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @classmethod
    def live_now(cls) -> QuerySet["Match"]:
        """Open tables and running matches with a live clock. The `match_going` index serves this filter."""
        return cls.objects.filter(ended_at=None, clock__in=LIVE_CLOCKS)

    @classmethod
    def find(cls, pk: int, *, lock: bool = False) -> "Match | None":
        """`lock` needs a transaction, and lasts until its end."""
        rows = (_locked_match_row if lock else _match_row)(pk)
        if not rows:
            return None
        match = cls.from_db(DEFAULT_DB_ALIAS, (), rows[0])
        match._found_as = rows[0] if lock else None
        return match

    def save(self, *args: Any, **kwargs: Any) -> None:
        self._found_as = None
        super().save(*args, **kwargs)

    def save_changes(self) -> None:
        """Writing every column would also rewrite each of the table's indexes, on every move."""
        if self._found_as is None:
            return self.save()
        found = zip(columns(Match), self._found_as, strict=True)
        return self.save(update_fields=[name for name, value in found if getattr(self, name) != value])

    @property
    def catalog_game(self) -> catalog.Game:
        return catalog.GAMES[self.game]

    @property
    def rules(self) -> Ruleset:
        """Raises `UnknownRules`."""
        for printed in self.catalog_game.rulesets:
            with suppress(BadHouseRules):
                rules = printed.with_house_rules(self.players, *self.house)
                if rules.version == self.rules_version:
                    return rules
        raise UnknownRules("unknown_rules")

    @property
    def has_known_rules(self) -> bool:
        try:
            return self.rules is not None
        except UnknownRules:
            return False

    @property
    def traits(self) -> Traits:
        return TRAITS[self.kind]

    @property
    def timing(self) -> Timing:
        return CLOCKS[self.clock]

    @property
    def time_left(self) -> timedelta | None:
        """What the seat to act has left, or None where no clock applies."""
        return self.deadline - timezone.now() if self.deadline else self.time_held

    def is_on_vacation(self, seat: Seat) -> bool:
        """Whether a vacation stops that seat's clock here."""
        return bool(self.timing.is_slow and self.allows_vacation and seat.user and seat.user.vacation_until)

    @property
    def is_on_first_move(self) -> bool:
        """Whether the seat to act has `clocks.FIRST_MOVE` in place of its bank."""
        seat = self.seat(self.to_act)
        return self.timing.is_live and (not seat.has_acted if self.traits.is_paired else seat.is_awaited)

    @property
    def colours(self) -> tuple[str, ...]:
        # Not from `rules`: lists need them even for a match whose rules version is unknown.
        return self.catalog_game.rules().seats(self.players)

    @property
    def is_over(self) -> bool:
        """Once true it stays true."""
        return self.status not in (Status.OPEN, Status.ACTIVE)

    @property
    def shows_secrets(self) -> bool:
        """Whether its seed, hidden faces and review may be shown.

        A replacement has the same faces as the match that it replaces, and as any played on from that.
        """
        return self.last_replacement.is_over and (self.origin is None or self.origin.shows_secrets)

    @property
    def last_replacement(self) -> "Match":
        """Itself, unless it has been replaced."""
        return self.replaced_by.last_replacement if self.replaced_by else self

    @property
    def original_events(self) -> int:
        """How many of its first events others played. After an undone forfeit, they are its players' own."""
        return self.inherited if self.traits.is_practice else 0

    @property
    def seed_hash(self) -> str:
        return proof.seed_hash(self.seed)

    @cached_property
    def seating(self) -> list[Seat]:
        """The seats in turn order, with their users: one query, or none after prefetching `seats__user`."""
        prefetched = "seats" in getattr(self, "_prefetched_objects_cache", ())
        seats = self.seats.all() if prefetched else self._read_seats()
        return sorted(seats, key=lambda seat: self.colours.index(seat.colour))

    def _read_seats(self) -> Iterator[Seat]:
        width, user_model = len(Seat._meta.concrete_fields), get_user_model()
        for row in _seat_and_user_rows(self.pk):
            seat = Seat.from_db(DEFAULT_DB_ALIAS, (), row[:width])
            seat.match = self
            seat.user = user_model.from_db(DEFAULT_DB_ALIAS, (), row[width:]) if seat.user_id else None
            yield seat

    @property
    def names(self) -> dict[str, str]:
        """Players' names by colour."""
        return {seat.colour: seat.name for seat in self.seating}

    @property
    def unmarked_names(self) -> dict[str, str]:
        return {seat.colour: seat.unmarked_name for seat in self.seating}

    @property
    def people(self) -> list["User"]:
        """The seated accounts, in turn order."""
        return [seat.user for seat in self.seating if seat.user]

    @property
    def has_several_people(self) -> bool:
        """Counts accounts. People who share one device are one."""
        return not self.is_on_one_device and sum(seat.user_id is not None for seat in self.seating) > 1

    @property
    def host_name(self) -> str:
        return self.host.name_in(self.group_id) if self.host else ""

    @property
    def is_on_one_device(self) -> bool:
        return self.kind == Kind.ONE_DEVICE

    @cached_property
    def state(self) -> State:
        """The whole position, hidden parts included: show only its `view`."""
        if self.seq:
            try:
                return self.rules.load(self.snapshot)
            except ValueError:
                logger.warning("Match %s has a damaged snapshot; using its log.", self.pk)
        return self.replay()

    def replay(self, until: int | None = None) -> State:
        """The position after the first `until` events of the log. Raises `RulesError` on a damaged log."""
        state = self.rules.start(self.players)
        for text in self.events.values_list("text", flat=True)[: self.seq if until is None else until]:
            state = state.apply(text)
        return state

    def seat(self, colour: str) -> Seat:
        return next(seat for seat in self.seating if seat.colour == colour)

    def seat_of(self, user: "User | AnonymousUser") -> Seat | None:
        return self.seat_played_by(user.pk)

    def seat_played_by(self, user_id: int | None) -> Seat | None:
        """On one device, the host plays whichever person's seat is to act."""
        own = next((seat for seat in self.seating if user_id and seat.user_id == user_id), None)
        if own and user_id == self.host_id and self.to_act and self.seat(self.to_act).uses_host_device:
            return self.seat(self.to_act)
        return own

    def colour_of(self, user: "User | AnonymousUser") -> str | None:
        seat = self.seat_of(user)
        return seat.colour if seat else None

    def is_in_turn(self, user_id: int, turn_started_at: datetime | None) -> bool:
        """Whether the turn of that user that began then is still going on."""
        same_turn = bool(self.to_act) and self.turn_started_at == turn_started_at
        return same_turn and self.seat(self.to_act).user_id == user_id


@CompiledQuery
def _match_row(pk: int) -> QuerySet[Match, Any]:
    return Match.objects.filter(pk=pk).values_list(*columns(Match))


@CompiledQuery
def _locked_match_row(pk: int) -> QuerySet[Match, Any]:
    return Match.objects.select_for_update(no_key=True).filter(pk=pk).values_list(*columns(Match))


@CompiledQuery
def _seat_and_user_rows(match_id: int) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(match=match_id).values_list(
        *columns(Seat), *columns(get_user_model(), "user__")
    )
