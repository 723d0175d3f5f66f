"""Actions on a match."""

from collections.abc import Iterable
from datetime import timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Choices, Segmented
from games import wording
from games.models import Match, Seat, Status
from games.moderation import matches
from games.services import forfeits, interventions
from games.tournaments import match_changes
from games.wording.durations import minutes_in_words

from .base import Action, Sentences

EXTRA_MINUTES = (1, 5, 15, 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)


def seat_label(seat: Seat) -> str:
    return f"{seat.name} ({wording.colour_name(seat.colour)})"


def seat_field(seats: Iterable[Seat]) -> forms.ChoiceField:
    choices = [(seat.colour, seat_label(seat)) for seat in seats]
    only = choices[0][0] if len(choices) == 1 else None
    return forms.ChoiceField(label=_("Player"), choices=choices, initial=only, widget=Choices)


class MatchAction(Action[Match]):
    authorise = staticmethod(matches.authorise)

    @property
    def about(self) -> str:
        return f"{self.subject}: {', '.join(seat.name for seat in self.subject.seating)}"


class Void(MatchAction):
    slug = "void"
    title = _("Void the match")
    done = _("The match is voided.")
    severe = True
    applies_to = staticmethod(interventions.has_result_or_will)

    def explanation(self) -> Sentences:
        is_final = self.subject.status == Status.ACTIVE
        return [_("This cannot be undone.") if is_final else _("You can undo this later.")]

    def perform(self) -> None:
        matches.void(self.moderator, self.subject.pk, self.reason)


class Restore(MatchAction):
    slug = "restore"
    title = _("Undo the void")
    done = _("The result counts again.")
    applies_to = staticmethod(interventions.is_restorable)

    def perform(self) -> None:
        matches.restore(self.moderator, self.subject.pk, self.reason)


class UndoForfeit(MatchAction):
    slug = "undo-forfeit"
    title = _("Undo a forfeit")
    done = _("The match is voided, and goes on in a new one.")

    @staticmethod
    def applies_to(subject: Match) -> bool:
        return bool(forfeits.undoable(subject)) and not match_changes.is_called_off(subject)

    def add_fields(self) -> None:
        self.fields["colour"] = seat_field(forfeits.undoable(self.subject))

    def explanation(self) -> Sentences:
        seen = _("The players may already have seen this match’s record and review.")
        return [seen] if self.subject.is_over else []

    def perform(self) -> None:
        matches.undo_forfeit(self.moderator, self.subject.pk, self.reason, self.cleaned_data["colour"])


class Declare(MatchAction):
    slug = "declare"
    title = _("Declare the result")
    done = _("The result is declared.")
    applies_to = staticmethod(interventions.has_result_or_will)

    def add_fields(self) -> None:
        for seat in self.subject.seating:
            self.fields[f"place_{seat.colour}"] = forms.TypedChoiceField(
                label=_("Place of %(name)s") % {"name": seat_label(seat)},
                help_text="" if self.fields else _("1 is the winner. Players can share a place."),
                choices=[(place, place) for place in range(1, self.subject.players + 1)],
                coerce=int,
                initial=seat.place,
                widget=Segmented,
            )

    def perform(self) -> None:
        places = {seat.colour: self.cleaned_data[f"place_{seat.colour}"] for seat in self.subject.seating}
        matches.declare(self.moderator, self.subject.pk, self.reason, places)


class Remove(MatchAction):
    slug = "remove"
    title = _("Remove a player")
    done = _("The player is removed.")
    severe = True

    @staticmethod
    def applies_to(subject: Match) -> bool:
        return subject.status == Status.ACTIVE

    def add_fields(self) -> None:
        self.fields["colour"] = seat_field(s for s in self.subject.seating if s.user_id and not s.left)

    def perform(self) -> None:
        matches.remove(self.moderator, self.subject.pk, self.reason, self.cleaned_data["colour"])


class Pause(MatchAction):
    slug = "pause"
    title = _("Pause the match")
    done = _("The match is paused.")
    answers_reports = False

    @staticmethod
    def applies_to(subject: Match) -> bool:
        return subject.status == Status.ACTIVE and not subject.paused

    def perform(self) -> None:
        matches.set_paused(self.moderator, self.subject.pk, self.reason, paused=True)


class Resume(MatchAction):
    slug = "resume"
    title = _("Resume the match")
    done = _("The match goes on.")
    answers_reports = False

    @staticmethod
    def applies_to(subject: Match) -> bool:
        return subject.paused

    def perform(self) -> None:
        matches.set_paused(self.moderator, self.subject.pk, self.reason, paused=False)


class GiveTime(MatchAction):
    slug = "time"
    title = _("Give time")
    done = _("The time is added.")

    @staticmethod
    def applies_to(subject: Match) -> bool:
        return bool(interventions.timed_seats(subject))

    def add_fields(self) -> None:
        self.fields["colour"] = seat_field(interventions.timed_seats(self.subject))
        self.fields["minutes"] = forms.TypedChoiceField(
            label=_("Extra time"),
            choices=[(minutes, minutes_in_words(minutes)) for minutes in EXTRA_MINUTES],
            coerce=int,
            initial=5 if self.subject.timing.is_live else 24 * 60,
        )

    def explanation(self) -> Sentences:
        seat, minutes = self.subject.seat(self.cleaned_data["colour"]), self.cleaned_data["minutes"]
        return [_("%(name)s gets %(time)s more.") % {"name": seat.name, "time": minutes_in_words(minutes)}]

    def perform(self) -> None:
        extra = timedelta(minutes=self.cleaned_data["minutes"])
        matches.give_time(self.moderator, self.subject.pk, self.reason, self.cleaned_data["colour"], extra)


ALL = [Pause, Resume, GiveTime, Declare, UndoForfeit, Restore, Remove, Void]
