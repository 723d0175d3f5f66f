"""Actions on a tournament."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.moderation import tournaments
from games.tournaments import plans, undoing
from games.tournaments.models import Entrant, Tournament

from .base import Action


class TournamentAction(Action[Tournament]):
    authorise = staticmethod(tournaments.authorise)


class Rename(TournamentAction):
    slug = "rename"
    title = _("Rename the tournament")
    done = _("The tournament is renamed.")
    fixed_explanation = [_("If it belongs to a series, the whole series is renamed.")]

    def add_fields(self) -> None:
        self.fields["name"] = forms.CharField(label=_("New name"), max_length=plans.MAX_NAME_LENGTH)

    def perform(self) -> None:
        tournaments.rename(self.moderator, self.subject.pk, self.reason, self.cleaned_data["name"])


class RemovePlayer(TournamentAction):
    slug = "remove"
    title = _("Remove a player")
    done = _("The player is removed.")
    fixed_explanation = [_("Their results stay, but they get no place on the podium.")]
    severe = True

    def add_fields(self) -> None:
        entrants = self.subject.entrants.exclude(out=Entrant.Out.REMOVED).select_related("user")
        names = {each.player: each.known_name for each in entrants.order_by("user__name_folded")}
        self.fields["player"] = forms.TypedChoiceField(label=_("Player"), choices=names, coerce=int)

    def perform(self) -> None:
        tournaments.remove(self.moderator, self.subject.pk, self.reason, self.cleaned_data["player"])


class Resume(TournamentAction):
    slug = "resume"
    title = _("Resume the tournament")
    done = _("The tournament is resumed.")

    @staticmethod
    def applies_to(subject: Tournament) -> bool:
        return subject.paused

    def perform(self) -> None:
        tournaments.resume(self.moderator, self.subject.pk, self.reason)


class UndoAct(TournamentAction):
    slug = "undo"
    title = _("Undo an act of the organiser")
    done = _("The act is undone.")
    fixed_explanation = [_("A match lost by a removal stays lost, until you undo its forfeit too.")]

    @staticmethod
    def applies_to(subject: Tournament) -> bool:
        return bool(undoing.undoable(subject))

    def add_fields(self) -> None:
        choices = {act.pk: str(act) for act in undoing.undoable(self.subject)}
        self.fields["act"] = forms.TypedChoiceField(label=_("What to undo"), choices=choices, coerce=int)

    def perform(self) -> None:
        tournaments.undo(self.moderator, self.subject.pk, self.reason, self.cleaned_data["act"])


class Stop(TournamentAction):
    slug = "stop"
    title = _("Stop the tournament")
    done = _("The tournament is stopped.")
    severe = True
    fixed_explanation = [_("If it belongs to a series, that ends too."), _("This cannot be undone.")]

    @staticmethod
    def applies_to(subject: Tournament) -> bool:
        return not subject.is_over

    def perform(self) -> None:
        tournaments.stop(self.moderator, self.subject.pk, self.reason)


ALL = [Rename, RemovePlayer, Resume, UndoAct, Stop]
