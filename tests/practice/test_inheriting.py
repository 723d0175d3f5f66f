from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from games import catalog
from games.models import Event, Match
from games.rules.otrixx import play as otrixx_play
from games.services import inheriting, play, verification
from games.services.lobby.practice import Player, open_practice
from tests.support.boards import playthrough
from tests.support.matches import play_until, start_match


def test_inherited_events_are_stored_as_played_ones_are(cast, monkeypatch):
    monkeypatch.setattr(inheriting, "ROWS_PER_STATEMENT", 7)
    original = play_until(start_match("ditic", cast[:2]), lambda match: match.seq > 30)
    events = original.events.values_list("text", flat=True)
    copy = open_practice(cast[0], original.rules, [Player()] * 2, inherited=events)
    columns = ("position", "text", "actor", "chosen", "by_token", "facts")
    assert list(copy.events.values_list(*columns)) == list(original.events.values_list(*columns))
    assert original.events.last().at < copy.events.first().at <= timezone.now()
    assert verification.problems(copy.pk) == []


def test_inherited_events_are_replayed_before_the_lock_and_stored_with_the_match_or_not_at_all(alice):
    rules, events = catalog.GAMES["otrixx"].rules(), playthrough("otrixx-2p-line-1")[:40]
    depth, depths, apply = len(connection.atomic_blocks), set(), otrixx_play.apply

    def applying(*arguments):
        depths.add(len(connection.atomic_blocks))
        return apply(*arguments)

    with (
        mock.patch.object(otrixx_play, "apply", applying),
        mock.patch.object(play, "start", side_effect=MemoryError),
        pytest.raises(MemoryError),
    ):
        open_practice(alice, rules, [Player()] * 2, inherited=events)
    assert depths == {depth}
    assert not Match.objects.exists()
    assert not Event.objects.exists()
