import os

import pytest

from tests.support import services


def _running(service):
    if not services.installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(services.HINT)
    with service:
        yield service


@pytest.fixture
def postgres():
    yield from _running(services.Postgres())


@pytest.fixture
def redis():
    yield from _running(services.Redis())


@pytest.fixture
def scaled_out(postgres, redis):
    """The environment of a site on PostgreSQL and Redis."""
    return {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
