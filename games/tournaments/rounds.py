"""Running a tournament. Each step is one short transaction, and is safe to repeat or to run twice at once."""

import secrets
import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from games.background import claims
from games.models import Kind, Match, Terms
from games.services.lobby import opening, seating
from games.thinking.processes import NoAnswer, Pool

from . import entering, lifecycle, results, tasks
from .locking import locked, save
from .models import Entrant, Table, Tournament
from .pairing import Round

MAX_NO_SHOWS = 2
LIVE_BREAK = timedelta(seconds=15)
"""Between two live rounds, for a look at the result."""
MAX_TABLES_IN_A_REQUEST = 32
PAUSE_SECONDS = 0.015
"""Between the tables of a larger round. SQLite's waiting writers poll for its lock, so moves need a gap."""

pool = Pool(size=3, niceness=5, timeout_seconds=60, idle_seconds=60)


def advance_due() -> None:
    due = Tournament.objects.filter(due_at__lte=timezone.now())
    claims.run_each(due.values_list("pk", flat=True), advance)


def advance_in_request(tournament_id: int) -> None:
    """So that the reply to "Start" has the first round. A large one, or a failure, is left to the worker."""
    with suppress(NoAnswer):
        advance(tournament_id, max_tables=MAX_TABLES_IN_A_REQUEST)


def advance(tournament_id: int, *, max_tables: int | None = None) -> None:
    """Do all that is due. Raises `NoAnswer`."""
    while tournament := _update_status_and_entrants(tournament_id):
        entering.leave_matches(tournament)
        planned = list(tournament.tables.filter(state=Table.State.PLANNED, round__lte=tournament.round))
        if max_tables is not None and len(planned) > max_tables:
            return
        for table in planned:
            _start_table(tournament_id, table.pk)
            if len(planned) > MAX_TABLES_IN_A_REQUEST:
                time.sleep(PAUSE_SECONDS)
        if planned:
            continue
        if not _is_time_for_a_round(tournament):
            return
        _next_round(tournament)


def _update_status_and_entrants(tournament_id: int) -> Tournament | None:
    """Start it if it is time, and take out those who cannot play. None unless it runs."""
    with locked(tournament_id) as tournament:
        if (
            tournament.status == Tournament.Status.OPEN
            and tournament.due_at
            and tournament.due_at <= timezone.now()
        ):
            if tournament.starts_at is None:
                lifecycle.call_off(tournament, Tournament.EndReason.EXPIRED)
            elif not lifecycle.begin(tournament):
                lifecycle.call_off(tournament, Tournament.EndReason.TOO_FEW)
                lifecycle.open_next(tournament)
        if tournament.status != Tournament.Status.ACTIVE:
            return None
        no_shows = results.no_shows(tournament)
        for entrant in tournament.entrants.filter(out="").select_related("user"):
            if not entrant.user.has_access:
                entering.take_out(tournament, entrant, Entrant.Out.WITHDREW)
            elif no_shows[entrant.user_id] >= MAX_NO_SHOWS:
                entering.take_out(tournament, entrant, Entrant.Out.ABSENT)
                lifecycle.tell(entrant.user, tournament, "absent")
        return tournament


def _is_time_for_a_round(tournament: Tournament) -> bool:
    """If not, it sets when to look again, unless the tournament has changed since it was read."""
    wait_until = None
    if not tournament.tables.filter(state=Table.State.PLAYING).exists():
        if not tournament.is_live or tournament.round in (0, tournament.rounds):
            return True
        last_end = tournament.matches.aggregate(last=Max("ended_at"))["last"]
        wait_until = last_end and last_end + LIVE_BREAK
        if not wait_until or wait_until <= timezone.now():
            return True
    Tournament.objects.filter(pk=tournament.pk, revision=tournament.revision).update(due_at=wait_until)
    return False


def _next_round(unlocked: Tournament) -> None:
    """Pair it with no lock held, and store that only if nothing has changed meanwhile."""
    sheet = results.Results(unlocked)
    playing = {entrant.user_id for entrant in sheet.still_in()}
    is_swiss, is_last = unlocked.system == Tournament.System.SWISS, unlocked.round == unlocked.rounds
    planned, seed = [], secrets.randbits(64)
    if len(playing) > 1 and not is_last:
        if is_swiss:
            points = {each.player: each.points for each in sheet.standings if each.player in playing}
            planned = pool.run(
                tasks.swiss, points, [table.players for table in sheet.tables], unlocked.players, seed
            )
        elif not unlocked.round:
            planned = pool.run(tasks.round_robin, sorted(playing), unlocked.players, seed)
    with locked(unlocked.pk) as tournament:
        if tournament.revision != unlocked.revision:
            return
        if is_last:
            lifecycle.finish(tournament)
        elif len(playing) < 2:
            lifecycle.finish(tournament, Tournament.EndReason.TOO_FEW)
        elif is_swiss and not planned:
            lifecycle.finish(tournament, Tournament.EndReason.NO_PAIRINGS)
        else:
            _open_round(tournament, planned)


def _open_round(tournament: Tournament, planned: list[Round]) -> None:
    """A round robin is planned whole. With a slow clock, all its rounds then start at once."""
    Table.objects.bulk_create(
        Table(tournament=tournament, round=round_number, number=number, players=players)
        for round_number, tables in enumerate(planned, tournament.round + 1)
        for number, players in enumerate(tables, 1)
    )
    tournament.rounds = tournament.rounds or len(planned)
    tournament.round += 1 if tournament.is_live else len(planned)
    save(tournament)


def _start_table(tournament_id: int, table_id: int) -> None:
    """Blocks do not apply, or a player could dodge an opponent by blocking them."""
    with locked(tournament_id) as tournament:
        table = Table.objects.get(pk=table_id)
        if table.state != Table.State.PLANNED or tournament.status != Tournament.Status.ACTIVE:
            return
        entrants = tournament.entrants.filter(user__in=table.players, out="").select_related("user")
        users = [entrant.user for entrant in entrants if entrant.user.has_access]
        users.sort(key=lambda user: table.players.index(user.pk))
        table.players, table.state = [user.pk for user in users], Table.State.DONE
        if len(users) > 1:
            table.match, table.state = _start_match(tournament, users), Table.State.PLAYING
        elif users:
            lifecycle.tell(users[0], tournament, "bye", round=table.round)
        table.save()
        save(tournament)


def _start_match(tournament: Tournament, users: list[User]) -> Match:
    # Own dice have the colours of a full table, so a smaller one plays with the standard dice.
    faces = tournament.faces if len(users) == tournament.players else ""
    match = opening.draft(None, replace(Terms.of(tournament), players=len(users), faces=faces))
    match.kind, match.tournament = Kind.TOURNAMENT, tournament
    match.save()
    for user in users:
        seating.seat_player(match, user, "", "")
    seating.start_or_publish(match)
    return match
