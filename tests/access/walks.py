"""A role's replies from every address, with all that the tests of this folder ask about them."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from unittest import mock
from urllib.parse import urlsplit

from django.contrib import messages
from django.db import connection

from games.models import Match
from tests.access.route_access import ENDPOINTS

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


class Page(NamedTuple):
    """Kept instead of a response, which holds the context of every template."""

    path: str
    headers: Mapping[str, str]
    text: str

    @classmethod
    def of(cls, response):
        return cls(response.wsgi_request.path, response.headers, response.text)


class Reply(NamedTuple):
    asked: str
    pages: list[Page]  # The answer, and then a page with the message that it left, if any.
    let_in: bool
    wrote: bool
    read_matches: set[int]


class Walk:
    """Of its `world`, only the names and ids are of use after the test that made it."""

    def __init__(self, world, role, endpoints=ENDPOINTS):
        self.world, self.role = world, role
        self._destinations, self._writes, self._read = {}, [], set()
        from_db = Match.from_db.__func__

        def note_match(cls, *arguments):
            match = from_db(cls, *arguments)
            self._read.add(match.pk)
            return match

        with mock.patch.object(Match, "from_db", classmethod(note_match)):
            self.replies = {str(endpoint): self._reply_to(endpoint) for endpoint in endpoints}

    def _note_writes(self, execute, sql, *arguments):
        self._writes += WRITE.findall(sql)
        return execute(sql, *arguments)

    def _reply_to(self, endpoint):
        world, self._writes, self._read = self.world, [], set()
        with world.visit(self.role), connection.execute_wrapper(self._note_writes):
            response = world.send_to(endpoint)
            pages, read = [Page.of(response)], set(self._read)
            if "messages" in response.cookies:
                pages.append(Page.of(world.send("GET", "/dice/")))
            let_in = has_access(world, endpoint, response, self._destinations)
        return Reply(str(world.request_parts(endpoint)), pages, let_in, bool(self._writes), read)
