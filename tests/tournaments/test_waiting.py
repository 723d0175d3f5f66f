"""Reminders, who is paired in a live round, and no-shows."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from accounts import tokens
from games.live import presence
from games.models import Status
from games.notifications import pending
from games.notifications.alerts import channels, wording
from games.notifications.models import OutboxItem
from games.services import arrivals, clocks, leaving
from games.tournaments import directing, entering, organising, rounds
from games.tournaments.results import Results, no_shows
from games.vacation import vacation
from tests.support.matches import fresh, play_one, start_match, to_act
from tests.support.moderation import notices_of
from tests.support.refusals import refused
from tests.support.tournaments import opened, people, play_round, points, running, started, win, worked

LIVE = {"clock": "5+10"}


def seated(tournament):
    return {user for match in running(tournament) for user in match.people}


def arrive(match, *users):
    for user in users:
        presence.note_touch(match.pk, user.pk)
    arrivals.check_all()
    return fresh(match)


def wait(clock, seconds):
    """As the worker sees that time pass."""
    for _ in range(seconds):
        clock.advance(seconds=1)
        arrivals.check_all()
        leaving.time_out_overdue()


@pytest.mark.parametrize(("terms", "ahead"), [(LIVE, timedelta(minutes=30)), ({}, timedelta(days=1))])
def test_entrants_are_reminded_once_and_never_after_the_start(olga, alice, clock, terms, ahead):
    alice.uses_alerts = True
    alice.save()
    tournament = opened(olga, [alice], starts_at=timezone.now() + 2 * ahead, **terms)
    assert (worked(tournament).status, notices_of(alice)) == ("open", [])
    clock.advance(seconds=ahead.total_seconds())
    assert [worked(tournament).status, worked(tournament).status] == ["open", "open"]
    [text], item = notices_of(alice), OutboxItem.objects.get(user=alice)
    assert (text.startswith("The tournament “Cup” starts"), pending.is_still_true(item)) == (True, True)
    assert wording.write(item, alice)[:3] == ("Reminder", text, tournament.link)
    assert [each.takes(item) for each in (channels.WebPush, channels.SignedJson)] == [True, False]
    clock.advance(seconds=ahead.total_seconds())
    assert not pending.is_still_true(item)


def test_a_live_round_waits_for_two_then_briefly_for_the_rest_and_pairs_those_who_came(olga, clock):
    *here, late, absent = field = people(6)
    tournament = opened(olga, field, rounds=3, starts_at=timezone.now() + timedelta(minutes=1), **LIVE)
    clock.advance(minutes=10)
    assert worked(tournament, here[:1]).round == 0
    for seconds, expected in (2, 0), (28, 0), (2, 1):
        clock.advance(seconds=seconds)
        assert worked(tournament, here).round == expected
    assert (seated(tournament), "You were not there for round 1" in notices_of(late)[-1]) == (set(here), True)
    for match in running(tournament):
        win(match)
    worked(tournament, here)
    clock.advance(seconds=15)
    assert worked(tournament, [*here, late]).round == 2
    assert (len(notices_of(absent)), points(tournament)[absent.username]) == (1, 0)
    assert late.pk in {player for table in Results(worked(tournament)).rounds[2] for player in table.players}


def test_a_restart_which_forgets_who_is_online_leaves_nobody_out(olga, clock):
    field = people(4)
    tournament = play_round(started(olga, field, **LIVE))
    clock.advance(seconds=20)
    cache.clear()
    assert worked(tournament, field[:2]).round == 1
    clock.advance(seconds=2)
    assert (worked(tournament, field).round, seated(tournament)) == (2, set(field))


def test_if_nobody_comes_it_is_called_off_after_an_hour(olga, clock):
    tournament = opened(olga, people(2), **LIVE)
    organising.start(tournament.pk, olga)
    assert worked(tournament, []).status == "active"
    clock.advance(hours=1)
    assert (worked(tournament, []).status, tournament.matches.count()) == ("cancelled", 0)
    assert "There were fewer than two players." in notices_of(olga)[-1]


def test_the_organisers_word_pairs_at_once_with_programs_and_without_those_who_are_playing(olga):
    here, program, busy, rival, absent = field = people(5)
    tokens.create(program)
    start_match("otrixx", [busy, rival], **LIVE)
    tournament = opened(olga, field, system="round_robin", **LIVE)
    worked(tournament, [here, busy])
    organising.start(tournament.pk, olga)
    rounds.advance_in_request(tournament.pk, at_once=True)
    assert (seated(tournament), tournament.entrants.get(user=absent).out) == ({here, program}, "absent")


def test_rounds_follow_at_the_organisers_word(olga, clock):
    tournament = opened(
        olga, people(4), at_word=True, starts_at=timezone.now() + timedelta(minutes=5), **LIVE
    )
    clock.advance(minutes=20)
    assert worked(tournament).status == "open"
    organising.start(tournament.pk, olga)
    assert worked(tournament).round == 1
    with refused("round_not_over"):
        directing.call_round(tournament.pk, olga)
    play_round(tournament)
    clock.advance(hours=2)
    assert worked(tournament).round == 1
    directing.call_round(tournament.pk, olga)
    assert (worked(tournament).round, play_round(tournament).round) == (2, 2)
    clock.advance(days=30)
    assert (worked(tournament).end_reason, tournament.entrants.filter(rank=1).count()) == ("unattended", 1)


def test_a_clock_starts_when_all_have_arrived_and_the_first_move_costs_no_time(olga, clock):
    field = people(2)
    [match] = running(started(olga, field, **LIVE))
    assert arrive(match, field[0]).deadline is None
    clocks.pause_all(paused=True)
    clocks.pause_all(paused=False)
    assert fresh(match).deadline is None
    assert arrive(match, field[1]).deadline == timezone.now() + clocks.FIRST_MOVE
    clock.advance(seconds=80)
    colour, match = match.to_act, play_one(fresh(match))
    assert fresh(match).seat(colour).bank >= timedelta(minutes=5)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("moves_first", [True, False])
def test_no_shows_cost_the_one_who_came_two_minutes_at_most(olga, clock, seats, moves_first):
    tournament = started(olga, people(seats), seats=seats, **LIVE)
    [match] = running(tournament)
    came = next(user for user in match.people if (user == to_act(match)) == moves_first)
    match = arrive(match, came)
    while to_act(match) == came:
        match = play_one(match)
    wait(clock, 100)
    assert fresh(match).status == Status.ACTIVE
    wait(clock, 20)
    assert fresh(match).status == Status.FINISHED
    assert {name for name, scored in points(tournament).items() if scored} == {came.username}


@pytest.mark.parametrize("terms", [LIVE, {}])
def test_of_two_who_never_come_neither_scores(olga, clock, terms):
    tournament = opened(olga, people(2), rounds=1, **terms)
    worked(tournament, None if terms else [])
    organising.start(tournament.pk, olga)
    worked(tournament, [])
    for _ in range(2):
        clock.advance(days=4)
        arrivals.check_all()
        leaving.time_out_overdue()
    assert (tournament.matches.get().end_reason, worked(tournament, []).status) == ("no_show", "finished")
    assert (points(tournament), tournament.entrants.exclude(rank=None).count()) == ({"p0": 0, "p1": 0}, 0)


def test_a_call_of_the_api_is_a_programs_arrival(olga, client):
    field = people(2)
    [match] = running(started(olga, field, **LIVE))
    for user in field:
        client.get(f"/api/v1/matches/{match.pk}", headers={"Authorization": f"Bearer {tokens.create(user)}"})
    assert arrive(match).deadline is not None


@pytest.mark.parametrize("allowed", [True, False])
def test_vacations_can_be_ruled_out(olga, allowed):
    field = people(2)
    vacation.start(field[0])
    [match] = running(started(olga, field, allows_vacation=allowed))
    vacation.start(field[1])
    clocks.pause_all(paused=True)
    clocks.pause_all(paused=False)
    assert (fresh(match).deadline is None) == allowed


def test_a_late_entrant_is_told_from_which_round(olga, alice, client_for):
    tournament = started(olga, people(2), rounds=3)
    assert (
        "You are in “Cup”, from round 2."
        in client_for(alice).post(f"{tournament.link}join/", follow=True).text
    )
    entering.withdraw(tournament.pk, alice)
    client_for(alice).get(f"{tournament.link}join/")
    assert tournament.entrants.get(user=alice).out == "withdrew"


@pytest.mark.parametrize("is_away", [True, False])
def test_someone_who_never_had_a_turn_is_no_no_show_and_on_vacation_wins(olga, clock, is_away):
    tournament = opened(olga, people(2), rounds=1)
    organising.start(tournament.pk, olga)
    [match] = running(worked(tournament, []))
    [second] = set(match.people) - {to_act(match)}
    if is_away:
        vacation.start(second)
    clock.advance(days=4)
    leaving.time_out_overdue()
    assert (points(tournament)[second.username], no_shows(tournament)[second.pk]) == (is_away, 0)


def test_a_page_that_opened_by_itself_is_no_arrival_but_a_tap_is(olga, client_for):
    [match] = running(started(olga, people(2), **LIVE))
    [second] = set(match.people) - {to_act(match)}
    presence.report_looking(match.pk, second.pk, "page")
    assert "Tap anywhere" in client_for(second).get(arrive(match).get_absolute_url()).text
    client_for(second).post(reverse("notices_count"), {"watching": match.pk, "touched": match.revision})
    assert not arrive(match).seat_of(second).is_awaited


def test_it_does_not_wait_for_someone_who_never_came_once_the_others_have_all_met(olga):
    *here, _absent = field = people(3)
    tournament = opened(olga, field, at_word=True, **LIVE)
    worked(tournament, here)
    organising.start(tournament.pk, olga)
    rounds.advance_in_request(tournament.pk, at_once=True)
    win(running(tournament)[0])
    directing.call_round(tournament.pk, olga)
    assert worked(tournament, here).end_reason == "no_pairings"
