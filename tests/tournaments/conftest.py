import secrets
from random import Random

import pytest

from games.tournaments import rounds
from tests.support.people import make_user


@pytest.fixture
def olga(db, monkeypatch):
    """An organiser. Pairing runs in this process, which is quicker. Pairings and dice are seeded."""
    monkeypatch.setattr(rounds.pool, "run", lambda task, *arguments: task(None, *arguments[:-1], 0))
    rng = Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: rng.randbytes(size).hex())
    return make_user("olga")
