import pytest

from games.computer import hints, turns


@pytest.fixture(autouse=True)
def _normal_priority(monkeypatch):
    """Other tests keep every core busy, so a low-priority process would hardly run."""
    for pool in (turns.pool, hints.pool):
        monkeypatch.setattr(pool, "niceness", 0)
