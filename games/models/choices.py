"""The choices of a match's fields. Stored values never change; labels may."""

from datetime import timedelta
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _


class Status(models.TextChoices):
    OPEN = "open", _("Waiting for players")
    ACTIVE = "active", _("In play")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")
    VOIDED = "voided", _("Voided")


class CasualReason(models.TextChoices):
    """Why a table is not rated."""

    CHOSEN = "chosen", _("Not rated: this table was opened as a casual one.")
    NO_CLOCK = "no_clock", _("Not rated: matches without a clock are always casual.")
    BOTS = "bots", _("Not rated: matches with the computer are always casual.")
    HOUSE_RULES = "house", _("Not rated: a short match, or one with a player’s own dice, is always casual.")
    REPEATED = "repeated", _("Not rated: these players have played many rated matches together today.")
    PRACTICE = "practice", _("Not rated: this is a practice match.")
    GROUP = "group", _("Not rated: a group’s matches stay off the site’s leaderboard.")
    FORFEIT = "forfeit", _("Not rated: a player forfeited before everyone had played.")
    ORGANISER = "organiser", _("Not rated: its organiser is one of the players.")
    CUT_SHORT = "cut_short", _("Not rated: its organiser stepped in.")
    # A player is off the ladder. Anyone can read the reason, so it does not say that.
    OTHER = "other", _("This match is not rated.")


class EndReason(models.TextChoices):
    """Why a match ended. When the rules ended it, the final position holds their own reason."""

    RULES = "rules", _("The match was played to its end.")
    DECLARED = "declared", _("A moderator declared the result.")
    STOPPED = "stopped", _("A moderator stopped the match.")
    COUNTED = "counted", _("The organiser stopped play, and the position decided the result.")
    NOT_BEGUN = "not_begun", _("The organiser stopped play before anyone had moved.")
    TAKEN_OVER = "taken_over", _("The organiser ended it here, and enters its result by hand.")
    NO_SHOW = "no_show", _("Nobody was there to play it.")
    EARLY_LEAVE = "early_leave", _("A player left before everyone had played.")
    EARLY_TIMEOUT = "early_timeout", _("A player ran out of time before everyone had played.")
    AGREED = "agreed", _("All the players agreed to cancel.")
    ABANDONED = "abandoned", _("Only the computer was still playing.")
    GIVEN_UP = "given_up", _("The players stopped before the end.")
    WITHDRAWN = "withdrawn", _("The table was closed before it started.")
    DECLINED = "declined", _("The challenge was declined.")
    EXPIRED = "expired", _("The table did not fill up in time.")


class LeaveReason(models.TextChoices):
    RESIGNED = "resigned", _("Resigned")
    TIMEOUT = "timeout", _("Ran out of time")
    REMOVED = "removed", _("Removed by a moderator")
    EXCLUDED = "excluded", _("Removed by the organiser")


class Clock(models.TextChoices):
    DAY = "1d", _("1 day a turn")
    THREE_DAYS = "3d", _("3 days a turn")
    WEEK = "7d", _("7 days a turn")
    THREE_DAY_BANK = "3d+4h", _("3 days in all, plus 4 hours a turn")
    WEEK_BANK = "7d+12h", _("7 days in all, plus 12 hours a turn")
    FAST = "5+10", _("Live: 5 minutes, plus 10 seconds a turn")
    RELAXED = "15+20", _("Live: 15 minutes, plus 20 seconds a turn")
    NONE = "none", _("No clock")


class Timing(NamedTuple):
    """A clock gives `per_turn`, or a `bank` for the whole match with an `increment` after each turn."""

    per_turn: timedelta | None = None
    bank: timedelta | None = None
    increment: timedelta = timedelta()
    is_live: bool = False

    @property
    def is_slow(self) -> bool:
        """It counts in days. "No clock" is neither slow nor live."""
        return bool(self.per_turn or self.bank) and not self.is_live


CLOCKS: dict[str, Timing] = {
    Clock.DAY: Timing(per_turn=timedelta(days=1)),
    Clock.THREE_DAYS: Timing(per_turn=timedelta(days=3)),
    Clock.WEEK: Timing(per_turn=timedelta(days=7)),
    Clock.THREE_DAY_BANK: Timing(bank=timedelta(days=3), increment=timedelta(hours=4)),
    Clock.WEEK_BANK: Timing(bank=timedelta(days=7), increment=timedelta(hours=12)),
    Clock.FAST: Timing(bank=timedelta(minutes=5), increment=timedelta(seconds=10), is_live=True),
    Clock.RELAXED: Timing(bank=timedelta(minutes=15), increment=timedelta(seconds=20), is_live=True),
    Clock.NONE: Timing(),
}
SLOW_CLOCKS = [clock for clock, timing in CLOCKS.items() if timing.is_slow]
LIVE_CLOCKS = [clock for clock, timing in CLOCKS.items() if timing.is_live]
