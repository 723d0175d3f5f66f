import pytest
from django.db import OperationalError

from games.background.claims import CacheClaim, ClaimLost, RowClaim, run_each
from games.ratings.models import Ladder

RETRY_SECONDS = [0, 30]


@pytest.fixture(params=["row", "cache"])
def claim(request, db):
    """Makes a worker's claim. All are on the same piece of work."""
    Ladder.objects.create(game="otrixx")
    if request.param == "row":
        return lambda: RowClaim(Ladder.objects.filter(pk="otrixx"), 60, RETRY_SECONDS)
    return lambda: CacheClaim("work", 60, RETRY_SECONDS)


def test_only_one_worker_holds_a_claim_until_it_is_released(claim):
    first, second = claim(), claim()
    assert (first.take(), second.take()) == (True, False)
    first.release()
    assert second.take()


def test_failures_are_logged_and_counted_and_lengthen_the_wait(claim, caplog):
    for failures in (0, 1):
        worker = claim()
        assert (worker.take(), worker.failures) == (True, failures)
        with worker.attempt("It failed"):
            raise ValueError
    assert not claim().take()
    assert caplog.messages == ["It failed"] * 2


def test_a_database_failure_is_raised_and_is_not_counted_against_the_work(claim):
    first, second = claim(), claim()
    first.take()
    with pytest.raises(OperationalError), first.attempt("It failed"):
        raise OperationalError
    assert (second.take(), second.failures) == (True, 0)


def test_a_worker_whose_claim_expired_cannot_disturb_the_next(clock):
    Ladder.objects.create(game="otrixx")
    slow, next_worker, third = (RowClaim(Ladder.objects.all(), 60, RETRY_SECONDS) for _ in range(3))
    slow.take()
    clock.advance(seconds=60)
    assert next_worker.take()
    with pytest.raises(ClaimLost):
        slow.renew()
    slow.release()
    assert not third.take()


def test_a_failing_row_delays_no_other_and_is_not_retried_at_once():
    handled = []

    def handle(pk):
        handled.append(pk)
        return 1 / pk

    run_each([0, 1], handle)
    run_each([0, 1], handle)
    assert handled == [0, 1, 1]
