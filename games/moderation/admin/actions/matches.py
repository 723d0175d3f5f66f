"""Actions on a match."""

from collections.abc import Iterable
from datetime import timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from config.forms.widgets import Choices, Segmented
from games import wording
from games.models import EndReason, Match, Seat, Status, ending
from games.moderation import matches
from games.ratings import preview
from games.services import forfeits, interventions
from games.wording.durations import minutes_in_words

from .base import Action, Sentences, Text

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

    def place_sentences(self, places: interventions.Places) -> Sentences:
        return [
            _("Place %(place)d: %(name)s") % {"place": places[seat.colour], "name": seat_label(seat)}
            for seat in sorted(self.subject.seating, key=lambda seat: places[seat.colour])
        ]


class Void(MatchAction):
    slug = "void"
    title = _("Void the match")
    done = _("The match is voided.")
    severe = True
    applies_to = staticmethod(interventions.has_result_or_will)

    def consequences(self) -> Sentences:
        if self.subject.status == Status.ACTIVE:
            return [_("The match ends now, without a result."), _("This cannot be undone.")]
        return [_("The match counts as if it had never been played."), _("You can undo this later.")]

    def ratings(self) -> preview.Effect:
        return preview.effect(void=[self.subject])

    def perform(self) -> None:
        matches.void(self.moderator, self.subject.pk, self.reason)


class Restore(MatchAction):
    slug = "restore"
    title = _("Undo the void")
    done = _("The result counts again.")
    applies_to = staticmethod(interventions.is_restorable)

    def consequences(self) -> Sentences:
        result = self.place_sentences(interventions.stored_places(self.subject))
        return [_("The result counts again, as if it had never been voided."), *result]

    def ratings(self) -> preview.Effect:
        return preview.effect(restore=[self.subject])

    def perform(self) -> None:
        matches.restore(self.moderator, self.subject.pk, self.reason)


class UndoForfeit(MatchAction):
    slug = "undo-forfeit"
    title = _("Undo a forfeit")
    done = _("The match is voided, and goes on in a new one.")

    @staticmethod
    def applies_to(subject: Match) -> bool:
        return bool(forfeits.undoable(subject))

    def add_fields(self) -> None:
        self.fields["colour"] = seat_field(forfeits.undoable(self.subject))

    def consequences(self) -> Sentences:
        seat = self.subject.seat(self.cleaned_data["colour"])
        forfeits.events_before(self.subject, seat.colour, self.moderator)
        sentences: list[Text] = [
            _("This match is voided for good. A new one goes on from just before %(name)s left.")
            % {"name": seat.name},
            _("It has the same players and terms, new dice and full clocks. Only its result counts."),
        ]
        if self.subject.is_over:
            sentences.append(_("The players may already have seen this match’s record and review."))
        if self.subject.timing.is_live:
            sentences.append(
                _("Its clock is live, so it starts paused. Resume it once the players are there.")
            )
        return sentences

    def ratings(self) -> preview.Effect | None:
        return preview.effect(void=[self.subject]) if self.subject.status == Status.FINISHED else None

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

    @property
    def places(self) -> interventions.Places:
        wanted = {seat.colour: self.cleaned_data[f"place_{seat.colour}"] for seat in self.subject.seating}
        return interventions.checked_places(self.subject, wanted)

    def consequences(self) -> Sentences:
        if self.subject.status == Status.ACTIVE:
            first = _("The match ends now, for good, with this result.")
        else:
            first = _("This result replaces the old one, as if the match had ended this way.")
        return [first, *self.place_sentences(self.places)]

    def ratings(self) -> preview.Effect:
        return preview.effect(places={self.subject: self.places})

    def perform(self) -> None:
        matches.declare(self.moderator, self.subject.pk, self.reason, self.places)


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

    @property
    def seat(self) -> Seat:
        return interventions.removable_seat(self.subject, self.cleaned_data["colour"])

    def consequences(self) -> Sentences:
        leaves = _("%(name)s leaves the match, as if they had resigned.") % {"name": self.seat.name}
        if places := interventions.places_without(self.subject, self.seat):
            rest = [_("That ends the match."), *self.place_sentences(places)]
        elif (reason := ending.would_cancel(self.subject, self.seat)) == EndReason.ABANDONED:
            rest = [_("Only the computer would be left, so the match is cancelled.")]
        elif reason == EndReason.GIVEN_UP:
            rest = [_("It is played on one device, so the match is cancelled.")]
        elif reason:
            rest = [_("Not everyone has played yet, so the match is cancelled.")]
        else:
            rest = [_("The others play on. The player will be placed behind them when the match ends.")]
        return [leaves, *rest, _("This cannot be undone.")]

    def ratings(self) -> preview.Effect | None:
        places = interventions.places_without(self.subject, self.seat)
        return preview.effect(places={self.subject: places}) if places else None

    def perform(self) -> None:
        matches.remove(self.moderator, self.subject.pk, self.reason, self.seat.colour)


class Pause(MatchAction):
    slug = "pause"
    title = _("Pause the match")
    done = _("The match is paused.")
    answers_reports = False
    fixed_consequences = [_("The clock stops, and nobody can move until a moderator resumes the match.")]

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
    fixed_consequences = [_("Play goes on, with the time that was left at the pause.")]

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

    def consequences(self) -> Sentences:
        seat, minutes = self.subject.seat(self.cleaned_data["colour"]), self.cleaned_data["minutes"]
        return [_("%(name)s gets %(time)s more.") % {"name": seat.name, "time": minutes_in_words(minutes)}]

    def perform(self) -> None:
        extra = timedelta(minutes=self.cleaned_data["minutes"])
        matches.give_time(self.moderator, self.subject.pk, self.reason, self.cleaned_data["colour"], extra)


ALL = [Pause, Resume, GiveTime, Declare, UndoForfeit, Restore, Remove, Void]
