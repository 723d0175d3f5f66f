import re

import pytest
from django.test import override_settings

from tests.support.mail import MailServer
from tests.support.people import PASSWORD


@pytest.fixture
def sign_up(client, db):
    def post(name, email="", *, through=client, query="", **extra):
        data = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
        return through.post(f"/accounts/signup/{query}", data, **extra)

    return post


@pytest.fixture
def log_in(client, db):
    def post(login, password=PASSWORD, *, through=client, **extra):
        return through.post("/accounts/login/", {"login": login, "password": password}, **extra)

    return post


@pytest.fixture
def signed_in():
    return lambda client: client.get("/settings/").status_code == 200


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
