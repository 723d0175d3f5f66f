from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from django.utils import timezone

from games.models import Match, Status
from games.moderation import matches
from games.ratings.models import Entry
from games.services import leaving
from games.tournaments import entering
from games.tournaments.results import Results
from tests.support.matches import fresh, to_act
from tests.support.moderation import make_moderator
from tests.support.tournaments import people, running, started, win, worked

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_tournament_with_withdrawals_forfeits_and_voids(olga, clock, seed):
    rng, mona = Random(seed), make_moderator()
    seats, system = 2 + seed % 3, ["swiss", "round_robin"][seed // 3 % 2]
    *field, latecomer = people(rng.randint(5, 8))
    terms = {"seats": seats, "system": system, "rounds": 4, "clock": "3d" if seed < 6 else "5+10"}
    tournament = started(olga, field, **terms)
    for _ in range(200):
        if tournament.is_over:
            break
        for match in rng.sample(running(tournament), len(running(tournament)))[:2]:
            match, chance = fresh(match), rng.random()
            if match.is_over:
                continue
            if chance < 0.1:
                entering.withdraw(tournament.pk, to_act(match))
            elif chance < 0.2:
                matches.void(mona, match.pk, "A test.")
            elif chance < 0.35:
                leaving.resign(match.pk, to_act(match))
            elif chance < 0.5:
                Match.objects.filter(pk=match.pk).update(deadline=timezone.now())
                assert leaving.time_out(match.pk)
            else:
                win(match, to_act(match))
        if tournament.takes_entries and not tournament.includes(latecomer) and rng.random() < 0.3:
            entering.join(tournament.pk, latecomer)
        clock.advance(seconds=20)
        tournament = worked(tournament)
    assert (tournament.status, running(tournament)) == ("finished", [])

    results, expected = Results(tournament), Counter()
    for tables in results.rounds.values():
        seated = [player for table in tables for player in table.players]
        assert len(seated) == len(set(seated))
        expected.update(table.players[0] for table in tables if not table.match_id)
    assert {table.match_id for table in results.tables} - {None} == {m.pk for m in tournament.matches.all()}
    assert not tournament.matches.filter(status=Status.CANCELLED).exists()
    for match in tournament.matches.filter(status=Status.FINISHED):
        assert match.rated == Entry.objects.filter(match=match).exists()
        for seat in match.seating:
            halves = sum((seat.place < o.place) + (seat.place <= o.place) for o in match.seating if o != seat)
            expected[seat.user_id] += Fraction(halves, 2 * (match.players - 1))
    assert {each.player: each.points for each in results.standings if each.points} == +expected
    marks = [(each.points, each.tie_breaks) for each in results.standings]
    assert [each.rank for each in results.standings] == [
        1 + sum(other > own for other in marks) for own in marks
    ]
