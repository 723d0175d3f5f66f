import functools

import pytest

from games.api.urls import api
from games.computer import hints
from tests.access.world import World

# Building it takes a second, and every walk over the routes asks for it twice.
api_schema = functools.cache(api.get_openapi_schema)


@pytest.fixture
def world(clock, monkeypatch):
    # A real hint starts a process, which would take longer than all the other requests together.
    monkeypatch.setattr(hints.pool, "run", lambda task, game, level, view, seed: min(view.legal()))
    monkeypatch.setattr(api, "get_openapi_schema", lambda path_params: api_schema())
    return World()
