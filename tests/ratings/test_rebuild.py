import random
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from games.models import Match, Status
from games.ratings import claim, preview, rebuild, verification
from games.ratings.models import Entry, Ladder, Standing
from tests.support.matches import fresh
from tests.support.races import race
from tests.support.results import amend, books, end, result, running, standing

GAME = "otrixx"


def random_places(chance, seats):
    ranks = [chance.randint(1, 3) for _ in range(seats)]
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def random_history(chance, users, length):
    tables = [chance.sample(users, chance.randint(2, 4)) for _ in range(length)]
    return [result(*table, places=random_places(chance, len(table))) for table in tables]


def rated_from_scratch():
    """The standings and ledger after rating the results that count now, one by one, from nothing."""
    with transaction.atomic():
        counted = Match.objects.filter(status=Status.FINISHED).order_by("finish_order")
        seatings = [match.seating for match in counted]
        Entry.objects.all().delete()
        Ladder.objects.all().delete()
        for seats in seatings:
            result(*(seat.user for seat in seats), places=[seat.place for seat in seats])
        expected = books()
        transaction.set_rollback(True)
    return expected


def ratings():
    return {row[1]: row[2] for row in books()[0]}


@contextmanager
def at_lock(number, interfere):
    """Runs `interfere` just before a rebuild's nth locked step. Yields a list that says whether it did."""
    steps, locked, done = count(), claim.LadderClaim.locked, []

    def hooked(self):
        if next(steps) == number:
            done.append(True)
            interfere()
        return locked(self)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(claim.LadderClaim, "locked", hooked)
        yield done


@pytest.mark.parametrize("seed", range(4))
def test_changed_results_leave_ratings_exactly_as_previewed_and_as_if_history_had_been_so(
    make_users, request, seed
):
    if seed % 2:
        request.getfixturevalue("small_batches")
    chance, users = random.Random(seed), make_users(5 + seed)
    matches = random_history(chance, users, 40 if seed == 0 else 12)
    for _ in range(3):
        chosen = chance.sample(matches, 3)
        restore = [match for match in matches if match.status == Status.VOIDED and chance.random() < 0.5]
        void, *others = [match for match in chosen if match not in restore] or [matches[0]]
        unfinished = running(chance.sample(users, 3))
        placed = [*(match for match in others if match.status == Status.FINISHED), unfinished]
        places = {match: random_places(chance, match.players) for match in placed}

        def change(void=void, restore=restore, placed=placed, places=places):
            amend(void, status=Status.VOIDED)
            for match in restore:
                amend(match, status=Status.FINISHED)
            for match in placed[:-1]:
                amend(match, places=places[match])
            return end(fresh(placed[-1]), places[placed[-1]])

        before = books()
        with transaction.atomic():
            projection = preview.project([change(), void, *restore, *placed[:-1]])
            transaction.set_rollback(True)
        assert books() == before
        foreseen = ratings() | {pk: rating for (_game, pk), rating in projection.ratings.items()}

        matches.append(change())
        rebuild.repair_stale()

        assert books() == rated_from_scratch()
        assert dict.fromkeys(foreseen, 1500) | ratings() == foreseen
        assert verification.problems(GAME) == []


def test_voiding_reaches_later_opponents_and_undoing_it_restores_everything(
    cast, django_capture_on_commit_callbacks
):
    alice, bob, carol, _ = cast
    first = result(alice, bob)
    result(carol, bob)
    before = books()
    with django_capture_on_commit_callbacks(execute=True):
        amend(first, status=Status.VOIDED)
    assert (standing(alice), standing(bob).rating, standing(carol).rating) == (None, 1480, 1520)

    with django_capture_on_commit_callbacks(execute=True):
        amend(first, status=Status.FINISHED)
    assert books() == before


def test_changing_a_casual_or_unfinished_match_moves_nothing(alice, bob):
    casual = result(alice, bob, rated=False)
    assert preview.effect(preview.project([running([alice, bob]), casual])) == ([], 0, 0)
    amend(casual, status=Status.VOIDED)
    assert not Ladder.objects.exists()


def test_a_long_rebuild_is_left_to_the_worker(alice, bob, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(rebuild, "MAX_RESULTS_IN_REQUEST", 1)
    first, _ = result(alice, bob), result(alice, bob)
    with django_capture_on_commit_callbacks(execute=True):
        amend(first, status=Status.VOIDED)
    assert "rebuild has not finished" in verification.problems(GAME)[0]
    rebuild.repair_stale()
    assert standing(alice).rating == 1520


class Killed(BaseException):
    pass


@pytest.mark.parametrize("voided", [0, 3])
@pytest.mark.parametrize("event", ["play", "change", "rival", "kill"])
def test_whatever_happens_between_any_two_steps_a_rebuild_ends_right(
    make_users, small_batches, clock, event, voided
):
    users = make_users(9)
    matches = [result(users[6], users[7]), *random_history(random.Random(1), users[:6], 6)]
    amend(matches[voided], status=Status.VOIDED)
    standings_before = books()[0]

    def interfere():
        assert books()[0] == standings_before, "standings must change all at once"
        if event == "play":
            for pair in ((0, 8), (6, 1), (8, 2)):
                result(*(users[index] for index in pair))
        elif event == "change":
            amend(matches[1], status=Status.VOIDED)
        elif event == "rival":
            clock.advance(seconds=21)
            rebuild.repair_stale()
            result(users[0], users[8])
        else:
            raise Killed

    for step in count():
        with transaction.atomic():
            with at_lock(step, interfere) as interfered, suppress(Killed):
                rebuild.repair_stale()
            if event == "kill":
                clock.advance(seconds=21)
                rebuild.repair_stale()
            assert verification.problems(GAME) == []
            transaction.set_rollback(True)
        if not interfered:
            break
    assert step > 4


def test_the_worker_leaves_a_rebuild_under_way_alone(alice, bob):
    amend(result(alice, bob), status=Status.VOIDED)
    assert claim.LadderClaim(GAME).take()
    rebuild.repair_stale()
    assert standing(alice).rating == 1520


@pytest.mark.django_db(transaction=True)
def test_rebuilds_voids_and_play_at_once(make_users, small_batches):
    users = make_users(8)
    matches = random_history(random.Random(1), users, 12)
    outcomes = race(
        lambda: rebuild.rebuild(GAME),
        lambda: rebuild.rebuild(GAME),
        lambda: [amend(match, status=Status.VOIDED) for match in matches[2:5]],
        lambda: random_history(random.Random(2), users, 12),
    )
    assert not [each for each in outcomes if isinstance(each, Exception)]
    assert verification.problems(GAME) == []
    assert books() == rated_from_scratch()


def test_the_check_is_not_fooled_by_a_match_that_ends_meanwhile(alice, bob, monkeypatch):
    result(alice, bob)
    differing, late = verification._differing, [(bob, alice)]

    def with_play(*arguments):
        if late:
            result(*late.pop())
        return differing(*arguments)

    monkeypatch.setattr(verification, "_differing", with_play)
    assert verification.problems(GAME) == []
    assert standing(alice).matches == 2


DAMAGE = {
    "ledger is wrong": lambda: Entry.objects.filter(number=2).update(change=F("change") + 1e-9),
    "ledger is wrong for match": lambda: Entry.objects.filter(number=1).delete(),
    "standing of user": lambda: Standing.objects.update(rating=2000),
    "is wrong": lambda: Standing.objects.all().delete(),
    "counts behind the ranks": lambda: Ladder.objects.update(census={}),
    "no finishing order": lambda: Match.objects.filter(finish_order=1).update(
        finish_order=None, status=Status.VOIDED
    ),
}


@pytest.mark.parametrize("complaint", DAMAGE)
def test_the_command_finds_damage_without_touching_it_and_mends_it(cast, capsys, complaint):
    random_history(random.Random(1), cast, 4)
    call_command("rebuild_ratings", "--check")
    DAMAGE[complaint]()
    damaged = books()
    with pytest.raises(CommandError, match="without --check"):
        call_command("rebuild_ratings", "--check")
    assert complaint in capsys.readouterr().err
    assert books() == damaged

    call_command("rebuild_ratings")
    call_command("rebuild_ratings", "--check")
    assert books() == rated_from_scratch()
