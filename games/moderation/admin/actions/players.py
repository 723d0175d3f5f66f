"""Actions on a player."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.forms.widgets import Choices
from games.moderation import matches, players
from games.moderation.models import Act
from games.wording.durations import minutes_in_words

from .base import Action, Sentences, Text
from .many_matches import day_field, left_over, midnight

DAY_MINUTES = 24 * 60
SANCTION_MINUTES = (60, *(days * DAY_MINUTES for days in (1, 3, 7, 30, 90, 365)))
PERMANENT = 0  # The choice "For good", in place of a number of minutes.


class PlayerAction(Action[User]):
    reason_help = _("The player will read this.")
    authorise = staticmethod(players.authorise)

    @property
    def about(self) -> str:
        return self.subject.known_name


class Sanction(PlayerAction):
    """A mute or a suspension, which lasts for a chosen time."""

    act: ClassVar[Act]

    @cached_property
    def current_end(self) -> datetime | None:
        return players.sanction_end(self.subject, self.act)

    def add_fields(self) -> None:
        lengths = [(minutes, minutes_in_words(minutes)) for minutes in SANCTION_MINUTES]
        choices = [*lengths, (PERMANENT, _("For good"))]
        self.fields["minutes"] = forms.TypedChoiceField(
            label=_("For how long?"), choices=choices, coerce=int, widget=Choices
        )
        if self.current_end:
            self.fields["shorten"] = forms.BooleanField(
                label=_("Shorten it"),
                help_text=_("Tick this only if the standing sanction should end sooner."),
                required=False,
            )

    @property
    def length(self) -> timedelta | None:
        return timedelta(minutes=self.cleaned_data["minutes"]) or None

    @property
    def shorten(self) -> bool:
        return bool(self.cleaned_data.get("shorten"))

    def length_sentences(self) -> Sentences:
        until = players.end_of(self.length)
        sentences: list[Text] = [_("It lasts until a moderator lifts it.")]
        if minutes := self.cleaned_data["minutes"]:
            sentence = _("It lasts %(time)s from now, then ends by itself.")
            sentences = [sentence % {"time": minutes_in_words(minutes)}]
        if self.current_end and until < self.current_end:
            sentences.append(_("That shortens the standing sanction, and the audit log will say so."))
        return sentences


class Warn(PlayerAction):
    slug = "warn"
    title = _("Warn")
    done = _("The player is warned.")
    fixed_explanation = [_("The player gets a notice, and the warning stays in their history.")]

    def perform(self) -> None:
        players.warn(self.moderator, self.subject, self.reason)


class Mute(Sanction):
    slug = "mute"
    act = Act.MUTE
    title = _("Mute")
    done = _("The player is muted.")

    def explanation(self) -> Sentences:
        return [_("The player can still play, but cannot write in any chat."), *self.length_sentences()]

    def perform(self) -> None:
        players.mute(self.moderator, self.subject, self.reason, self.length, shorten=self.shorten)


class Unmute(PlayerAction):
    slug = "unmute"
    title = _("Lift the mute")
    done = _("The mute is lifted.")
    answers_reports = False
    fixed_explanation = [_("The player can write in chats again.")]

    @staticmethod
    def applies_to(subject: User) -> bool:
        return subject.is_muted

    def perform(self) -> None:
        players.unmute(self.moderator, self.subject, self.reason)


class Suspend(Sanction):
    slug = "suspend"
    act = Act.SUSPEND
    title = _("Suspend")
    done = _("The player is suspended.")
    severe = True
    authorise = staticmethod(players.check_suspension)

    def explanation(self) -> Sentences:
        return [
            _("The player is logged out everywhere, cannot log in, and leaves the leaderboard."),
            *self.length_sentences(),
        ]

    def perform(self) -> None:
        players.suspend(self.moderator, self.subject, self.reason, self.length, shorten=self.shorten)


class Unsuspend(PlayerAction):
    slug = "unsuspend"
    title = _("Lift the suspension")
    done = _("The suspension is lifted.")
    answers_reports = False
    fixed_explanation = [_("The player can log in again, and returns to the leaderboard.")]

    @staticmethod
    def applies_to(subject: User) -> bool:
        return subject.is_suspended

    def perform(self) -> None:
        players.unsuspend(self.moderator, self.subject, self.reason)


class VoidAll(PlayerAction):
    slug = "void-matches"
    title = _("Void their matches")
    done = _("The matches in the preview are voided.")
    severe = True
    reason_help = _("The player and all their opponents will read this.")

    def add_fields(self) -> None:
        today = timezone.localdate()
        for name, label, day in [("first", _("First day"), None), ("last", _("Last day"), today)]:
            self.fields[name] = day_field(label, day)
        self.fields["last"].help_text = _("Every match in play on one of these days is voided.")

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and first > last:
            self.add_error("last", _("The last day cannot be before the first."))
        return self.cleaned_data

    @property
    def period(self) -> tuple[datetime, datetime]:
        return midnight(self.cleaned_data["first"]), midnight(self.cleaned_data["last"]) + timedelta(days=1)

    def explanation(self) -> Sentences:
        found = matches.played_between(self.subject, *self.period)
        return [
            _("You can undo the void of a finished match on its page."),
            *left_over(self.moderator, found),
        ]

    def perform(self) -> None:
        matches.void_all(self.moderator, self.subject, self.reason, *self.period)


ALL = [Warn, Mute, Unmute, Unsuspend, Suspend, VoidAll]
