import pytest

from games.reviews import analysis
from tests.support.matches import won_match


@pytest.fixture(autouse=True)
def _not_niced(monkeypatch):
    """Beside tests that keep every core busy, a niced process would hardly run."""
    monkeypatch.setattr(analysis.pool, "niceness", 0)


@pytest.fixture
def match(alice, bob):
    return won_match("otrixx", alice, bob)
