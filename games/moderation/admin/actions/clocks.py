"""Pausing and restarting every clock on the site."""

from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from games.models import SiteClock
from games.moderation import matches

from .base import SiteAction


class ClocksAction(SiteAction):
    paused: ClassVar[bool]
    about = _("Every running match on the site")

    @classmethod
    def applies_to(cls, subject: SiteClock) -> bool:
        return subject.paused != cls.paused

    def perform(self) -> None:
        matches.set_clocks_paused(self.moderator, self.reason, paused=self.paused)


class PauseClocks(ClocksAction):
    slug = "pause-clocks"
    title = _("Pause all clocks")
    done = _("All clocks are paused.")
    paused = True
    fixed_explanation = [
        _("Nobody can run out of time until a moderator restarts the clocks."),
        _("Players can still move, and each match's page says that the clocks are paused."),
    ]


class RestartClocks(ClocksAction):
    slug = "restart-clocks"
    title = _("Restart the clocks")
    done = _("The clocks are running again.")
    paused = False
    fixed_explanation = [
        _("Each clock goes on with the time that it had left."),
        _("Paused matches stay paused, and vacations still hold."),
    ]
