import re
from datetime import timedelta
from fractions import Fraction

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import blocks
from games.models import Status
from games.moderation import matches, players
from games.notifications.models import OutboxItem
from games.personal_data import account_deletion, data_export
from games.ratings import farming
from games.ratings.models import Entry
from games.services import leaving, verification
from games.tournaments import entering, organising, rounds, starting, waiting
from games.tournaments.models import Table, Tournament
from games.tournaments.results import Results
from tests.support.matches import fresh, play_one, play_opening, play_out, to_act, won_match
from tests.support.moderation import make_moderator, notices_of
from tests.support.races import race
from tests.support.refusals import refused
from tests.support.tournaments import opened, people, play_round, points, running, started, win, worked


def time_out_all(clock, tournament):
    clock.advance(days=4)
    for match in running(tournament):
        leaving.time_out(match.pk)


def test_a_swiss_runs_by_itself_to_a_podium(olga):
    field = people(5)
    tournament = started(olga, field, rounds=3)
    for number in 1, 2, 3:
        assert (tournament.status, tournament.round, len(running(tournament))) == ("active", number, 2)
        tournament = play_round(tournament)
    assert (tournament.status, tournament.end_reason, tournament.due_at) == ("finished", "", None)
    assert (points(tournament)["p0"], sum(points(tournament).values())) == (3, 9)
    assert tournament.entrants.get(rank=1).user == field[0]
    assert notices_of(field[0])[-1] == "The tournament “Cup” is over. Your place is number 1."
    assert Entry.objects.count() == 12


def test_a_slow_round_robin_starts_all_its_matches_at_once_and_tells_the_players(olga):
    field = people(3)
    field[0].uses_alerts = True
    field[0].save()
    tournament = started(olga, field, system="round_robin")
    assert (len(running(tournament)), tournament.rounds) == (3, 3)
    assert sum("has started, in the tournament “Cup”" in text for text in notices_of(field[0])) == 2
    assert sum("You have a bye" in text for text in notices_of(field[0])) == 1
    assert OutboxItem.objects.filter(kind="paired").count() == 2
    assert points(play_round(tournament)) == {"p0": 3, "p1": 2, "p2": 1}


def test_a_live_round_robin_plays_a_round_at_a_time_with_a_break(olga, clock):
    field = people(4)
    tournament = play_round(started(olga, field, system="round_robin", clock="5+10"))
    assert (tournament.round, running(tournament)) == (1, [])
    entering.withdraw(tournament.pk, field[3])
    clock.advance(seconds=waiting.LIVE_BREAK.seconds)
    tournament = worked(tournament)
    assert (tournament.round, sorted(len(table.players) for table in Results(tournament).rounds[2])) == (
        2,
        [1, 2],
    )


def test_more_rounds_than_pairings_end_it_early_with_the_reason(olga, client):
    tournament = play_round(started(olga, people(2), rounds=5))
    assert (tournament.status, tournament.round) == ("finished", 1)
    assert "another round would bring nobody a new opponent" in client.get(tournament.link).text


def test_an_early_resignation_is_a_forfeit_that_the_ladder_ignores(olga):
    field = people(2)
    tournament = started(olga, field, rounds=1)
    match = leaving.resign(running(tournament)[0].pk, field[0])
    assert (match.status, match.rated, match.casual_reason) == (Status.FINISHED, False, "forfeit")
    assert (points(tournament), Entry.objects.count()) == ({"p1": 1, "p0": 0}, 0)


def test_two_no_shows_withdraw_a_player_who_may_then_come_back(olga, clock):
    absent, *others = people(4)
    tournament = started(olga, [absent, *others], rounds=5)
    for _ in range(2):
        for match in running(tournament):
            while match.seat_of(absent) and to_act(match) != absent:
                match = play_one(match)
            if not match.seat_of(absent):
                win(match)
        time_out_all(clock, tournament)
        tournament = worked(tournament)
    assert tournament.entrants.get(user=absent).out == "absent"
    assert "You missed two matches" in notices_of(absent)[-1]
    assert not any(match.seat_of(absent) for match in running(tournament))
    entering.join(tournament.pk, absent)
    assert worked(tournament).entrants.get(user=absent).out == ""


@pytest.mark.standalone  # A whole match is slow on PostgreSQL.
@pytest.mark.parametrize("is_early", [True, False])
def test_when_one_of_four_times_out_the_others_are_scored_by_their_play(olga, clock, is_early):
    tournament = started(olga, people(4), seats=4, rounds=1)
    match = running(tournament)[0] if is_early else play_opening(running(tournament)[0])
    late = to_act(match)
    time_out_all(clock, tournament)
    match = play_out(fresh(match))
    scores = points(worked(tournament))
    assert (scores.pop(late.username), sorted(scores.values())) == (0, [Fraction(1, 2), Fraction(1, 2), 1])
    assert (match.rated, verification.problems(match.pk)) == (not is_early, [])


@pytest.mark.parametrize("how", ["withdraws", "is suspended", "is deleted"])
def test_the_round_still_ends_when_a_player_goes(olga, how):
    gone, *others = people(4)
    tournament = started(olga, [gone, *others], rounds=3)
    {
        "withdraws": lambda: entering.withdraw(tournament.pk, gone),
        "is suspended": lambda: players.suspend(make_moderator(), gone, "Rude.", None),
        "is deleted": lambda: account_deletion.delete_account(gone),
    }[how]()
    assert len(running(tournament)) == 1
    tournament = play_round(tournament)
    assert sorted(player for table in Results(tournament).rounds[2] for player in table.players) == [
        u.pk for u in others
    ]


def test_a_late_entrant_joins_the_next_swiss_round_but_no_round_robin_and_no_last_round(olga, alice, bob):
    field = people(3)
    swiss = started(olga, field, rounds=2)
    entering.join(swiss.pk, alice)
    swiss = play_round(swiss)
    assert (points(swiss)["alice"], any(match.seat_of(alice) for match in running(swiss))) == (0, True)
    for tournament in swiss, started(olga, field, system="round_robin"):
        with refused("entries_closed"):
            entering.join(tournament.pk, bob)


def test_a_match_cannot_be_cancelled_by_agreement(olga, client_for):
    field = people(2)
    match = running(started(olga, field))[0]
    with refused("no_cancelling"):
        leaving.offer_cancel(match.pk, field[0])
    page = client_for(field[0]).get(match.get_absolute_url()).text
    assert ("offer-cancel" in page, "you lose this match" in page) == (False, True)


def test_a_moderators_change_corrects_the_standings_and_the_podium(olga):
    field, mona = people(2), make_moderator()
    tournament = play_round(started(olga, field, rounds=1))
    match = tournament.matches.get()

    def winners():
        return [entrant.user.username for entrant in tournament.entrants.filter(rank=1)]

    matches.declare(mona, match.pk, "Cheating.", {s.colour: 1 + (s.user == field[0]) for s in match.seating})
    assert (points(tournament), winners()) == ({"p1": 1, "p0": 0}, ["p1"])
    matches.void(mona, match.pk, "Both cheated.")
    assert (points(tournament), winners()) == ({"p0": 0, "p1": 0}, [])


def test_an_undone_no_show_reopens_the_tournament_and_only_the_new_result_counts(olga, clock):
    field = people(2)
    tournament = started(olga, field, rounds=1)
    match = running(tournament)[0]
    late = to_act(match)
    time_out_all(clock, tournament)
    assert worked(tournament).status == "finished"
    matches.undo_forfeit(make_moderator(), match.pk, "The site was down.", match.to_act)
    assert (worked(tournament).status, worked(tournament).ended_at) == ("active", None)
    assert win(running(tournament)[0], late).rated
    assert (worked(tournament).entrants.get(rank=1).user, sum(points(tournament).values())) == (late, 1)


def test_a_forfeit_is_not_undone_once_another_of_its_players_has_withdrawn(olga):
    tournament = started(olga, people(4), rounds=3)
    match = win(running(tournament)[0])
    loser, winner = sorted(match.seating, key=lambda seat: not seat.left)
    entering.withdraw(tournament.pk, winner.user)
    with refused("player_out"):
        matches.undo_forfeit(make_moderator(), match.pk, "A slip.", loser.colour)


def test_those_who_never_moved_are_not_on_the_podium(olga):
    winner, *absent = people(4)
    tournament = started(olga, [winner, *absent], seats=4, rounds=1)
    for user in absent:
        leaving.resign(tournament.matches.get().pk, user)
    assert [entrant.user for entrant in worked(tournament).entrants.exclude(rank=None)] == [winner]


def test_suspending_its_organiser_calls_an_open_one_off(olga, alice):
    tournament = opened(olga, [alice])
    players.suspend(make_moderator(), olga, "Rude.", None)
    assert (worked(tournament).end_reason, notices_of(alice)) == (
        "stopped",
        ["The tournament “Cup” was called off."],
    )


def test_a_block_dodges_nobody_and_the_daily_limit_only_makes_a_match_casual(olga, alice, bob, carol):
    for _ in range(farming.MAX_RATED_PER_DAY):
        won_match("otrixx", alice, bob)
    blocks.block(alice, bob)
    tournament = started(olga, [alice, bob], rounds=1)
    assert running(tournament)[0].casual_reason == "repeated"
    assert points(play_round(tournament)) == {"alice": 1, "bob": 0}
    blocks.block(olga, carol)
    with refused("blocked"):
        entering.join(opened(olga).pk, carol)


def test_it_starts_at_its_time_or_is_called_off(olga, clock):
    field, soon = people(2), timezone.now() + timedelta(hours=1)
    full, lonely, forgotten = (
        opened(olga, field, starts_at=soon),
        opened(olga, field[:1], starts_at=soon),
        opened(olga),
    )
    assert worked(full).status == "open"
    clock.advance(hours=1)
    assert (worked(full).round, worked(lonely).end_reason, worked(forgotten).status) == (1, "too_few", "open")
    assert notices_of(olga) == ["The tournament “Cup” was called off. There were fewer than two players."]
    clock.advance(days=30)
    assert worked(forgotten).end_reason == "expired"


def test_limits(olga, monkeypatch):
    field = people(17)
    with refused("tournament_full"):
        opened(olga, field, system="round_robin")
    monkeypatch.setattr(organising, "MAX_UNFINISHED", 1)
    with refused("too_many_tournaments"):
        opened(olga)


def test_a_worker_killed_half_way_leaves_a_round_that_the_next_completes(olga, monkeypatch):
    tournament, start_match, calls = started(olga, people(6), rounds=2), starting._start_match, []
    for match in running(tournament):
        win(match)

    def die_at_the_second(*arguments):
        calls.append(start_match(*arguments))
        return calls[0] if len(calls) == 1 else 1 / 0

    with monkeypatch.context() as patch:
        patch.setattr(starting, "_start_match", die_at_the_second)
        assert (list(Results(worked(tournament)).rounds), len(running(tournament))) == ([1], 1)
    cache.clear()
    tournament = worked(tournament)
    assert (list(Results(tournament).rounds), len(running(tournament))) == ([1, 2], 3)


@pytest.mark.django_db(transaction=True)
def test_two_workers_and_a_real_search_process_make_one_next_round(alice):
    tournament = started(alice, people(6), rounds=2)
    for match in running(tournament):
        win(match)
    assert race(*[lambda: rounds.advance(tournament.pk)] * 2) == [None, None]
    assert (Table.objects.filter(round=2).count(), Table.objects.count(), len(running(tournament))) == (
        3,
        6,
        3,
    )


def test_an_organisers_name_goes_with_their_account(olga, client):
    field = people(2)
    going, waiting = started(olga, field, name="Olga’s cup"), opened(olga, field)
    assert [each["name"] for each in data_export.export(olga)["tournaments"]["organised"]] == [
        "Olga’s cup",
        "Cup",
    ]
    assert len(data_export.export(field[0])["tournaments"]["entered"]) == 2
    account_deletion.delete_account(olga)
    assert (worked(going).status, worked(waiting).status) == ("active", "cancelled")
    assert "olga" not in (client.get(going.link).text + str(Tournament.objects.values())).lower()


def test_even_an_unrated_ending_locks_the_ladder_before_the_tournament(olga):
    """Otherwise a suspension that goes on to a rated match deadlocks with a move on PostgreSQL."""
    field = people(2)
    [match] = running(started(olga, field, rated=False))
    with CaptureQueriesContext(connection) as queries:
        leaving.resign(match.pk, field[0])
    tables = re.findall(
        r'FROM "(ratings_ladder|tournaments_tournament)"', str([each["sql"] for each in queries])
    )
    assert tables[:2] == ["ratings_ladder", "tournaments_tournament"]


def test_a_tournament_that_ended_under_the_old_scoring_keeps_its_figures(olga):
    tournament = play_round(started(olga, people(3), rounds=1))
    figures = []
    for tournament.old_scoring in False, True:
        figures.append([each.tie_breaks for each in Results(tournament).standings])
    assert figures == [[(1, 1, 0), (0, 0, 1), (1, 0, 0)], [(0, 0, 1), (0, 0, 0), (1, 0, 0)]]
