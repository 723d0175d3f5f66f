import pytest
from django.test import override_settings

from tests.support.mail import MailServer, run_mail_jobs
from tests.support.people import make_user


@pytest.fixture
def marie(db):
    return make_user("marie", verified=True)


@pytest.fixture
def paul(db):
    return make_user("paul", verified=True)


@pytest.fixture
def smtp():
    server = MailServer()
    server.start()
    with override_settings(**server.settings, BASE_URL="https://games.example.org"):
        yield server
    server.stop()


@pytest.fixture
def later(clock, smtp):
    """Lets time pass, then runs the worker's mail jobs."""

    def wait(**span):
        clock.advance(**span)
        run_mail_jobs()

    return wait
