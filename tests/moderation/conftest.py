import pytest

from tests.support.moderation import confirm, make_moderator, make_superuser, page_of


@pytest.fixture
def mona(db):
    return make_moderator()


@pytest.fixture
def rhea(db):
    return make_superuser()


@pytest.fixture
def moderator_client(client_for, mona):
    """The moderator's browser."""
    return client_for(mona)


@pytest.fixture
def act(moderator_client, pushes, django_capture_on_commit_callbacks):
    """Take an action on a row through its pages, and let what follows a commit happen."""

    def take(row, name, client=moderator_client, **data):
        with django_capture_on_commit_callbacks(execute=True):
            return confirm(client, page_of(row, name), **data)

    return take
