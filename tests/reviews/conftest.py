import pytest

from games.reviews import analysis
from tests.support.matches import won_match


@pytest.fixture(autouse=True)
def _normal_priority(monkeypatch):
    """Other tests keep every core busy, so a low-priority process would hardly run."""
    monkeypatch.setattr(analysis.pool, "niceness", 0)


@pytest.fixture
def match(alice, bob):
    return won_match("otrixx", alice, bob)
