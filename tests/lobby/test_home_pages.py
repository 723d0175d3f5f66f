"""The home page of someone with many matches."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby import listings
from games.models import Match, Terms
from games.services import lobby
from tests.support.matches import start_match, won_match

pytestmark = pytest.mark.standalone

SIZE = listings.OWN_MATCHES_PER_PAGE


@pytest.fixture
def start(alice, bob):
    def start(count, waiting_for):
        ids = [start_match("otrixx", [alice, bob]).pk for _ in range(count)]
        Match.objects.filter(pk__in=ids).update(waiting_for=waiting_for)
        return ids

    return start


def count_in(page, name):
    return int(re.search(rf'id="{name}-title">[^<]*<span[^>]*>(\d+)', page.text)[1])


def link(page, name):
    found = re.search(rf'id="{name}" href="([^"#]*)', page.text)
    return found and f"/{unescape(found[1])}"


@pytest.mark.parametrize("name", ["waiting", "running", "tables", "challenges"])
def test_each_list_is_counted_whole_and_paged(client_for, alice, bob, carol, start, name):
    count = SIZE + 3
    make = {
        "waiting": lambda: start(count, alice),
        "running": lambda: start(count, bob),
        "tables": lambda: [lobby.open_table(alice, Terms("ditic")).pk for _ in range(count)],
        "challenges": lambda: [
            lobby.challenge((bob, carol)[n % 2], Terms("ditic"), ["alice"]).pk for n in range(count)
        ],
    }
    ids, client = make[name](), client_for(alice)

    first = client.get("/")
    second = client.get(link(first, f"{name}-next"))

    pages = [[match.pk for match in getattr(page.context["own"], name)] for page in (first, second)]
    assert [len(page) for page in pages] == [SIZE, 3]
    assert sorted(pages[0] + pages[1]) == ids
    assert count_in(first, name) == count_in(second, name) == count
    assert not link(second, f"{name}-next")
    assert link(second, f"{name}-previous") == f"/?{name}=1"


def test_a_page_is_kept_by_the_other_lists_and_by_a_refresh(client_for, alice, bob, start):
    start(SIZE + 1, alice), start(SIZE + 1, bob)
    page = client_for(alice).get("/?waiting=2")
    assert link(page, "running-next") == "/?waiting=2&running=2"
    assert 'hx-get="/?waiting=2"' in page.text


@pytest.mark.parametrize("number", ["9", "0", "-1", "x", "9" * 5000])
def test_a_page_that_does_not_exist_shows_one_that_does(client_for, alice, start, number):
    ids = start(1, alice)
    assert [
        match.pk for match in client_for(alice).get("/", {"waiting": number}).context["own"].waiting
    ] == ids


def test_more_matches_take_no_more_queries_and_hide_no_result(client_for, alice, bob, start, monkeypatch):
    monkeypatch.setattr(listings, "MAX_ENDED_SCANNED", 2)
    ended, client, counts = won_match("otrixx", alice, bob), client_for(alice), []
    client.get("/")
    for count in (1, 2 * SIZE):
        start(count, alice), start(count, bob)
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/").context["own"].recent == [ended]
        counts.append(len(queries))
    assert counts[0] == counts[1]
