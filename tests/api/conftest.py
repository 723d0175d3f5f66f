import json

import pytest
from django.test import Client

from accounts import tokens


class Caller:
    def __init__(self, user=None):
        self.token = tokens.create(user) if user else None
        headers = {"Authorization": f"Bearer {self.token}"} if user else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, raw=None, **body):
        data = raw or (json.dumps(body) if body else "")
        return self.client.generic("POST", f"/api/v1/{path}", data, "application/json")


@pytest.fixture
def api(db):
    """Calls the API with a new token of the given user, or with none."""
    return Caller


@pytest.fixture
def refusal():
    """The status and code of an error, which must be `{code, message, params}`."""

    def read(response):
        body = response.json()
        assert body.keys() == {"code", "message", "params"}
        assert body["message"]
        return response.status_code, body["code"]

    return read
