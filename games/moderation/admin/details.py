"""What a moderator reads about a match or a player, on its own page and beside a report."""

import logging
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games import catalog, wording
from games.fragments.log import without_ending
from games.matches import token_use
from games.models import Event, Match, ending
from games.moderation import access, audit, rights
from games.moderation.fair_play import findings
from games.moderation.models import AuditEntry, Report
from games.ratings import lookup
from games.services import verification

from .actions import access as access_actions
from .actions import bot_labels as bot_label_actions
from .actions import ladder as ladder_actions
from .actions import matches as match_actions
from .actions import players as player_actions
from .actions.base import buttons

logger = logging.getLogger(__name__)

MAX_ROWS = 10
MAX_CHAT_MESSAGES = 200
PLAYER_ACTIONS = [*player_actions.ALL, *ladder_actions.ALL, *bot_label_actions.ALL, *access_actions.ALL]


class LogLine(NamedTuple):
    event: Event
    words: str
    notation: str


def match_context(moderator: User, match: Match) -> dict[str, Any]:
    changes, places = lookup.changes(match), ending.places(match)
    chat = match.chat_messages.select_related("author").order_by("-pk")[:MAX_CHAT_MESSAGES]
    return {
        "match": match,
        "seats": [(seat, places.get(seat.colour), changes.get(seat.colour)) for seat in match.seating],
        "token_use": token_use.by_seat(match),
        "ending": ending.of(match),
        "time_left": match.time_left,
        "match_findings": [each for each in findings.of_match(match) if each.user != moderator],
        "problems": _problems(match),
        "log": _log(match),
        "chat": list(chat)[::-1],
        "may_hide": not match_actions.MatchAction.refusal(moderator, match),
        "match_buttons": buttons(moderator, match, match_actions.ALL),
        "match_entries": _entries(moderator, match=match),
        "match_reports": _reports(moderator, match=match),
    }


def player_context(moderator: User, player: User) -> dict[str, Any]:
    ratings = lookup.ratings_of([player.pk])
    latest = player.seats.order_by("-match_id").values_list("match_id", flat=True)[:MAX_ROWS]
    played = Match.objects.filter(pk__in=list(latest)).defer("snapshot").order_by("-pk")
    return {
        "player": player,
        "role": access.role_of(player),
        "ratings": [(game, ratings[player.pk, slug]) for slug, game in catalog.GAMES.items()],
        "findings": [] if player == moderator else findings.of_player(player),
        "matches": played.prefetch_related("seats__user"),
        "buttons": buttons(moderator, player, PLAYER_ACTIONS),
        "entries": _entries(moderator, player=player),
        "reports": _reports(moderator, player=player),
    }


def _entries(moderator: User, **about: Match | User) -> list[AuditEntry]:
    if not moderator.has_perm("moderation.view_auditentry"):
        return []
    return list(audit.readable_by(moderator).filter(**about)[:MAX_ROWS])


def _reports(moderator: User, **about: Match | User) -> list[Report]:
    if not moderator.has_perm("moderation.view_report"):
        return []
    found = rights.readable_reports(moderator).filter(**about)
    return list(found.select_related("reporter", "player").order_by("-pk")[:MAX_ROWS])


def _problems(match: Match) -> list[str]:
    """Catches every error, because a moderator must be able to open the page of a damaged match."""
    try:
        return verification.problems(match.pk) if match.started_at else []
    except Exception as error:
        logger.exception("Match %s cannot be checked", match.pk)
        return [type(error).__name__]


def _log(match: Match) -> list[LogLine]:
    """An event's notation may reveal hidden faces, so it is shown only after the match. Facts never do."""
    names = match.names
    lines = (
        LogLine(e, _words(match, e, names), e.text if match.shows_secrets else "") for e in match.events.all()
    )
    return [line for line in lines if line.words or line.notation or line.event.by_token]


def _words(match: Match, event: Event, names: dict[str, str]) -> str:
    try:
        sentences = [
            (wording.sentence(match.game, code, params, names, ending.leavers(match)), wording.where(params))
            for code, params in without_ending(event.facts)
        ]
    except (LookupError, TypeError, ValueError, AttributeError):
        return _("This event cannot be read.")
    return " ".join(f"{sentence} ({where})" if where else sentence for sentence, where in sentences)
