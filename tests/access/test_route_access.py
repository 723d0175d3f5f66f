"""Every role tries every address, and route_access.txt says what must happen."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from django.contrib import messages
from django.db import connection
from django.urls import path, resolve

from config import urls
from tests.access import route_access
from tests.access.fields import BODIES, QUERIES
from tests.access.route_access import ENDPOINTS, ROLES

pytestmark = pytest.mark.standalone

LOGIN_PAGES = ("/accounts/login/", "/accounts/signup/")
# Even a refusal may change the session, note that a token was used, or log a suspended player's device out.
HARMLESS = (
    'django_session|accounts_apitoken|notifications_receiver" SET "session_id" = NULL'
    '|accounts_devicelink" WHERE "accounts_devicelink"."session_id"'
)
WRITE = re.compile(rf'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(?!{HARMLESS})')


def has_access(world, endpoint, response, destinations):
    """409 and 422 count as access, because only a role that is allowed gets those answers."""
    if response.status_code not in (301, 302):
        assert response.status_code in (200, 204, 401, 403, 404, 405, 409, 422), endpoint
        return response.status_code not in (401, 403, 404, 405)
    levels = {message.level for message in messages.get_messages(response.wsgi_request)}
    if messages.SUCCESS in levels:
        return True
    if messages.ERROR in levels or urlsplit(response.url).path in LOGIN_PAGES:
        return False
    if endpoint.method == "POST" and not response.url.startswith("/admin/"):
        return True
    # The admin sends everyone without rights to its log-in page, each time with another `next`.
    destination = urlsplit(response.url).path
    if destination not in destinations:
        destinations[destination] = has_access(world, endpoint, world.send("GET", response.url), destinations)
    return destinations[destination]


@pytest.mark.parametrize("role", ROLES.values())
def test_only_those_listed_get_in_and_the_others_change_nothing(world, role):
    wrong, writes, destinations = [], [], {}

    def note_writes(execute, sql, *arguments):
        writes.extend(WRITE.findall(sql))
        return execute(sql, *arguments)

    for endpoint in ENDPOINTS:
        writes.clear()
        with world.visit(role), connection.execute_wrapper(note_writes):
            allowed = has_access(world, endpoint, world.send_to(endpoint), destinations)
        if allowed != (role in endpoint.roles):
            wrong.append(f"{endpoint}: {'let in' if allowed else 'turned away'}")
        elif writes and not allowed:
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
