"""Starting one table of a round."""

from dataclasses import replace

from accounts.models import User
from games.models import CasualReason, Kind, Match, Terms
from games.services.lobby import opening, seating

from . import notices
from .locking import locked, save
from .models import Entrant, Table, Tournament


def start_table(tournament_id: int, table_id: int) -> None:
    """Blocks do not apply, or a player could dodge an opponent by blocking them."""
    with locked(tournament_id) as tournament:
        table = Table.objects.get(pk=table_id)
        if table.state != Table.State.PLANNED or tournament.status != Tournament.Status.ACTIVE:
            return
        planned, entrants = table.players, _still_in(tournament, table)
        table.players = [entrant.player for entrant in entrants]
        table.state = Table.State.PLAYING if len(entrants) > 1 else Table.State.DONE
        users = [entrant.user for entrant in entrants if entrant.user]
        if len(entrants) == 1:
            if tournament.system == Tournament.System.ROUND_ROBIN:
                table.withdrawn = [player for player in planned if player not in table.players] or None
            notices.tell_all(users, tournament, "bye", round=table.round)
        elif tournament.is_on_boards or any(entrant.in_person for entrant in entrants):
            notices.tell_all(users, tournament, "table", round=table.round, table=table.number)
        elif entrants:
            table.match = _start_match(tournament, users)
        table.save()
        save(tournament)


def _still_in(tournament: Tournament, table: Table) -> list[Entrant]:
    rows = tournament.entrants.filter(Entrant.among(table.players), out="").select_related("user")
    return sorted(
        (each for each in rows if each.has_access), key=lambda each: table.players.index(each.player)
    )


def _start_match(tournament: Tournament, users: list[User]) -> Match:
    # Own dice have the colours of a full table, so a smaller one plays with the standard dice.
    faces = tournament.faces if len(users) == tournament.players else ""
    match = opening.draft(None, replace(Terms.of(tournament), players=len(users), faces=faces))
    match.kind, match.tournament = Kind.TOURNAMENT, tournament
    match.allows_vacation = tournament.allows_vacation
    if match.rated and tournament.organiser in users:  # They could stop it whenever they were losing.
        match.rated, match.casual_reason = False, CasualReason.ORGANISER
    match.save()
    for user in users:
        seating.seat_player(match, user, "", "")
    seating.start_or_publish(match)
    return match
