import pytest
from django.utils import timezone

from games.notes import notes
from games.notes.models import Note
from games.personal_data import account_deletion, data_export
from tests.support.forms import forms_of
from tests.support.matches import start_match

HTMX = {"HX-Request": "true"}


@pytest.fixture
def match(alice, bob):
    return start_match("otrixx", [alice, bob])


@pytest.fixture
def open_page(match, client_for):
    """Opens the match page, and returns a function that saves its note."""

    def opened(user):
        client, path = client_for(user), match.get_absolute_url()
        [form] = [form for form in forms_of(client.get(path).text, path) if form.action.endswith("/note/")]
        return lambda text, headers=HTMX, **more: client.post(
            form.action, {**form.fields, "text": text, **more}, headers=headers
        )

    return opened


def test_only_its_writer_sees_a_note(match, alice, bob, carol, open_page, client_for, client):
    assert "Saved." in open_page(alice)("go for e5").text
    path = match.get_absolute_url()
    assert "go for e5" in client_for(alice).get(path).text
    for other in client_for(bob), client_for(carol), client:
        assert "go for e5" not in other.get(path).text
    assert "private note" not in client_for(carol).get(path).text


def test_an_older_page_does_not_overwrite_unasked(match, alice, open_page):
    old, new = open_page(alice), open_page(alice)
    assert [new(text).status_code for text in ("one", "one two")] == [200, 200]
    refused = old("three")
    assert refused.status_code == 409 and "one two" in refused.text
    assert old("three", overwrite="on").status_code == 200
    assert open_page(alice)("four").status_code == 200
    assert notes.text_of(match, alice) == "four"


@pytest.mark.parametrize("moment", ["0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "soon"])
def test_a_damaged_form_is_refused(alice, open_page, moment):
    open_page(alice)("one")
    refused = open_page(alice)("two", opened_at=moment)
    assert refused.status_code == 422 and "Reload the page." in refused.text


def test_a_page_left_open_by_the_last_player_saves_nothing_for_the_next(match, alice, bob, open_page):
    assert open_page(bob)("alice's plan", author=alice.pk).status_code == 403
    assert not Note.objects.exists()


def test_the_limit_counts_a_line_break_once_and_loses_nothing(match, alice, open_page):
    save = open_page(alice)
    assert save("a\r\n" * 999 + "aa", headers={}).url == match.get_absolute_url()
    refused = save("b" * 2001, headers={})
    assert refused.status_code == 422 and "at most 2000" in refused.text and "b" * 2001 in refused.text
    assert len(notes.text_of(match, alice)) == 2000


def test_notes_are_in_the_download_and_go_with_the_account(match, alice, bob):
    for user in alice, bob:
        notes.save(match, user, f"by {user.pk}", timezone.now())
    assert [(n["match"], n["text"]) for n in data_export.export(alice)["notes"]] == [
        (match.pk, f"by {alice.pk}")
    ]
    account_deletion.delete_account(alice)
    assert Note.objects.get().user == bob
