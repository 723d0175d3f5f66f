"""Every role tries every address, and route_access.txt says what must happen."""

import re
from urllib.parse import urlsplit

import pytest
from django.contrib import messages
from django.db import connection
from django.urls import path, resolve

from config import urls
from tests.access import route_access
from tests.access.fields import BODIES, QUERIES
from tests.access.route_access import DOORS, ROLES

pytestmark = pytest.mark.standalone

ENTRANCES = ("/accounts/login/", "/accounts/signup/")
# Even a refusal may leave a message in the session, and note that a token was used.
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(?!django_session|accounts_apitoken)')


def gets_in(world, door, response, destinations):
    """Being told "not now" or "not like that" is getting in: only those who may ask are told so."""
    if response.status_code not in (301, 302):
        assert response.status_code in (200, 204, 401, 403, 404, 405, 409, 422), door
        return response.status_code not in (401, 403, 404, 405)
    levels = {message.level for message in messages.get_messages(response.wsgi_request)}
    if messages.SUCCESS in levels:
        return True
    if messages.ERROR in levels or urlsplit(response.url).path in ENTRANCES:
        return False
    if door.method == "POST" and not response.url.startswith("/admin/"):
        return True
    # The admin sends everyone without rights to its log-in page, each time with another `next`.
    destination = urlsplit(response.url).path
    if destination not in destinations:
        destinations[destination] = gets_in(world, door, world.send("GET", response.url), destinations)
    return destinations[destination]


@pytest.mark.parametrize("role", ROLES.values())
def test_only_those_listed_get_in_and_the_others_change_nothing(world, role):
    wrong, writes, destinations = [], [], {}

    def note_writes(execute, sql, *arguments):
        writes.extend(WRITE.findall(sql))
        return execute(sql, *arguments)

    for door in DOORS:
        writes.clear()
        with world.visit(role), connection.execute_wrapper(note_writes):
            entered = gets_in(world, door, world.knock(door), destinations)
        if entered != (role in door.admits):
            wrong.append(f"{door}: {'let in' if entered else 'turned away'}")
        elif writes and not entered:
            wrong.append(f"{door}: turned away, but something was written")
    assert not wrong, "\n".join(wrong)


def unknown_routes(world):
    return set(route_access.routes()) - {resolve(world.request(door)[0]).route for door in DOORS}


def test_every_route_is_in_the_table(world, monkeypatch):
    assert unknown_routes(world) == set()
    names = {resolve(world.request(door)[0]).view_name for door in DOORS}
    assert {*QUERIES, *BODIES} <= names

    new = path("new/", lambda request: None)
    monkeypatch.setattr(route_access.get_resolver(), "url_patterns", [*urls.urlpatterns, new])
    assert unknown_routes(world) == {"new/"}


def test_a_private_match_answers_as_one_that_does_not_exist(world):
    for door in DOORS:
        if (name := re.search(r"{(private\w*)}", door.address)) and not door.address.startswith("/admin/"):
            missing = door._replace(address=door.address.replace(name[0], "999999"))
            for role in "visitor", "outsider":
                assert _answer(world, role, door, world.names[name[1]]) == _answer(
                    world, role, missing, 999999
                )


def _answer(world, role, door, match_id):
    with world.visit(role):
        response = world.knock(door)
    told = [str(message) for message in messages.get_messages(response.wsgi_request)]
    return response.status_code, response.get("Location", "").replace(str(match_id), "ID"), told
