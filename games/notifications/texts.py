"""Rendering notices. One plain-text template serves the page, which escapes it, and the mail."""

import logging
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.template import Context, Engine
from django.utils.translation import gettext as _

from accounts import mentions
from games.models import Match, ending
from games.ratings import lookup

from .models import Notice

logger = logging.getLogger(__name__)

DATETIME_KEY = "$time"


def pack(params: Mapping[str, Any]) -> dict[str, Any]:
    """Params as they are stored: datetimes as JSON."""
    return {k: {DATETIME_KEY: v.isoformat()} if isinstance(v, datetime) else v for k, v in params.items()}


def unpack(params: Mapping[str, Any]) -> dict[str, Any]:
    return {
        k: datetime.fromisoformat(v[DATETIME_KEY]) if isinstance(v, dict) and DATETIME_KEY in v else v
        for k, v in params.items()
    }


def render(template: str, context: dict[str, Any]) -> str:
    """Unescaped text. Stripping it also drops Django's mark that it is safe as HTML."""
    return Engine.get_default().get_template(template).render(Context(context, autoescape=False)).strip()


def opponents(match: Match, user_id: int) -> str:
    return ", ".join(seat.name for seat in match.seating if seat.user_id != user_id)


def _as_it_stands(match: Match, user_id: int) -> dict[str, Any]:
    """Template variables for the match's current result, as this player sees it."""
    colour = next((seat.colour for seat in match.seating if seat.user_id == user_id), "")
    found = {"left": ending.leavers(match).get(colour), "place": ending.places(match).get(colour)}
    if end := ending.of(match):
        rating = lookup.changes(match).get(colour)
        return found | {"ending": end, "why": end.why(colour), "won": colour in end.winners, "rating": rating}
    return found


def words(notice: Notice) -> str:
    """In the active language and time zone. A broken notice gets a fallback text, not an error."""
    try:
        context = {
            **unpack(notice.params),
            "reason": mentions.to_names(
                notice.params.get("reason", ""), filter(None, [notice.user, notice.about])
            ),
            "notice": notice,
            "match": notice.match,
            "about": notice.about,
        }
        if notice.match:
            context |= {
                "game": notice.match.catalog_game.title,
                "opponents": opponents(notice.match, notice.user_id),
                **_as_it_stands(notice.match, notice.user_id),
            }
        text = render(f"notifications/kinds/{notice.kind}.txt", context)
        # No-break spaces stay, or a French quotation mark could end up alone on a line.
        return re.sub(r"[^\S\xa0]+", " ", text).strip()
    except Exception:
        logger.exception("Notice %s cannot be put into words", notice.pk)
        return _("Something happened, but this notice cannot be shown.")
