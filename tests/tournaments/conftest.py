import pytest

from games.tournaments import rounds
from tests.support.people import make_user


@pytest.fixture
def olga(db, monkeypatch):
    """An organiser. Pairing runs in this process, which is quicker."""
    monkeypatch.setattr(rounds.pool, "run", lambda task, *arguments: task(None, *arguments[:-1], 0))
    return make_user("olga")
