import pytest

from games.computer import hints
from tests.access.world import World


@pytest.fixture
def world(clock, monkeypatch):
    # A real hint starts a process, which would take longer than all the other requests together.
    monkeypatch.setattr(hints.pool, "run", lambda task, game, level, view, seed: min(view.legal()))
    return World()
