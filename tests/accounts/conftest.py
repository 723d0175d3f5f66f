import re

import pytest
from django.test import override_settings

from tests.support.mail import MailServer


@pytest.fixture
def link_in():
    return lambda message: re.search(r"http\S+/accounts/\S+", message.body)[0]


@pytest.fixture
def smtp():
    server = MailServer()
    server.start()
    with override_settings(**server.settings):
        yield server
    server.stop()
