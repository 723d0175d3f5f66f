"""What the actions that void many matches at once share."""

from collections.abc import Iterator
from datetime import date, datetime, time

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import User
from games.models import Match
from games.moderation import matches

from .base import Text


def day_field(label: Text, initial: date | None) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=str(label), initial=initial, widget=widget)


def midnight(day: date) -> datetime:
    """When the day begins in the moderator's time zone. Extreme dates are clamped: they would overflow."""
    return timezone.make_aware(datetime.combine(min(max(day, date(2000, 1, 1)), date(3000, 1, 1)), time()))


def left_over(moderator: User, found: QuerySet[Match]) -> Iterator[str]:
    """Sentences about those of the matches that one action does not void."""
    if (later := matches.without_own(moderator, found).count() - matches.MAX_VOIDED_AT_ONCE) > 0:
        sentence = ngettext(
            "%(count)d more match is left. Do this again to void it.",
            "%(count)d more matches are left. Do this again to void them.",
            later,
        )
        yield sentence % {"count": later}
    yield from left_for_another(moderator, found)


def left_for_another(moderator: User, found: QuerySet[Match]) -> Iterator[str]:
    if own := found.count() - matches.without_own(moderator, found).count():
        sentence = ngettext(
            "%(count)d match of your own is left for another moderator.",
            "%(count)d matches of your own are left for another moderator.",
            own,
        )
        yield sentence % {"count": own}
