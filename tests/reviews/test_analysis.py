import os
import signal
import threading

import pytest

from games.background.claims import ClaimLost
from games.models import Match
from games.reviews import analysis, requests
from games.reviews.models import Review
from games.thinking import tasks
from tests.support import thinking
from tests.support.matches import won_match
from tests.support.races import race


@pytest.fixture
def runs(monkeypatch):
    """The logs that were handed to the process. A task put in `runs.instead` replaces the next analysis."""

    class Runs(list):
        instead = ()

    seen, run = Runs(), analysis.pool.run

    def spy(*request, progress):
        seen.append(request[-1])
        request, seen.instead = seen.instead or request, ()
        return run(*request, progress=progress)

    monkeypatch.setattr(analysis.pool, "run", spy)
    return seen


def test_a_match_is_analysed_once_however_often_it_is_asked_for(match, alice, bob, runs):
    for user in (alice, bob):
        requests.ask(match, user, "")
        requests.ask(match, user, "")
        analysis.analyse_due()
    review = Review.objects.get()
    assert (len(runs), review.status, review.percent) == (1, "done", 100)
    assert len(review.result["chances"]) == match.seq + 1
    assert review.result["chances"][-1] == [1, 0]


def test_progress_is_stored_and_announced(match, alice, monkeypatch):
    heard = []
    requests.ask(match, alice, "")
    monkeypatch.setattr(analysis, "RENEW_SECONDS", 0)
    monkeypatch.setattr(analysis.push, "signal_match", lambda *_: heard.append(Review.objects.get().percent))
    analysis.analyse_due()
    assert heard == sorted(heard)
    assert any(0 < percent < 100 for percent in heard)


def test_after_a_crash_the_claim_lapses_and_the_old_run_can_write_no_more(clock, match, alice):
    requests.ask(match, alice, "")
    _, crashed = analysis._claim_next()
    analysis.analyse_due()
    assert Review.objects.get().status == "pending"
    clock.advance(seconds=analysis.CLAIM_SECONDS)
    analysis.analyse_due()
    assert Review.objects.get().status == "done"
    with pytest.raises(ClaimLost):
        crashed.renew(percent=5)


def test_a_killed_process_is_replaced(match, alice, runs, tmp_path):
    requests.ask(match, alice, "")
    runs.instead = (thinking.hang, tmp_path / "id")
    killer = threading.Thread(
        target=lambda: os.kill(thinking.hanging_process(tmp_path / "id"), signal.SIGKILL)
    )
    killer.start()
    analysis.analyse_due()
    killer.join()
    assert (len(runs), Review.objects.get().status) == (2, "done")


def test_a_bad_match_fails_holds_up_no_other_and_can_be_asked_for_again(match, alice, bob):
    other = won_match("ditic", alice, bob)
    requests.ask(match, alice, "")
    requests.ask(other, alice, "")
    Match.objects.filter(pk=match.pk).update(rules_version=99)
    analysis.analyse_due()
    assert dict(Review.objects.values_list("pk", "status")) == {match.pk: "failed", other.pk: "done"}

    Match.objects.filter(pk=match.pk).update(rules_version=1)
    requests.ask(match, alice, "")
    analysis.analyse_due()
    assert Review.objects.get(pk=match.pk).status == "done"


def test_an_analysis_is_cut_off_at_its_cpu_limit(match, alice, runs):
    requests.ask(match, alice, "")
    game = tasks.Game(match.catalog_game.brain, match.rules)
    runs.instead = (thinking.analyse_without_end, game, 2, [])
    analysis.analyse_due()
    review = Review.objects.get()
    assert (review.failures, review.status) == (1, "done")


@pytest.mark.django_db(transaction=True)
def test_two_workers_never_claim_the_same_review(match, alice):
    assert race(*[lambda: requests.ask(match, alice, "")] * 2) == [None, None]
    claimed = race(analysis._claim_next, analysis._claim_next)
    assert {each and each[0] for each in claimed} == {Review.objects.get(), None}
