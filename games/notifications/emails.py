"""One mail, from all that a player has waiting."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, tzinfo
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.models import Match

from . import deadlines, texts, unsubscribing
from .models import MailItem

MOST_LISTED = 50
LONGEST_SUBJECT = 120


def zone_of(user: User) -> tzinfo:
    try:
        return ZoneInfo(user.mail_time_zone)
    except (KeyError, ValueError, OSError):  # Such as a zone that a newer tzdata has dropped.
        return UTC


def compose(user: User, address: str, items: Sequence[MailItem]) -> EmailMessage:
    """In the recipient's language and time zone. The caller has dropped the items that are no longer true."""
    unsubscribe = _link(unsubscribing.path_for(user))
    with translation.override(user.mail_language), timezone.override(zone_of(user)):
        matches = {item.match for item in items if item.match}
        turns = [_turn(match, user) for match in sorted(matches, key=_urgency)]
        notices = [item.notice for item in items if item.notice]
        news = [
            {"text": text, "link": _link(n.match.get_absolute_url() if n.match else reverse("notices"))}
            for n, text in texts.worded(notices[:MOST_LISTED])
        ]
        listed = turns[:MOST_LISTED]
        context = {
            "name": user.username,
            "pressing": [turn for turn in listed if turn["pressing"]],
            "turns": [turn for turn in listed if not turn["pressing"]],
            "news": news,
            "more": len(turns) + len(notices) - len(listed) - len(news),
            "home": _link("/"),
            "settings": _link(reverse("settings")),
            "unsubscribe": unsubscribe,
        }
        subject, body = _subject(turns, news), texts.render("notifications/mail.txt", context)
    headers = {
        "Message-ID": _message_id(items),
        "Auto-Submitted": "auto-generated",
        "Content-Language": user.mail_language,
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(subject, f"{body}\n", to=[address], headers=headers)


def _link(path: str) -> str:
    return f"{settings.BASE_URL}{path}"


def _urgency(match: Match) -> tuple[float, int]:
    return (match.deadline.timestamp() if match.deadline else float("inf"), match.pk)


def _turn(match: Match, user: User) -> dict[str, Any]:
    return {
        "game": match.catalog_game.title,
        "opponents": texts.opponents(match, user.pk),
        "deadline": match.deadline,
        "pressing": deadlines.is_pressing(match),
        "link": _link(match.get_absolute_url()),
    }


def _subject(turns: list[dict[str, Any]], news: list[dict[str, str]]) -> str:
    pressing = [turn for turn in turns if turn["pressing"]]
    if len(pressing) == 1:
        subject = _("Time is running out at %(game)s against %(opponents)s") % pressing[0]
    elif pressing:
        subject = ngettext(
            "Time is running out in %(count)d match",
            "Time is running out in %(count)d matches",
            len(pressing),
        ) % {"count": len(pressing)}
    elif len(turns) == 1:
        subject = _("Your turn at %(game)s against %(opponents)s") % turns[0]
    elif turns:
        subject = ngettext("Your turn in %(count)d match", "Your turn in %(count)d matches", len(turns))
        subject %= {"count": len(turns)}
    elif len(news) == 1 and len(news[0]["text"]) <= LONGEST_SUBJECT:
        subject = news[0]["text"]
    else:
        subject = _("News from Tessera")
    return " ".join(subject.split())


def _message_id(items: Sequence[MailItem]) -> str:
    """The same for the same items, so that mail programs can drop a copy sent again after a crash."""
    content = ",".join(f"{item.pk}@{item.created_at.timestamp()}" for item in items)
    digest = hashlib.sha256(content.encode()).hexdigest()[:32]
    return f"<{digest}@{urlsplit(settings.BASE_URL).hostname}>"
