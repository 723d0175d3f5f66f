import pytest

from accounts.models import User
from config.refusals import Conflict, Forbidden
from games.models import Status
from games.moderation import access, matches, players
from games.moderation.models import AuditEntry
from games.services import leaving
from tests.support.matches import fresh, play_opening, start_match
from tests.support.moderation import REASON, make_moderator, make_superuser
from tests.support.races import race
from tests.support.results import result, standing

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_moderators_void_a_match_once(mona, alice, bob):
    match, other = result(alice, bob), make_moderator("other")
    outcomes = race(*(lambda who=who: matches.void(who, match.pk, REASON) for who in (mona, other)))
    assert {type(outcome) for outcome in outcomes} == {type(None), Conflict}
    assert (AuditEntry.objects.count(), standing(alice)) == (1, None)


def test_a_suspension_and_the_opponents_resignations_end_each_match_once(mona, alice, bob, carol):
    played = {user: play_opening(start_match("otrixx", [alice, user])) for user in (bob, carol)}
    resignations = [lambda user=user: leaving.resign(played[user].pk, user) for user in played]
    suspension, *resigned = race(lambda: players.suspend(mona, alice, REASON, None), *resignations)
    assert suspension is None
    assert all(isinstance(outcome, Conflict) or outcome.is_over for outcome in resigned)
    assert [fresh(match).status for match in played.values()] == [Status.FINISHED] * 2
    assert standing(alice).matches == 2


def test_two_superusers_cannot_demote_each_other(rhea):
    other = make_superuser("other")
    outcomes = race(
        lambda: access.set_role(rhea, other, REASON, access.Role.PLAYER),
        lambda: access.set_role(other, rhea, REASON, access.Role.PLAYER),
    )
    assert {type(outcome) for outcome in outcomes} == {type(None), Forbidden}
    assert User.objects.filter(is_superuser=True).count() == 1
