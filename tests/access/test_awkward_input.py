"""Each value that a route reads is made invalid in turn, while the others stay valid. Nothing may crash."""

from itertools import product
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.client import BOUNDARY
from django.urls import resolve

from tests.access.fields import REASON
from tests.access.route_access import ENDPOINTS

MISSING = object()
SENT_SINGLY = ["a\0b", "9" * 30]
SENT_TOGETHER = ["-1", "٣", "²", "9" * 5000]
TEXTS = [*SENT_SINGLY, "-1", "٣²", "9" * 5000, MISSING]
JSON_VALUES = ["a\0b", "\ud800", "٣", "é" * 5000, 10**30, -1, 1.5, None, [["x"]], MISSING]
if connection.vendor == "postgresql":
    # Only the values that the databases treat differently.
    SENT_TOGETHER, JSON_VALUES = [], ["a\0b", "\ud800", "é" * 5000, 10**30]
    TEXTS = [*SENT_SINGLY, "9" * 5000]
IN_PATHS = ["a%00b", "9" * 30, "%D9%A3%ED%A0%80%0D%0A"]
JSON_BODIES = [
    b"",
    b"\xff\xfe",
    b"[]",
    b"null",
    b'{"\\ud800": 1}',
    b"[" * 100_000,
    b'{"seq": ' + b"9" * 5000 + b"}",
]
LONE_SURROGATE = "+2AA-"
"""In UTF-7. No byte of UTF-8 decodes to one, but a request can name its own character set."""


def allowed_requests(world):
    """For each route and method: an endpoint, a role that it allows, and the request that they would send."""
    seen = set()
    for endpoint in ENDPOINTS:
        path, query, body = world.request_parts(endpoint)
        route = resolve(path)
        kind = endpoint.method, route.url_name or route.route, *query
        if endpoint.roles and kind not in seen:
            seen.add(kind)
            # Logging in and signing up send away whoever is logged in.
            first = "visitor" if path.startswith("/accounts/") else "player"
            yield endpoint, endpoint.first_allowed(first, "player", *endpoint.roles), path, query, body


def with_each_replaced(fields, values):
    for name in fields:
        # One piece of code reads the reason and digest of every action in the admin.
        if name in REASON and fields.keys() - REASON.keys() != {"role"}:
            continue
        others = {key: good for key, good in fields.items() if key != name}
        for value in values:
            yield others if value is MISSING else {**others, name: value}


class Crashes(list):
    def __init__(self, world):
        super().__init__()
        self.world = world

    def attempt(self, role, method, path, *arguments, **options):
        with self.world.visit(role):
            response = self.world.send(method, path, *arguments, **options)
        if response.status_code >= 500:
            error = response.exc_info[1] if response.exc_info else response.text
            self.append(f"{method} {path[:80]} {ascii(error)[:120]} for {ascii([arguments, options])[:200]}")


@pytest.fixture
def crashes(world):
    return Crashes(world)


def test_awkward_values_in_queries(world, crashes):
    for endpoint, role, path, query, _body in allowed_requests(world):
        if endpoint.method == "GET" and query:
            # Most pages skip a bad value and read the next, so these values can be sent all together.
            together = [{}, *(dict.fromkeys(query, text) for text in SENT_TOGETHER)]
            for bad in *with_each_replaced(query, SENT_SINGLY), *together:
                crashes.attempt(role, "GET", path, bad, htmx=endpoint.htmx)
    crashes.attempt("superuser", "GET", "/admin/accounts/sitepage/", {"slug": "a\0b"})
    assert not crashes, "\n".join(crashes)


def test_awkward_values_in_bodies(world, crashes):
    for endpoint, role, path, query, body in allowed_requests(world):
        is_api = path.startswith("/api/")
        for bad in with_each_replaced(body, JSON_VALUES if is_api else TEXTS):
            crashes.attempt(role, "POST", path, query, bad, htmx=endpoint.htmx)
        for data in (JSON_BODIES if is_api else [b"", b"\xff=%ff&&="]) if body else ():
            crashes.attempt(role, "POST", path, query, data=data)
    assert not crashes, "\n".join(crashes)


def test_awkward_values_in_paths(world, crashes):
    for endpoint, role, path, query, body in allowed_requests(world):
        if endpoint.method == "POST" and path.startswith("/admin/"):
            continue  # The row is found before the method is looked at.
        template = endpoint.address.partition("?")[0].split("/")
        for index in (index for index, part in enumerate(template) if "{" in part):
            for value in IN_PATHS:
                parts = [value if at == index else part for at, part in enumerate(path.split("/"))]
                crashes.attempt(role, endpoint.method, "/".join(parts), query, body, htmx=endpoint.htmx)
    assert not crashes, "\n".join(crashes)


@pytest.mark.standalone
def test_lone_surrogates_in_forms(world, crashes):
    for endpoint, role, path, query, body in allowed_requests(world):
        if endpoint.method == "GET" and query:
            bad = dict.fromkeys(query, f"{LONE_SURROGATE}é")
            crashes.attempt(role, "GET", path, bad, CONTENT_TYPE="text/plain; charset=utf-7")
        for bad in with_each_replaced(body, [LONE_SURROGATE]) if not path.startswith("/api/") else ():
            kind = f"multipart/form-data; boundary={BOUNDARY}; charset=utf-7"
            crashes.attempt(role, "POST", path, query, data=_multipart(bad), content_type=kind)
    assert not crashes, "\n".join(crashes)


def _multipart(fields):
    head = '--{}\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    return "".join([*(head.format(BOUNDARY, *field) for field in fields.items()), f"--{BOUNDARY}--\r\n"])


def test_awkward_headers_and_cookies(world, crashes):
    names = ["Accept-Language", "Referer", "HX-Current-URL", "HX-Target", "Authorization", "X-Forwarded-For"]
    for value, signed_in in product(["a\0b", "é" * 5000, "../../x", "//["], [True, False]):
        session = world.cookies["player"] if signed_in else value
        cookies = urlencode(dict.fromkeys(["language", "theme", "time_zone", "messages", "csrftoken"], value))
        cookie = f"sessionid={session}; {cookies.replace('&', '; ')}"
        headers = {**dict.fromkeys(names, value), "Cookie": cookie}
        for method, path in [("GET", "/"), ("POST", "/tables/new/"), ("GET", "/api/v1/me/matches")]:
            crashes.attempt("player", method, path, headers=headers)
    assert not crashes, "\n".join(crashes)


def test_a_crash_would_be_noticed(world, crashes, monkeypatch):
    monkeypatch.setattr("games.notifications.views.notices.row_id", int)
    monkeypatch.setattr("games.api.lists.serializers", None)
    crashes.attempt("player", "GET", "/notices/", {"before": "²"})
    crashes.attempt("player", "GET", "/api/v1/me/matches")
    assert len(crashes) == 2
