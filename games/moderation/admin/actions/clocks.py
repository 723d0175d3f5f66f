"""The switch for all clocks."""

from typing import ClassVar

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.models import SiteClock
from games.moderation import matches, rights

from .base import Action


class Switch(Action):
    subject: SiteClock
    paused: ClassVar[bool]
    reason_help = gettext_lazy("This goes into the audit log.")
    answers_reports = False

    @classmethod
    def applies_to(cls, subject: SiteClock) -> bool:
        return subject.paused != cls.paused

    @classmethod
    def authorise(cls, moderator: User, subject: SiteClock) -> bool:
        return rights.authorise(moderator)

    @property
    def about(self) -> str:
        return _("Every running match on the site")

    @property
    def back(self) -> str:
        return reverse("admin:index")

    def perform(self) -> None:
        matches.set_clocks_paused(self.moderator, self.reason, paused=self.paused)


class PauseClocks(Switch):
    slug = "pause-clocks"
    title = gettext_lazy("Pause all clocks")
    done = gettext_lazy("All clocks are paused.")
    paused = True

    def consequences(self) -> list[str]:
        return [
            _("Nobody can run out of time until a moderator restarts the clocks."),
            _("Players can still move, and each match's page says that the clocks are paused."),
        ]


class RestartClocks(Switch):
    slug = "restart-clocks"
    title = gettext_lazy("Restart the clocks")
    done = gettext_lazy("The clocks are running again.")
    paused = False

    def consequences(self) -> list[str]:
        return [
            _("Each clock goes on with the time that it had left."),
            _("Paused matches stay paused, and vacations still hold."),
        ]
