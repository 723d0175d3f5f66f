"""Uploading or pasting a record."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.matches.views import record_viewer
from games.models import Match
from tests.support.matches import won_match

pytestmark = pytest.mark.django_db

TEXT = "game: otrixx\nplayers: 2\nname-P: <b>Zoé</b>\n\nfirst P\nplace e5 PW\nroll flip\nflip e5\n"


def upload(client, data, **fields):
    return client.post("/records/", {"file": SimpleUploadedFile("match.txt", data), **fields}, follow=True)


def test_a_pasted_record_can_be_stepped_through_and_makes_no_match(client):
    address = client.post("/records/", {"text": TEXT}).url
    page = client.get(address).text
    assert "4 / 4" in page
    assert "no proof of its dice" in page
    assert "&lt;b&gt;Zoé" in page
    assert "<b>Zoé" not in page
    assert "2 / 4" in client.get(address, {"at": 2}).text
    assert not Match.objects.exists()


def test_a_file_reads_the_same_and_comes_before_leftover_text(client):
    pasted = client.post("/records/", {"text": TEXT}).url
    assert upload(client, TEXT.encode("utf-16"), text="nonsense").redirect_chain == [(pasted, 302)]


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_a_downloaded_record_verifies_until_it_is_altered(client, alice, bob, game):
    data = client.get(f"/matches/{won_match(game, alice, bob).pk}/record/").content
    assert "Dice verified" in upload(client, data).text
    assert "The dice are not verified" in upload(client, data.replace(b": word-", b": other-")).text


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_a_record_without_events_shows_the_empty_board(client, game):
    assert "0 / 0" in upload(client, f"game: {game}\nplayers: 4".encode()).text


def test_a_fault_names_its_line_and_keeps_the_text(client):
    response = client.post("/records/", {"text": "\n\n" + TEXT.replace("flip e5", "flip 100%(x)s")})
    assert response.status_code == 422
    assert "Line 10: " in response.text
    assert "place e5 PW" in response.text


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "empty"), (b"PK\3\4\0\0 and so on", "not plain text"), (b"#" * 1_000_001, "larger than 1 MB")],
    ids=["empty", "binary", "large"],
)
def test_other_files_are_refused(client, data, message):
    response = upload(client, data)
    assert (response.status_code, message in response.text) == (422, True)


@pytest.mark.parametrize("text", ["", " \n", "game: \0"], ids=ascii)
def test_no_record_at_all_is_refused(client, text):
    assert client.post("/records/", {"text": text}).status_code == 422


def test_only_the_last_three_are_kept_and_only_for_whoever_opened_them(client):
    addresses = [client.post("/records/", {"text": TEXT.replace("e5", f"a{row}")}).url for row in range(1, 5)]
    assert [client.get(address).status_code for address in addresses] == [302, 200, 200, 200]
    assert "not open in this browser" in Client().get(addresses[-1], follow=True).text


def test_the_rate_is_limited_without_losing_the_text(client, monkeypatch):
    monkeypatch.setattr(record_viewer, "MAX_OPENED_PER_HOUR", 1)
    assert client.post("/records/", {"text": TEXT}).status_code == 302
    response = client.post("/records/", {"text": TEXT})
    assert (response.status_code, "place e5 PW" in response.text) == (429, True)
