from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.blocks import blocking
from games.groups import leading
from games.groups.ladder import Ladder
from games.matches.records import record_of
from games.models import Status, ending
from games.moderation import matches, players
from games.moderation import tournaments as moderating
from games.personal_data import account_deletion, data_export
from games.ratings.models import Entry
from games.records import result
from games.records.replay import final_position
from games.services import verification
from games.tournaments import directing, entering, field, organising, real_boards, undoing
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan
from tests.support.groups import group_of
from tests.support.matches import fresh, play_one, play_opening, play_until, to_act
from tests.support.moderation import make_moderator, notices_of
from tests.support.races import race
from tests.support.refusals import refused
from tests.support.tournaments import opened, people, play_round, points, running, started, win, worked


def podium(tournament):
    return {each.name: each.rank for each in tournament.entrants.exclude(rank=None)}


def remove(tournament, organiser, user):
    field.remove(tournament.pk, organiser, tournament.entrants.get(user=user).pk)


def undo_latest(tournament):
    act = undoing.undoable(Tournament.objects.get(pk=tournament.pk))[0]
    moderating.undo(make_moderator(f"mod{act.pk}"), tournament.pk, "Abuse.", act.pk)
    return worked(tournament)


def club_night(organiser, *names, **terms):
    tournament = opened(organiser, clock="none", private=True, **terms)
    field.add_in_person(tournament.pk, organiser, names, [])
    organising.start(tournament.pk, organiser)
    return worked(tournament)


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
@pytest.mark.standalone
def test_finishing_decides_running_matches_by_count_unrated_and_keeps_the_podium(olga, game):
    tournament = play_round(started(olga, people(4), game=game))
    ahead, fresh_one = running(tournament)
    ahead = play_until(ahead, lambda match: len(match.state.leaders()) == 1)
    [leader] = ahead.state.leaders()
    directing.finish(tournament.pk, olga)
    tournament, ahead = worked(tournament), fresh(ahead)
    assert (tournament.status, tournament.end_reason, tournament.round) == ("finished", "finished_early", 2)
    assert (ending.winners(ahead), ahead.rated, len(ending.winners(fresh(fresh_one)))) == ([leader], False, 2)
    assert (Entry.objects.count(), sum(points(tournament).values()), min(podium(tournament).values())) == (
        4,
        4,
        1,
    )
    assert "Its organiser finished it early." in notices_of(ahead.people[0])[-1]
    record = record_of(ahead)
    assert (result.conflicts(record, final_position(record)), verification.problems(ahead.pk)) == ([], [])
    forged = replace(record, notes={**record.notes, "winners": " ".join(set(ahead.colours) - {leader})})
    assert result.conflicts(forged, final_position(forged)) == ["winners"]


def test_a_moderator_undoes_a_finish_and_the_matches_go_on_rated(olga):
    tournament = started(olga, people(4), clock="5+10")
    positions = [play_opening(match).state for match in running(tournament)]
    directing.finish(tournament.pk, olga)
    tournament = undo_latest(worked(tournament))
    assert (tournament.status, tournament.paused, podium(tournament)) == ("active", True, {})
    assert [(each.state, each.rated, each.paused) for each in running(tournament)] == [
        (state, True, True) for state in positions
    ]
    moderating.resume(make_moderator(), tournament.pk, "Play on.")
    assert (sum(points(play_round(tournament)).values()), tournament.rounds) == (2, 5)


def test_a_pause_holds_matches_and_rounds_but_lifts_no_moderators_pause(olga, clock):
    tournament = started(olga, people(4), rounds=2)
    mine, theirs = running(tournament)
    matches.set_paused(make_moderator(), theirs.pk, "Looking.", paused=True)
    directing.pause(tournament.pk, olga)
    worked(tournament)
    with refused("paused"):
        play_one(fresh(mine))
    assert notices_of(mine.people[0])[-1] == "The organiser paused the tournament “Cup”."
    directing.resume(tournament.pk, olga)
    worked(tournament)
    assert [fresh(each).paused for each in (mine, theirs)] == [False, True]
    matches.set_paused(make_moderator("max"), theirs.pk, "Fine.", paused=False)
    for match in running(tournament):
        win(match)
    directing.pause(tournament.pk, olga)
    assert worked(tournament).round == 1


def test_without_its_organiser_a_paused_one_runs_by_itself_and_real_boards_are_finished(olga, clock):
    tournament, club = started(olga, people(4), at_word=True), club_night(olga, "Ann", "Bo")
    directing.pause(tournament.pk, olga)
    worked(tournament)
    players.suspend(make_moderator(), olga, "Rude.", None)
    clock.advance(minutes=1)
    assert (worked(club).end_reason, play_round(worked(tournament)).round) == ("unattended", 2)


def test_an_organiser_who_plays_has_no_rated_match_and_a_removal_moves_no_rating(olga):
    others = people(3)
    tournament = started(olga, [olga, *others])
    own, other = sorted(running(tournament), key=lambda match: not match.seat_of(olga))
    assert (own.casual_reason, other.rated) == ("organiser", True)
    gone = play_opening(other).people[0]
    remove(tournament, olga, gone)
    win(own, olga)
    assert (Entry.objects.count(), ending.of(fresh(other)).why()) == (0, f"The organiser removed {gone}.")
    with refused("removed"):
        entering.join(tournament.pk, gone)
    assert undo_latest(tournament).entrants.get(user=gone).out == ""


def test_what_an_organiser_decides_stays_out_of_a_groups_season_and_any_leader_can_act(
    olga, alice, bob, carol
):
    group = group_of(olga, alice, bob, carol)
    tournament = started(alice, [alice, bob], group_id=group.pk)
    play_opening(running(tournament)[0])
    win(running(started(alice, [alice, carol], group_id=group.pk))[0], alice)
    with refused("not_organiser"):
        directing.finish(tournament.pk, carol)
    directing.finish(tournament.pk, olga)
    win(running(started(alice, [olga, bob], group_id=group.pk))[0], olga)
    season = group.seasons.get()
    assert (worked(tournament).status, Ladder(group, [season]).standings(season)["otrixx"]) == (
        "finished",
        [],
    )


@pytest.mark.parametrize("how", ["removed", "banned"])
def test_the_others_move_up_past_a_winner_who_is_removed_or_banned(olga, how):
    field, mona = people(3), make_moderator()
    tournament = play_round(started(olga, field, system="round_robin"))
    players.suspend(mona, field[0], "Rude.", timedelta(days=1))
    assert podium(tournament) == {"p0": 1, "p1": 2, "p2": 3}
    if how == "removed":
        moderating.remove(mona, tournament.pk, "Cheating.", field[0].pk)
    else:
        players.suspend(mona, field[0], "Cheating.", None)
    assert podium(tournament) == {"p1": 1, "p2": 2}
    players.unsuspend(mona, field[0], "A mistake.")
    assert ("p0" in podium(tournament)) == (how == "banned")


def test_someone_whom_the_organiser_blocks_is_out_and_stays_out(olga, alice, bob, carol):
    waiting, going = opened(olga, [alice]), started(olga, [bob, *people(3)])
    elsewhere = opened(carol, [olga, alice])
    entering.withdraw(going.pk, bob)
    for user, tournament in (alice, waiting), (bob, going):
        blocking.block(olga, user)
        assert not tournament.entrants.filter(user=user, out="").exists()
        with refused("removed" if user == alice else "blocked"):
            entering.join(tournament.pk, user)
    assert elsewhere.entrants.filter(out="").count() == 2


def test_an_edit_reschedules_it_and_is_told_but_exposes_nobody(olga, alice, clock):
    soon = timezone.now() + timedelta(hours=1)
    tournament = opened(olga, [alice, *people(1)], starts_at=soon, private=True)
    plan = Plan.of(tournament)
    organising.edit(tournament.pk, olga, plan)
    assert notices_of(alice) == []
    with refused("stays_private"):
        organising.edit(tournament.pk, olga, replace(plan, terms=replace(plan.terms, private=False)))
    organising.edit(tournament.pk, olga, replace(plan, name="Later", starts_at=soon + timedelta(hours=1)))
    assert notices_of(alice)[0].startswith("The organiser changed the tournament “Later”. It starts")
    clock.advance(hours=1)
    assert worked(tournament).status == "open"
    clock.advance(hours=1)
    assert worked(tournament).round == 1
    with refused("not_open"):
        organising.edit(tournament.pk, olga, plan)


def test_a_club_night_with_no_screens_but_one(olga, client_for):
    organiser, tournament = client_for(olga), opened(olga, clock="none", private=True, rounds=2)
    url = tournament.get_absolute_url()
    refusal = organiser.post(f"{url}players/", {"names": "Ann\r\nann"})
    assert ("Two players would be called" in refusal.text, "Ann\nann" in refusal.text.replace("\r", "")) == (
        True,
        True,
    )
    organiser.post(f"{url}players/", {"names": "Ann\r\n\r\n Bo \r\nCy\r\n<b>Di</b>\r\nEd"})
    assert "&lt;b&gt;Di" in organiser.post(f"{url}start/", follow=True).text
    for number in 1, 2:
        organiser.post(f"{url}tables/1/{number}/", {"winner": 0})
    assert (worked(tournament).round, sum(points(tournament).values())) == (1, 3)
    organiser.post(f"{url}next-round/")
    organiser.post(f"{url}tables/2/1/", {"place0": 1, "place1": 1})
    organiser.post(f"{url}tables/2/2/", {"place0": 0, "place1": 0})
    assert (worked(tournament).status, sum(points(tournament).values())) == ("finished", 5)
    before = podium(tournament)
    organiser.post(f"{url}tables/2/1/", {"winner": 1})
    assert "Corrected the result of table 1 in round 2" in organiser.get(f"{url}history/").text
    assert (podium(tournament) != before, podium(undo_latest(tournament)), tournament.matches.count()) == (
        True,
        before,
        0,
    )


def test_a_result_is_entered_for_a_running_match_or_corrects_an_ended_one_until_a_moderator_decides(olga):
    tournament = started(olga, people(6), rated=False, rounds=1)
    first, second, third = running(tournament)
    real_boards.move_to_board(tournament.pk, olga, 1, 1)
    real_boards.enter_result(tournament.pk, olga, 1, 2, [5, 2])
    won = win(third, third.people[0])
    assert (worked(tournament).status, fresh(first).status, fresh(second).status) == (
        "active",
        *["cancelled"] * 2,
    )
    real_boards.enter_result(tournament.pk, olga, 1, 1, [1, 2])
    real_boards.enter_result(tournament.pk, olga, 1, 3, [2, 1])
    winners = {user.username for user in (first.people[0], second.people[1], third.people[1])}
    assert (set(podium(worked(tournament))), ending.places(fresh(won))) == (winners, ending.places(won))
    assert "The organiser set your result in round 1" in " ".join(notices_of(third.people[0]))
    matches.void(make_moderator(), won.pk, "Both cheated.")
    assert len(podium(tournament)) == 2
    with refused("judged"):
        real_boards.enter_result(tournament.pk, olga, 1, 3, [2, 1])


def test_results_are_entered_only_where_nothing_is_rated_and_only_for_a_week(olga, clock):
    rated, public = started(olga, people(2)), opened(olga, clock="none")
    with refused("rated"):
        real_boards.enter_result(rated.pk, olga, 1, 1, [1, 2])
    with refused("no_real_boards"):
        field.add_in_person(public.pk, olga, ["Ann"], [])
    club = club_night(olga, "Ann", "Bo", rounds=1)
    for places in [1], [0, 1], [1, 2, 3]:
        with refused("places"):
            real_boards.enter_result(club.pk, olga, 1, 1, places)
    real_boards.enter_result(club.pk, olga, 1, 1, [1, 2])
    worked(club)
    clock.advance(days=7)
    with refused("tournament_over"):
        real_boards.enter_result(club.pk, olga, 1, 1, [2, 1])


def test_typed_names_are_in_the_typists_download_and_go_with_their_account(olga, client):
    club = club_night(olga, "Zebulon", "Bo")
    assert [each["nickname"] for each in data_export.export(olga)["tournaments"]["typed_names"]] == [
        "Zebulon",
        "Bo",
    ]
    assert "Zebulon" in client.get(club.link).text
    account_deletion.delete_account(olga)
    assert [name in client.get(club.link).text for name in ("Zebulon", "olga")] == [False, False]


@pytest.mark.django_db(transaction=True)
def test_a_finish_an_entered_result_and_a_resignation_at_once_leave_one_result_each(olga):
    tournament = started(olga, people(4), rated=False)
    first, second = map(play_opening, running(tournament))

    def finish():
        directing.finish(tournament.pk, olga)
        worked(tournament)

    race(
        finish,
        lambda: real_boards.enter_result(tournament.pk, olga, 1, 1, [1, 2]),
        lambda: entering.withdraw(tournament.pk, second.people[0]),
    )
    assert (worked(tournament).status, sum(points(tournament).values())) == ("finished", 2)
    assert Status.ACTIVE not in (fresh(first).status, fresh(second).status)


@pytest.mark.parametrize("terms", [{"rounds": 3}, {"system": "round_robin", "clock": "5+10"}])
def test_a_round_that_nobody_has_played_is_dropped_with_its_bye_and_can_be_reopened(olga, clock, terms):
    tournament = play_round(started(olga, people(3), **terms))
    clock.advance(seconds=15)
    assert worked(tournament).round == 2
    directing.finish(tournament.pk, olga)
    assert (worked(tournament).round, sum(points(tournament).values()), running(tournament)) == (1, 2, [])
    if undo_latest(tournament).paused:
        directing.resume(tournament.pk, olga)
    worked(tournament)
    clock.advance(seconds=15)
    assert (worked(tournament).round, len(running(tournament))) == (2, 1)


def test_at_a_finish_someone_who_has_not_come_for_days_forfeits(olga, clock):
    tournament = opened(olga, people(2), clock="7d")
    organising.start(tournament.pk, olga)
    [match] = running(worked(tournament, []))
    came = to_act(match)
    play_one(match)
    clock.advance(days=2)
    directing.finish(tournament.pk, olga)
    assert podium(worked(tournament, [])) == {came.username: 1}


def test_an_early_start_is_on_record_and_no_word_hurries_rounds_that_follow_by_themselves(olga):
    tournament = play_round(
        started(olga, people(4), clock="5+10", starts_at=timezone.now() + timedelta(days=2))
    )
    assert [str(act) for act in tournament.acts.all()] == ["Started the tournament before its set time"]
    with refused("not_at_word"):
        directing.call_round(tournament.pk, olga)


def test_letting_back_in_overrides_no_withdrawal_and_promises_no_table_that_is_not_there(olga):
    gone, *others = people(4)
    swiss, planned = started(olga, [gone, *others]), opened(olga, [gone, *others], system="round_robin")
    entering.withdraw(swiss.pk, gone)
    for tournament in swiss, planned:
        remove(tournament, olga, gone)
    field.readmit(swiss.pk, olga, swiss.entrants.get(user=gone).pk)
    assert swiss.entrants.get(user=gone).out == "withdrew"
    organising.start(planned.pk, olga)
    entrant = worked(planned).entrants.get(user=gone)
    with refused("blocked"):
        field.readmit(planned.pk, olga, entrant.pk)


def test_removed_entrants_keep_it_private_and_are_offered_no_entry(olga, alice, client_for):
    tournament = opened(olga, [alice], private=True)
    remove(tournament, olga, alice)
    plan = Plan.of(tournament)
    with refused("stays_private"):
        organising.edit(tournament.pk, olga, replace(plan, terms=replace(plan.terms, private=False)))
    assert 'id="enter"' not in client_for(alice).get(tournament.link).text


def test_a_loss_needs_a_winner(olga, client_for):
    url = f"{club_night(olga, 'Ann', 'Bo').get_absolute_url()}tables/1/1/"
    assert "Someone must have won" in client_for(olga).post(url, {"place0": 2, "place1": 0}).text


def test_closing_a_group_erases_its_typed_names_and_ends_its_club_night(olga, clock):
    group = group_of(olga)
    club = club_night(olga, "Emma Roy", "Leo Dupont", group_id=group.pk)
    leading.close(olga, group.pk)
    clock.advance(minutes=1)
    assert (worked(club).end_reason, set(club.entrants.values_list("nickname", flat=True))) == (
        "unattended",
        {""},
    )
