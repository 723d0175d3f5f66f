"""Every role tries every address, and route_access.txt says what must happen."""

import re
from urllib.parse import unquote

import pytest
from django.contrib import messages
from django.urls import path, resolve

from config import urls
from tests.access import route_access
from tests.access.fields import BODIES, QUERIES
from tests.access.route_access import ENDPOINTS, ROLES

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize("role", ROLES.values())
def test_only_those_listed_get_in_and_the_others_change_nothing(walk_of, role):
    wrong = []
    for endpoint in ENDPOINTS:
        reply = walk_of(role).replies[str(endpoint)]
        if reply.let_in != (role in endpoint.roles):
            wrong.append(f"{endpoint}: {'let in' if reply.let_in else 'turned away'}")
        elif reply.wrote and not reply.let_in:
            wrong.append(f"{endpoint}: turned away, but something was written")
    assert not wrong, "\n".join(wrong)


def unknown_routes(world):
    return set(route_access.routes()) - {
        resolve(world.request_parts(endpoint)[0]).route for endpoint in ENDPOINTS
    }


def test_every_route_is_in_the_table(world, monkeypatch):
    assert unknown_routes(world) == set()
    names = {resolve(world.request_parts(endpoint)[0]).view_name for endpoint in ENDPOINTS}
    assert {*QUERIES, *BODIES} <= names

    new = path("new/", lambda request: None)
    monkeypatch.setattr(route_access.get_resolver(), "url_patterns", [*urls.urlpatterns, new])
    assert unknown_routes(world) == {"new/"}


def test_a_private_match_answers_as_one_that_does_not_exist(world):
    for endpoint in ENDPOINTS:
        if (name := re.search(r"{(private\w*)}", endpoint.address)) and not endpoint.address.startswith(
            "/admin/"
        ):
            missing = endpoint._replace(address=endpoint.address.replace(name[0], "999999"))
            for role in "visitor", "outsider":
                assert _answer(world, role, endpoint, world.names[name[1]]) == _answer(
                    world, role, missing, 999999
                )


def _answer(world, role, endpoint, match_id):
    with world.visit(role):
        response = world.send_to(endpoint)
    told = [str(message) for message in messages.get_messages(response.wsgi_request)]
    return response.status_code, unquote(response.get("Location", "")).replace(str(match_id), "ID", 1), told
