import re

import pytest

from config.models import SiteSettings
from games.chat import reading, writing
from games.chat.models import Message
from tests.support.matches import start_match

pytestmark = pytest.mark.standalone

BACKGROUND = {"HX-Request": "true"}


@pytest.fixture
def match(alice, bob):
    return start_match("otrixx", [alice, bob])


@pytest.fixture
def url(match):
    return f"/matches/{match.pk}/chat/"


def test_the_plain_form_posts_and_comes_back(match, url, alice, bob, client_for):
    reply = client_for(alice).post(url, {"text": "<script>1 & 2</script>", "next": "https://example.org/"})
    assert reply.url == f"/matches/{match.pk}/#chat"
    page = client_for(bob).get(match.get_absolute_url()).text
    assert "&lt;script&gt;1 &amp; 2&lt;/script&gt;" in page
    assert f"?message={Message.objects.get().pk}" in page


def test_a_refused_message_stays_in_the_box(url, alice, client_for):
    reply = client_for(alice).post(url, {"text": "é" * 501})
    assert reply.status_code == 422
    assert "at most 500 characters. Yours has 501." in reply.text
    assert f'value="{"é" * 501}"' in reply.text


def test_a_message_refused_because_chat_has_closed_is_shown_back(url, alice, client_for):
    SiteSettings.objects.create(chat_enabled=False)
    reply = client_for(alice).post(url, {"text": "A long thought"})
    assert (reply.status_code, "A long thought" in reply.text) == (403, True)


def test_a_flood_is_told_how_long_to_wait(url, alice, client_for, clock):
    client = client_for(alice)
    replies = [client.post(url, {"text": "Hi"}, headers=BACKGROUND) for _ in range(16)]
    assert [reply.status_code for reply in replies] == [204] * 15 + [429]
    assert replies[-1]["Retry-After"] == "30"
    assert replies[-1].text == "You are writing too fast. Try again in 30 seconds."


def test_nobody_but_the_players_gets_the_chat(match, url, alice, carol, client, client_for, admin_client):
    writing.say(match, alice, "Between us")
    for outsider, status in [(client, 302), (client_for(carol), 404), (admin_client, 404)]:
        assert "Between us" not in outsider.get(match.get_absolute_url()).text
        assert outsider.get(url).status_code == outsider.post(url, {"text": "Hi"}).status_code == status
        assert outsider.post(f"{url}refresh/").status_code == 404


def test_an_idle_poll_sends_nothing_and_hiding_changes_that(match, url, alice, bob, client_for):
    message = writing.say(match, bob, "Something rude")
    client = client_for(bob)
    shown = {"version": re.search(r'data-version="(.*?)"', client.post(f"{url}refresh/").text)[1]}
    assert client.post(f"{url}refresh/", shown).status_code == 204
    writing.hide(message)
    fragment = client.post(f"{url}refresh/", shown).text
    assert "A moderator hid this message." in fragment
    assert "rude" not in fragment
    assert Message.objects.get().text == "Something rude"


@pytest.mark.parametrize(
    "read",
    [
        lambda client, url, message: client.get(url),
        lambda client, url, message: client.post(url, {"text": "An answer"}),
        lambda client, url, message: client.post(f"{url}refresh/", {"read": message.pk}),
    ],
    ids=["own page", "answering", "in sight"],
)
def test_what_counts_as_reading(match, url, alice, bob, client_for, read):
    message = writing.say(match, bob, "Hello")
    client = client_for(alice)
    assert 'data-unread="1 new message"' in client.get(match.get_absolute_url()).text
    client.post(f"{url}refresh/", {"read": "9" * 30})
    assert reading.unread_counts(alice, [match.pk]) == {match.pk: 1}
    read(client, url, message)
    assert reading.unread_counts(alice, [match.pk]) == {}


def test_a_long_chat_is_paged(match, url, alice, bob, client_for, django_assert_max_num_queries):
    Message.objects.bulk_create(Message(match=match, author=bob, text=f"Line {n}") for n in range(70))
    client = client_for(alice)
    SiteSettings.cached()  # As the match's page has done.
    with django_assert_max_num_queries(8):
        latest = client.post(f"{url}refresh/").text
    earlier = client.get(re.search(r'href="([^"]*before=\d+)"', latest)[1]).text
    assert re.findall(r"Line (\d+)", earlier + latest) == [str(n) for n in range(70)]


def test_a_match_that_cannot_exist_is_not_found(alice, client_for):
    assert client_for(alice).get(f"/matches/{'9' * 30}/chat/").status_code == 404
