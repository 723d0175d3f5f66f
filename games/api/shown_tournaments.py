"""A tournament as one caller may see it."""

from typing import Any

from django.conf import settings

from games.models import Terms
from games.tournaments import acts
from games.tournaments.models import Tournament
from games.tournaments.results import Results, TableRow

from .auth import Caller
from .serializers import username

MAX_ACTS = 100
_AS_STORED = ("id", "system", "status", "starts_at", "ended_at", "at_word", "allows_vacation", "paused")


def summary(tournament: Tournament) -> dict[str, Any]:
    series = tournament.lasting_series
    return {
        **Terms.of(tournament).as_dict(),
        **{name: getattr(tournament, name) for name in _AS_STORED},
        "url": settings.BASE_URL + tournament.get_absolute_url(),
        "name": tournament.title,
        "organiser": username(tournament.organiser, tournament.group_id),
        "organiser_is_bot": tournament.organiser.is_bot,
        "group": tournament.group_id,
        "planned_rounds": tournament.rounds,
        "end_reason": tournament.end_reason or None,
        "series": tournament.series_id,
        "repeat": series and series.repeat,
    }


def detail(tournament: Tournament, caller: Caller) -> dict[str, Any]:
    results = Results(tournament)
    usernames = {pk: username(each.user, tournament.group_id) for pk, each in results.entrants.items()}
    names = {pk: each.unmarked_name for pk, each in results.entrants.items()}
    return summary(tournament) | {
        "invite": tournament.invite if tournament.invite_query and tournament.includes(caller) else None,
        "rounds": [
            {
                "matches": [table.match_id for table in tables if table.match_id],
                "byes": [usernames[table.players[0]] for table in tables if len(table.players) == 1],
                "tables": [_table(results, table, names) for table in tables if len(table.players) > 1],
            }
            for tables in results.rounds.values()
        ],
        "standings": [
            {
                "rank": each.rank,
                "username": usernames[each.player],
                "name": names[each.player],
                "is_bot": results.entrants[each.player].has_bot_account,
                "points": float(each.points),
                "tie_breaks": [float(mark) for mark in each.tie_breaks],
                "out": results.entrants[each.player].out or None,
            }
            for each in results.standings
        ],
        "acts": [
            {
                "at": act.at,
                "kind": act.kind,
                "text": act.describe(act.entrant.unmarked_name if act.entrant else ""),
                "undone": act.is_undone,
            }
            for act in acts.of(tournament)[:MAX_ACTS]
        ],
    }


def _table(results: Results, table: TableRow, names: dict[int, str]) -> dict[str, Any]:
    outcome = results.outcome(table)
    places = [None if player in outcome.forfeited else outcome.places.get(player) for player in table.players]
    return {
        "number": table.number,
        "players": [names[player] for player in table.players],
        "match": table.match_id,
        "places": places if outcome.places or (outcome.forfeited and not outcome.is_running) else None,
    }
