"""Whom a report or a moderator's reason concerns. Their names in it are stored as ids."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Match
from games.tournaments.models import Tournament

from .models import Report


def players(
    author: User,
    player: User | None = None,
    match: Match | None = None,
    tournament: Tournament | None = None,
    report: Report | None = None,
) -> QuerySet[User]:
    """Its author, and whatever it is about. Not a tournament's entrants, since anyone can become one."""
    ids: list[int | None] = [author.pk]
    if report:
        ids.append(report.reporter_id)
        tournament = report.tournament
    if player:
        ids.append(player.pk)
    if match:
        ids += [seat.user_id for seat in match.seating]
    if tournament:
        ids.append(tournament.organiser_id)
    return User.objects.filter(pk__in=set(filter(None, ids)))
