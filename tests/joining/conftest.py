import pytest

from config.models import SiteSettings
from tests.support.moderation import make_moderator


@pytest.fixture
def by_invitation(db):
    SiteSettings(signups="invitation").save()


@pytest.fixture
def private_site(db):
    SiteSettings(signups="invitation", private=True).save()


@pytest.fixture
def moderator(db):
    return make_moderator("mod")
