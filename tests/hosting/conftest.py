import os

import pytest

from tests.support import services
from tests.support.server import Server


def _installed(service):
    if not services.installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(services.HINT)
    return service


@pytest.fixture(scope="session")
def _migrated_cluster(tmp_path_factory):
    """A stopped cluster to copy, since migrating takes seconds."""
    with _installed(services.Postgres(durable=False)) as postgres:
        Server(tmp_path_factory.mktemp("site"), DATABASE_URL=postgres.url).manage(
            "migrate"
        ).check_returncode()
        postgres.stop()
        yield postgres


@pytest.fixture
def postgres(_migrated_cluster):
    with _installed(services.Postgres(copy_of=_migrated_cluster)) as postgres:
        yield postgres


@pytest.fixture
def redis():
    with _installed(services.Redis()) as redis:
        yield redis


@pytest.fixture
def scaled_out(postgres, redis):
    """The environment of a site on PostgreSQL and Redis."""
    return {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}


@pytest.fixture
def backups(settings, tmp_path, free_space):
    """Turns daily backups on, and gives their folder."""
    settings.DATA_DIR, settings.BACKUP_DIR, settings.DAILY_BACKUPS = tmp_path, tmp_path / "backups", True
    return settings.BACKUP_DIR
