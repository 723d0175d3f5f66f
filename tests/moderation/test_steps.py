"""What every action shares: a reason, a preview, one confirmation, one transaction."""

import pytest

from config.refusals import Invalid
from games.models import Status
from games.moderation import audit, matches
from games.moderation.models import AuditEntry
from games.notifications.models import Notice
from games.services import leaving
from tests.support.forms import forms_of
from tests.support.matches import fresh, play_opening, start_match
from tests.support.moderation import REASON, page_of, preview
from tests.support.results import books, result

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize("reason", ["", "  \n", "a\0b", "x" * 1001])
def test_an_action_needs_a_valid_reason(act, mona, alice, bob, reason):
    match = result(alice, bob)
    assert act(match, "void", reason=reason).status_code == 422
    with pytest.raises(Invalid):
        matches.void(mona, match.pk, reason)
    assert fresh(match).status == Status.FINISHED


def test_a_reason_stays_text(act, moderator_client, client_for, alice, bob):
    match = result(alice, bob)
    act(match, "void", reason="<b>bold</b> 100% {{ x }} ⟦999⟧")
    for page in (moderator_client.get(page_of(match)), client_for(alice).get("/notices/")):
        assert "&lt;b&gt;bold&lt;/b&gt; 100% {{ x }}" in page.text


def test_nothing_is_done_without_its_own_preview(moderator_client, alice, bob):
    match, other = result(alice, bob), result(alice, bob)
    for digest in ("yes", preview(moderator_client, page_of(other, "void")).context["preview_digest"]):
        assert "nothing was done" in preview(moderator_client, page_of(match, "void"), confirm=digest).text
    assert fresh(match).status == Status.FINISHED


def test_a_match_that_ends_during_the_preview_is_previewed_again(moderator_client, alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    digest = preview(moderator_client, page_of(match, "void")).context["preview_digest"]
    leaving.resign(match.pk, bob)
    again = preview(moderator_client, page_of(match, "void"), confirm=digest)
    assert "Things have changed" in again.text
    assert again.context["preview"].ratings.shifts
    assert fresh(match).status == Status.FINISHED


def test_a_double_click_acts_once(moderator_client, alice):
    page = preview(moderator_client, page_of(alice, "warn"))
    form, digest = forms_of(page.text, page_of(alice, "warn"))[-2], page.context["preview_digest"]
    assert [form.send(moderator_client, confirm=digest).status_code for _ in range(2)] == [302, 302]
    assert AuditEntry.objects.count() == 1


def test_a_confirmed_preview_cannot_be_confirmed_again_later(moderator_client, alice):
    digest = preview(moderator_client, page_of(alice, "warn")).context["preview_digest"]
    assert [
        preview(moderator_client, page_of(alice, "warn"), confirm=digest).status_code for _ in range(2)
    ] == [302, 200]
    assert AuditEntry.objects.count() == 1


def test_the_preview_repeats_the_reason_as_text(moderator_client, alice):
    page = preview(moderator_client, page_of(alice, "warn")).text
    assert (f">{REASON}</p>" in page, "<textarea" in page) == (True, False)


def test_going_back_from_the_preview_keeps_what_was_typed(moderator_client, alice):
    page = preview(moderator_client, page_of(alice, "mute"), minutes=60, edit="")
    assert f"{REASON}</textarea>" in page.text
    assert not AuditEntry.objects.exists()


def test_a_change_that_cannot_be_audited_is_not_made(monkeypatch, mona, alice, bob):
    match = result(alice, bob)
    before = books()
    monkeypatch.setattr(audit, "record", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        matches.void(mona, match.pk, REASON)
    assert (fresh(match).status, books(), Notice.objects.count()) == (Status.FINISHED, before, 0)
