from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from django.utils import timezone

from config.refusals import Conflict
from games.models import Match, Status
from games.moderation import matches
from games.moderation import tournaments as moderating
from games.ratings.models import Entry
from games.services import arrivals, leaving
from games.tournaments import directing, entering, field, real_boards, undoing
from games.tournaments.results import Results
from tests.support.matches import fresh, to_act
from tests.support.moderation import make_moderator
from tests.support.tournaments import people, running, started, win, worked

pytestmark = pytest.mark.standalone


def play(rng, tournament, moderator):
    for match in rng.sample(running(tournament), len(running(tournament)))[:2]:
        match, chance = fresh(match), rng.random()
        if match.is_over or match.paused:
            continue
        if chance < 0.1:
            entering.withdraw(tournament.pk, to_act(match))
        elif chance < 0.2:
            matches.void(moderator, match.pk, "A test.")
        elif chance < 0.35:
            leaving.resign(match.pk, to_act(match))
        elif chance < 0.5:
            for user in rng.sample(match.people, rng.randint(0, match.players)):
                arrivals.note_call(user.pk)
            arrivals.check(match.pk)
            Match.objects.filter(pk=match.pk).update(deadline=timezone.now())
            assert leaving.time_out(match.pk)
        else:
            win(match, to_act(match))


def organise(rng, tournament, moderator):
    """One act, chosen without looking at whether it is allowed now."""
    own, entrant = (tournament.pk, tournament.organiser), rng.choice(list(tournament.entrants.order_by("pk")))
    tables = [each for each in Results(tournament).tables if len(each.players) > 1]
    if not tables:
        return
    table, undoable = rng.choice(tables), undoing.undoable(tournament)
    places = [rng.choice([1, 2, 2, None]) for _ in table.players]
    acts = [
        lambda: directing.pause(*own),
        lambda: field.remove(*own, entrant.pk),
        lambda: field.readmit(*own, entrant.pk),
        lambda: field.add_in_person(*own, [f"Guest {rng.getrandbits(30)}"], []),
        lambda: real_boards.move_to_board(*own, table.round, table.number),
        lambda: real_boards.enter_result(*own, table.round, table.number, places),
        lambda: undoable and moderating.undo(moderator, tournament.pk, "A test.", rng.choice(undoable).pk),
    ]
    with suppress(Conflict):
        rng.choice(acts)()


def keep_going(rng, tournament):
    own = (tournament.pk, tournament.organiser)
    if tournament.paused:
        directing.resume(*own)
    for table in tournament.tables.filter(state="playing", match=None):
        real_boards.enter_result(*own, table.round, table.number, [rng.randint(1, 2) for _ in table.players])
    with suppress(Conflict):
        directing.call_round(*own)


def expected_points(tournament):
    """From the stored tables and matches, without the code that scores them."""
    expected = Counter()
    for table in tournament.tables.filter(round__lte=tournament.round).exclude(players=[]):
        if table.places:
            places = {player: place or 9 for player, place in zip(table.players, table.places, strict=True)}
            absent = {player for player in places if places[player] == 9}
        elif table.match and table.match.status == Status.FINISHED:
            places = {seat.user_id: seat.place for seat in table.match.seating}
            absent = {seat.user_id for seat in table.match.seating if seat.left and not seat.has_acted}
        else:
            expected[table.players[0]] += len(table.players) == 1
            continue
        for player in places.keys() - absent:
            halves = (
                sum((places[player] < place) + (places[player] <= place) for place in places.values()) - 1
            )
            expected[player] += Fraction(halves, 2 * (len(places) - 1))
    return +expected


@pytest.mark.parametrize("seed", range(24))
def test_a_whole_tournament_with_forfeits_voids_and_the_organisers_acts(olga, clock, seed):
    rng, mona = Random(seed), make_moderator()
    seats, system = 2 + seed % 3, ["swiss", "round_robin"][seed // 3 % 2]
    *entrants, latecomer = people(rng.randint(5, 8))
    terms = {"seats": seats, "system": system, "rounds": 4, "clock": ["3d", "5+10"][seed // 6 % 2]}
    terms |= {"rated": seed < 12, "private": True, "at_word": rng.random() < 0.5}
    tournament = started(olga, [*entrants, olga], **terms)
    finish_at = rng.choice([2, 5, None])
    for step in range(200):
        if tournament.is_over:
            break
        keep_going(rng, tournament)
        play(rng, worked(tournament), mona)
        organise(rng, worked(tournament), mona)
        with suppress(Conflict):
            if step == finish_at:
                directing.finish(tournament.pk, olga)
                if rng.random() < 0.5:
                    moderating.undo(
                        mona, tournament.pk, "A test.", undoing.undoable(worked(tournament))[0].pk
                    )
            elif rng.random() < 0.3 and not tournament.includes(latecomer):
                entering.join(tournament.pk, latecomer, tournament.invite)
        clock.advance(seconds=20)
        tournament = worked(tournament)
    assert (tournament.status, running(tournament)) == ("finished", [])

    results = Results(tournament)
    for tables in results.rounds.values():
        seated = [player for table in tables for player in table.players]
        assert len(seated) == len(set(seated))
    counting = tournament.matches.filter(replaced_by=None).exclude(end_reason__in=["taken_over", "not_begun"])
    assert {table.match_id for table in results.tables} - {None} == {match.pk for match in counting}
    for match in tournament.matches.filter(status=Status.FINISHED):
        is_decided = match.end_reason == "counted" or match.seats.filter(left="excluded").exists()
        assert match.rated == Entry.objects.filter(match=match).exists()
        assert not (match.rated and (is_decided or match.seat_of(olga)))
    assert {each.player: each.points for each in results.standings if each.points} == expected_points(
        tournament
    )
    placed = [each for each in results.standings if each.player not in results.unplaced]
    assert [each.rank for each in placed] == [1 + sum(o[2:] > own[2:] for o in placed) for own in placed]
    stored = {each.player: each.rank for each in tournament.entrants.exclude(rank=None)}
    assert stored == {each.player: each.rank for each in placed if each.points}
