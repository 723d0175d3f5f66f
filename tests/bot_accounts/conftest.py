import pytest

from tests.api.conftest import api, refusal  # noqa: F401
from tests.support.people import make_user


@pytest.fixture
def robo(db):
    return make_user("robo", is_bot=True, verified=True)
