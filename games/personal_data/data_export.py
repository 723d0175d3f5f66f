"""Everything that the site holds about a player, for their data download."""

import io
import json
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import personal_data
from accounts.models import User
from config import rate_limits
from config.database import ROWS_AT_ONCE
from games import permissions
from games.chat import folding, reading
from games.following import follows
from games.groups import membership
from games.joining import signup_links
from games.matches import token_use
from games.models import Match, Vacation, ending
from games.moderation import reports
from games.moderation.fair_play import findings
from games.notes import notes
from games.notifications import inbox
from games.notifications.alerts import receivers
from games.puzzles import ids as puzzle_ids
from games.ratings.models import Entry
from games.reviews import progress as review_progress
from games.tournaments import personal_data as tournament_data

MAX_DOWNLOADS_PER_HOUR = 10


def download(user: User, reader: User | None = None) -> HttpResponse:
    """Raises `TooMany`."""
    message = _("You can download your data %(limit)d times an hour. Please try again later.")
    rate_limits.enforce(f"download:{user.pk}", MAX_DOWNLOADS_PER_HOUR, 3600, "too_many_downloads", message)
    headers = {"Content-Disposition": 'attachment; filename="tessera-data.json"'}
    return HttpResponse(_as_json(export(user, reader)), content_type="application/json", headers=headers)


def export(user: User, reader: User | None = None) -> dict[str, Any]:
    """Positions and seeds are left out, since those of a running match are secret.

    A `reader` who looks after the account gets no child's name from a group that they are not in.
    """
    elsewhere = user.seats.exclude(match__group=None).exclude(
        match__group__in=permissions.group_ids(reader or user)
    )
    unnamed = set(elsewhere.values_list("match", flat=True)) if reader else set()
    matches = Match.objects.filter(seats__user=user).defer("snapshot", "seed").order_by("pk")
    ratings = Entry.objects.filter(user=user).order_by("game", "number")
    return {
        "site": settings.BASE_URL,
        "exported_at": timezone.now(),
        **personal_data.export(user),
        "matches": [
            _summary(match, user, is_named=match.pk not in unnamed)
            for match in matches.prefetch_related("seats__user").iterator(ROWS_AT_ONCE)
        ],
        "actions_by_api_token": token_use.export(user),
        "ratings": list(ratings.values("game", "match", "before", "change")),
        "grades": review_progress.export(user),
        "screened_matches": findings.export(user),
        "vacations": list(Vacation.objects.filter(user=user).values("started_at", "ends_at")),
        "chat": reading.export(user),
        "notices": [notice for notice in inbox.export(user) if notice["match"] not in unnamed],
        "devices_and_webhooks": receivers.export(user),
        "notes": notes.export(user),
        "lessons_and_puzzles": puzzle_ids.export(user),
        "chat_unfolded": folding.export(user),
        "groups": membership.export(user),
        "following": follows.export(user),
        "tournaments": tournament_data.export(user),
        "reports": reports.export(user),
        "signup_links": signup_links.export(user),
    }


def _as_json(data: dict[str, Any]) -> bytes:
    """`json.dumps` would join a million pieces in one call, which stops every other thread."""
    with io.TextIOWrapper(file := io.BytesIO(), encoding="utf-8", newline="") as text:
        json.dump(data, text, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
        text.flush()
        return file.getvalue()


def _summary(match: Match, user: User, *, is_named: bool) -> dict[str, Any]:
    fields = ("id", "game", "status", "clock", "rated", "private", "created_at", "started_at", "ended_at")
    places = ending.places(match)
    return {
        **{name: getattr(match, name) for name in fields},
        "goal": match.goal,
        "faces": match.faces or None,
        "url": settings.BASE_URL + match.get_absolute_url(),
        "seats": [
            {
                "colour": seat.colour,
                "name": seat.user.display_name if seat.user and not is_named else seat.name,
                "place": places.get(seat.colour),
                "left": seat.left or None,
                "you": seat.user_id == user.pk,
            }
            for seat in match.seating
        ],
    }
