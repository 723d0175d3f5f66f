import pytest

from accounts.models import User
from games.ratings import bulk, rebuild, replay


@pytest.fixture
def crowd(db):
    """Makes users quickly, without passwords."""

    def make(count):
        return User.objects.bulk_create(User(username=f"player{number:03}") for number in range(count))

    return make


@pytest.fixture
def small_steps(monkeypatch):
    """Shrinks every batch, so that a short history takes the paths of a long one."""
    monkeypatch.setattr(bulk, "ROWS", 3)
    monkeypatch.setattr(replay, "STRETCH", 2)
    monkeypatch.setattr(rebuild, "CATCH_UP", 1)
