"""Running a tournament. Each step is one short transaction, and is safe to repeat or to run twice at once."""

import secrets
import time
from contextlib import suppress

from django.utils import timezone

from config.database import release_connection
from games.background import claims
from games.background.searches import SearchPool
from games.thinking.processes import NoAnswer

from . import (
    attendance,
    entering,
    finishing,
    lifecycle,
    notices,
    results,
    running_matches,
    series,
    starting,
    tasks,
    waiting,
)
from .locking import locked, save
from .models import Entrant, Table, Tournament
from .pairing import Round

MAX_NO_SHOWS = 2
MAX_TABLES_IN_A_REQUEST = 32
PAUSE_SECONDS = 0.015
"""Between the tables of a larger round. SQLite's waiting writers poll for its lock, so moves need a gap."""

pool = SearchPool(size=3, niceness=5, timeout_seconds=60, idle_seconds=60)


def advance_due() -> None:
    due = Tournament.objects.filter(due_at__lte=timezone.now())
    claims.run_each(due.values_list("pk", flat=True), advance)


def advance_in_request(tournament_id: int, *, at_once: bool = False) -> None:
    """So that the organiser sees the effect at once. A large round, or a failure, is left to the worker.

    `at_once` pairs those who are there now, with no wait for the others.
    """
    with suppress(NoAnswer):
        advance(tournament_id, max_tables=MAX_TABLES_IN_A_REQUEST, at_once=at_once)


def advance(tournament_id: int, *, max_tables: int | None = None, at_once: bool = False) -> None:
    """Do all that is due. Raises `NoAnswer`."""
    while tournament := _update_status_and_entrants(tournament_id):
        running_matches.take_out_leavers(tournament)
        running_matches.follow_pause(tournament)
        planned = list(tournament.tables.filter(state=Table.State.PLANNED, round__lte=tournament.round))
        if max_tables is not None and len(planned) > max_tables:
            return
        for table in planned:
            starting.start_table(tournament_id, table.pk)
            if len(planned) > MAX_TABLES_IN_A_REQUEST:
                release_connection()
                time.sleep(PAUSE_SECONDS)
        if planned:
            continue
        if tournament.end_reason:
            finishing.finish_now(tournament)
        elif wait := waiting.for_play_or_organiser(tournament) or _go_on(tournament, at_once):
            waiting.look_again(tournament, wait)
            return


def _update_status_and_entrants(tournament_id: int) -> Tournament | None:
    """Start it if it is time, and take out those who cannot play. None unless it runs."""
    with locked(tournament_id) as tournament:
        if tournament.status == Tournament.Status.OPEN:
            _do_what_is_due_before_the_start(tournament)
        if tournament.status != Tournament.Status.ACTIVE:
            return None
        waiting.end_if_unattended(tournament)
        no_shows = results.no_shows(tournament)
        for entrant in tournament.entrants.filter(out="").select_related("user"):
            if not entrant.has_access:
                entering.take_out(tournament, entrant, Entrant.Out.WITHDREW)
            elif no_shows[entrant.player] >= MAX_NO_SHOWS:
                entering.take_out(tournament, entrant, Entrant.Out.ABSENT)
                notices.tell(entrant.user, tournament, "absent")
        return tournament


def _do_what_is_due_before_the_start(tournament: Tournament) -> None:
    if tournament.due_at is None or tournament.due_at > timezone.now():
        return
    if tournament.remind_at:
        lifecycle.remind(tournament)
        _do_what_is_due_before_the_start(tournament)
        return
    if tournament.starts_at is None or tournament.at_word:
        lifecycle.call_off(tournament, Tournament.EndReason.EXPIRED)
    elif not lifecycle.begin(tournament):
        lifecycle.call_off(tournament, Tournament.EndReason.TOO_FEW)
    series.open_next(tournament)


def _go_on(unlocked: Tournament, at_once: bool) -> waiting.Wait | None:
    """To the next round, or after the last one to the podium."""
    if unlocked.round != unlocked.rounds:
        return _next_round(unlocked, at_once)
    with locked(unlocked.pk) as tournament:
        if tournament.revision == unlocked.revision:
            lifecycle.finish(tournament)
    return None


def _next_round(unlocked: Tournament, at_once: bool) -> waiting.Wait | None:
    """Pair it with no lock held, and store that only if nothing has changed meanwhile."""
    sheet = results.Results(unlocked)
    roll = attendance.call_roll(sheet)
    if waiting.is_for_latecomers(unlocked, roll, at_once=at_once):
        return waiting.FOR_PLAYERS
    planned = _pair(sheet, roll.here) if len(roll.here) > 1 else None
    if planned is None and waiting.is_for_opponents(unlocked, roll):
        return waiting.FOR_PLAYERS
    with locked(unlocked.pk) as tournament:
        if tournament.revision != unlocked.revision:
            return None
        if planned is not None:
            if planned:  # A round robin that is under way seats everyone.
                _leave_out(tournament, roll.late)
            _open_round(tournament, planned)
        elif len(roll.here) > 1:
            lifecycle.finish(tournament, Tournament.EndReason.NO_PAIRINGS)
        elif tournament.round:
            lifecycle.finish(tournament, Tournament.EndReason.TOO_FEW)
        else:
            lifecycle.call_off(tournament, Tournament.EndReason.TOO_FEW)
    return None


def _pair(sheet: results.Results, playing: set[int]) -> list[Round] | None:
    """The rounds to add: an empty list once a round robin is planned, and None if all have met."""
    tournament, seed = sheet.tournament, secrets.randbits(64)
    if tournament.system == Tournament.System.ROUND_ROBIN:
        return (
            [] if tournament.round else pool.run(tasks.round_robin, sorted(playing), tournament.players, seed)
        )
    points = {player: sheet.points[player] for player in playing}
    earlier = [table.players for table in sheet.tables]
    later_rounds = (tournament.rounds or 0) - tournament.round - 1
    return pool.run(tasks.swiss, points, earlier, tournament.players, later_rounds, seed) or None


def _leave_out(tournament: Tournament, missing: list[Entrant]) -> None:
    """They miss a round of a Swiss, or the whole of a round robin, which is planned now."""
    for entrant in missing:
        if tournament.system == Tournament.System.SWISS:
            notices.tell(entrant.user, tournament, "missed_round", round=tournament.round + 1)
        else:
            entering.take_out(tournament, entrant, Entrant.Out.ABSENT)
            notices.tell(entrant.user, tournament, "missed_start")


def _open_round(tournament: Tournament, planned: list[Round]) -> None:
    """A round robin is planned whole. With a slow clock, all its rounds then start at once."""
    Table.objects.bulk_create(
        Table(tournament=tournament, round=round_number, number=number, players=players)
        for round_number, tables in enumerate(planned, tournament.round + 1)
        for number, players in enumerate(tables, 1)
    )
    tournament.rounds = tournament.rounds or len(planned)
    tournament.round += len(planned) if tournament.is_slow else 1
    tournament.is_round_called, tournament.waiting_since = False, None
    save(tournament)
