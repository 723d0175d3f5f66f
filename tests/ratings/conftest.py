import pytest

from accounts.models import User
from games.ratings import bulk, rebuild, replay


@pytest.fixture
def make_users(db):
    """Makes users quickly, without passwords."""

    def make(count):
        return User.objects.bulk_create(User(username=f"player{number:03}") for number in range(count))

    return make


@pytest.fixture
def small_batches(monkeypatch):
    """Shrinks every batch, so that a short history takes the paths of a long one."""
    monkeypatch.setattr(bulk, "MAX_ROWS", 3)
    monkeypatch.setattr(replay, "RESULTS_PER_BATCH", 2)
    monkeypatch.setattr(rebuild, "MAX_RESULTS_IN_FINAL_TRANSACTION", 1)
