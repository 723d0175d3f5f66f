import pytest

from games.computer import hints
from tests.access.walks import Walk
from tests.access.world import World


@pytest.fixture
def world(clock, monkeypatch):
    # A real hint starts a process, which would take longer than all the other requests together.
    monkeypatch.setattr(hints.pool, "run", lambda task, game, level, view, seed: min(view.legal()))
    return World()


@pytest.fixture(scope="session")
def _walks():
    return {}


@pytest.fixture
def walk_of(world, _walks):
    """A role's walk through the unchanged world. It takes seconds, so tests share it.

    A test that changes the world or patches the code makes a `Walk` of its own.
    """

    def get(role):
        if role not in _walks:
            _walks[role] = Walk(world, role)
        return _walks[role]

    return get
