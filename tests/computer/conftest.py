import pytest

from games.computer import hints, turns


@pytest.fixture(autouse=True)
def _not_niced(monkeypatch):
    """Beside tests that keep every core busy, a niced process would hardly run."""
    for pool in (turns.pool, hints.pool):
        monkeypatch.setattr(pool, "niceness", 0)
