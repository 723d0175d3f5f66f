"""Actions on a tournament."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.moderation import tournaments
from games.tournaments import organising
from games.tournaments.models import Entrant, Tournament

from .base import Action


class TournamentAction(Action[Tournament]):
    authorise = staticmethod(tournaments.authorise)


class Rename(TournamentAction):
    slug = "rename"
    title = _("Rename the tournament")
    done = _("The tournament is renamed.")

    def add_fields(self) -> None:
        self.fields["name"] = forms.CharField(label=_("New name"), max_length=organising.MAX_NAME_LENGTH)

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
        names = {each.user_id: each.user.known_name for each in entrants.order_by("user__name_folded")}
        self.fields["player"] = forms.TypedChoiceField(label=_("Player"), choices=names, coerce=int)

    def perform(self) -> None:
        tournaments.remove(self.moderator, self.subject.pk, self.reason, self.cleaned_data["player"])


class Stop(TournamentAction):
    slug = "stop"
    title = _("Stop the tournament")
    done = _("The tournament is stopped.")
    severe = True
    fixed_explanation = [_("This cannot be undone.")]

    @staticmethod
    def applies_to(subject: Tournament) -> bool:
        return not subject.is_over

    def perform(self) -> None:
        tournaments.stop(self.moderator, self.subject.pk, self.reason)


ALL = [Rename, RemovePlayer, Stop]
