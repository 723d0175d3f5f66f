"""Taking a player off the ladder, and putting them back."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.moderation import ladder
from games.moderation.models import Report

from .base import Sentences
from .many_matches import day_field, left_for_another, left_over, midnight
from .players import PlayerAction


class TakeOff(PlayerAction):
    slug = "off-ladder"
    title = _("Take off the ladder")
    done = _("The player is off the ladder.")
    severe = True
    reason_help = _("The player will read this. Their opponents will not.")

    @staticmethod
    def applies_to(subject: User) -> bool:
        return subject.kind == User.Kind.PERSON and not subject.off_ladder

    def add_fields(self) -> None:
        self.fields["since"] = day_field(_("Void their rated wins from"), None)

    @property
    def since(self) -> datetime:
        return midnight(self.cleaned_data["since"])

    def explanation(self) -> Sentences:
        return [
            _("The player leaves the leaderboard. They can still play, but only casual matches."),
            _("They are told, and can answer. The opponents are told of each voided match."),
            _("No public page shows why. You can undo this on the player’s page."),
            *left_over(self.moderator, ladder.rated_wins(self.subject, self.since)),
        ]

    def perform(self) -> None:
        ladder.take_off(self.moderator, self.subject, self.reason, self.since)


class VoidMoreWins(TakeOff):
    slug = "void-wins"
    title = _("Void more of their wins")
    done = _("The matches in the preview are voided.")

    @staticmethod
    def applies_to(subject: User) -> bool:
        return subject.off_ladder and ladder.rated_wins(subject, subject.date_joined).exists()

    def explanation(self) -> Sentences:
        return list(left_over(self.moderator, ladder.rated_wins(self.subject, self.since)))


class PutBack(PlayerAction):
    slug = "on-ladder"
    title = _("Put back on the ladder")
    done = _("The player is back on the ladder.")
    reason_help = TakeOff.reason_help

    @staticmethod
    def applies_to(subject: User) -> bool:
        return subject.off_ladder or ladder.voided_wins(subject).exists()

    @classmethod
    def upholds(cls, report: Report) -> bool:
        return report.kind == Report.Kind.ANSWER

    def explanation(self) -> Sentences:
        return [
            _("The player can be ranked and play rated matches again. Matches that became casual stay so."),
            *left_for_another(self.moderator, ladder.voided_wins(self.subject)),
        ]

    def perform(self) -> None:
        ladder.put_back(self.moderator, self.subject, self.reason)


ALL = [TakeOff, VoidMoreWins, PutBack]
