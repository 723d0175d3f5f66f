"""Composing one mail from all of a player's queued items."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.mail import from_address
from accounts.models import User
from config.models import SiteSettings
from games.models import Match
from games.notifications import deadlines, quiet_hours, texts
from games.notifications.models import OutboxItem

from . import unsubscribing

MAX_LISTED = 50
MAX_SUBJECT_LENGTH = 120


class Turn(NamedTuple):
    game: str
    opponents: str
    deadline: datetime | None
    urgent: bool
    link: str


class News(NamedTuple):
    text: str
    link: str


def compose(user: User, address: str, items: Sequence[OutboxItem]) -> EmailMessage:
    """In the recipient's language and time zone. The caller has dropped the items that are outdated."""
    unsubscribe = _link(unsubscribing.path_for(user))
    with translation.override(user.mail_language), timezone.override(quiet_hours.zone_of(user)):
        matches = {item.match for item in items if item.match and item.is_about_a_turn}
        turns = [_turn(match, user) for match in sorted(matches, key=_urgency)]
        notices = list(dict.fromkeys(item.notice for item in items if item.notice))
        news = [News(texts.words(n), _link(n.path or reverse("notices"))) for n in notices[:MAX_LISTED]]
        listed = turns[:MAX_LISTED]
        context = {
            "name": user.display_name,
            "site_name": SiteSettings.cached().name,
            "urgent": [turn for turn in listed if turn.urgent],
            "turns": [turn for turn in listed if not turn.urgent],
            "news": news,
            "more": len(turns) + len(notices) - len(listed) - len(news),
            "home": _link("/"),
            "settings": _link(reverse("alerts")),
            "unsubscribe": unsubscribe,
        }
        subject, body = _subject(turns, news), texts.render("notifications/mail.txt", context)
    headers = {
        "Message-ID": _message_id(items),
        "Auto-Submitted": "auto-generated",
        "Content-Language": user.mail_language,
        "List-Unsubscribe": f"<{unsubscribe}>",
    }
    if unsubscribe.startswith("https:"):  # RFC 8058 allows no other.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(subject, f"{body}\n", from_address(), [address], headers=headers)


def _link(path: str) -> str:
    return f"{settings.BASE_URL}{path}"


def _urgency(match: Match) -> tuple[timedelta, int]:
    """The least time left comes first, on a stopped clock too."""
    left = match.time_left
    return (timedelta.max if left is None else left, match.pk)


def _turn(match: Match, user: User) -> Turn:
    opponents, link = texts.opponents(match, user.pk), _link(match.get_absolute_url())
    return Turn(match.catalog_game.title, opponents, match.deadline, deadlines.is_near_deadline(match), link)


def _subject(turns: list[Turn], news: list[News]) -> str:
    urgent = [turn for turn in turns if turn.urgent]
    if len(urgent) == 1:
        subject = _("Time is running out at %(game)s against %(opponents)s") % urgent[0]._asdict()
    elif urgent:
        subject = ngettext(
            "Time is running out in %(count)d match",
            "Time is running out in %(count)d matches",
            len(urgent),
        ) % {"count": len(urgent)}
    elif len(turns) == 1:
        subject = _("Your turn at %(game)s against %(opponents)s") % turns[0]._asdict()
    elif turns:
        subject = ngettext("Your turn in %(count)d match", "Your turn in %(count)d matches", len(turns))
        subject %= {"count": len(turns)}
    elif len(news) == 1 and len(news[0].text) <= MAX_SUBJECT_LENGTH:
        subject = news[0].text
    else:
        subject = _("News from %(site)s") % {"site": SiteSettings.cached().name}
    return " ".join(subject.split())


def _message_id(items: Sequence[OutboxItem]) -> str:
    """The same for the same items, so that mail programs can drop a copy sent again after a crash."""
    content = ",".join(f"{item.pk}@{item.created_at.timestamp()}" for item in items)
    digest = hashlib.sha256(content.encode()).hexdigest()[:32]
    return f"<{digest}@{urlsplit(settings.BASE_URL).hostname}>"
