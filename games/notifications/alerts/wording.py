"""An alert in words. It is made from names, times and notices, never from a position."""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from config.models import DEFAULT_NAME, SiteSettings
from games.notifications import quiet_hours, texts
from games.notifications.models import Notice, OutboxItem


class Alert(NamedTuple):
    title: str
    """Holds nothing that a player wrote."""
    text: str
    path: str
    tag: str
    """On a device, an alert replaces the last one with the same tag."""
    site: str
    """The name that the operator has given the site, if any."""

    @property
    def full_title(self) -> str:
        return f"{self.title} · {self.site}" if self.site else self.title

    @property
    def url(self) -> str:
        return settings.BASE_URL + self.path


def write(item: OutboxItem, user: User) -> Alert:
    """In the recipient's language and time zone."""
    name = SiteSettings.cached().name
    site = "" if name == DEFAULT_NAME else name
    with translation.override(user.mail_language), timezone.override(quiet_hours.zone_of(user)):
        title, match = str(OutboxItem.Kind(item.kind).label), item.match
        if match is None and item.notice:
            return Alert(title, texts.words(item.notice), item.notice.path, f"notice-{item.notice_id}", site)
        if match is None:
            title = _("Test alert") if site else title
            return Alert(title, _("It works. Your alerts will arrive here."), reverse("alerts"), "test", site)
        if item.is_about_a_turn:
            context = {"match": match, "game": match.catalog_game.title}
            text = texts.render(
                "notifications/alert_turn.txt", {**context, "opponents": texts.opponents(match, user.pk)}
            )
        else:
            # A match that a moderator ends has only their notice, whose reason should stay on the site.
            text = texts.words(item.notice or Notice(user=user, kind=item.kind, match=match))
        return Alert(title, " ".join(text.split()), match.get_absolute_url(), f"match-{match.pk}", site)
