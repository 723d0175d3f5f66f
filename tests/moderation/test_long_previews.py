"""The effect on ratings of changing a very old result is worked out in the background."""

import threading

import pytest
from django.core.cache import cache

from games.models import Match, Status
from games.moderation.admin.actions import ratings
from games.ratings import preview, rebuild
from games.ratings.replay import Replay
from tests.support.matches import fresh
from tests.support.moderation import REASON, page_of
from tests.support.results import result

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def old(alice, bob, carol):
    match, last = result(alice, bob), result(bob, carol)
    Match.objects.filter(pk=last.pk).update(finish_order=2 * rebuild.MAX_RESULTS_IN_REQUEST)
    return match


@pytest.fixture
def poll(client_for, rhea, old):
    client = client_for(rhea)
    yield lambda **data: client.post(page_of(old, "void"), {"reason": REASON, **data})
    until_done()


@pytest.fixture
def halfway(monkeypatch):
    """Holds the work in its middle. The first event says that it is there, and the second lets it go on."""
    reached, go_on, advance = threading.Event(), threading.Event(), Replay.advance

    def held(replay):
        assert threading.current_thread().name == "preview"
        if replay.last_rated_order == rebuild.MAX_RESULTS_IN_REQUEST:
            reached.set()
            go_on.wait(30)
        return advance(replay)

    monkeypatch.setattr(Replay, "advance", held)
    yield reached, go_on
    go_on.set()
    until_done()


def until_done():
    with ratings._one_at_a_time:
        pass


def test_the_page_shows_progress_and_then_the_same_effect(poll, old, request):
    expected = preview.effect(void=[old])
    reached, go_on = request.getfixturevalue("halfway")

    assert 'value="0"></progress>' in poll().text
    assert reached.wait(30)
    assert 'value="50"></progress>' in poll().text
    go_on.set()
    until_done()

    page = poll()
    assert page.context["ratings"] == expected
    assert len(expected.shifts) == 3
    assert "<progress" not in page.text


def test_it_can_be_confirmed_meanwhile(poll, old, halfway):
    assert poll(confirm=poll().context["preview_digest"]).status_code == 302
    assert fresh(old).status == Status.VOIDED


def test_a_second_preview_waits_for_the_first(poll, halfway):
    poll()
    assert poll(reason="Another").context["ratings_percent"] == 0
    assert [thread.name for thread in threading.enumerate()].count("preview") == 1
    halfway[1].set()
    until_done()

    poll(reason="Another")
    until_done()
    assert poll(reason="Another").context["ratings"].shifts


def test_a_failure_is_shown_and_later_tried_again(poll, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(Replay, "advance", lambda replay: 1 / 0)
        poll()
        until_done()
    assert "could not be worked out" in poll().text
    assert "ZeroDivisionError" in caplog.text

    cache.clear()
    poll()
    until_done()
    assert poll().context["ratings"].shifts
