"""Forms accept texts of their stated maximum length, and previews list only what changes."""

import re

from django.urls import reverse

from config.models import SitePage
from games.moderation.models import AuditEntry, Report
from tests.support.moderation import page_of, preview
from tests.support.results import result


def lines(length):
    """What a browser counts as `length` characters, as it sends them."""
    return ("abc\n" * length)[: length - 1].replace("\n", "\r\n") + "!"


def test_a_line_break_counts_as_one_character(act, client_for, rhea, alice, bob):
    assert act(alice, "warn", reason=lines(1001)).status_code == 422
    act(alice, "warn", reason=lines(1000))
    client_for(alice).post("/report/?player=bob", {"topic": "abuse", "text": lines(2000)})
    page = SitePage.objects.create(slug="terms", language="en")
    client_for(rhea).post(reverse("admin:accounts_sitepage_change", args=[page.pk]), {"text": lines(50_000)})

    stored = AuditEntry.objects.get().reason, Report.objects.get().text, SitePage.objects.get().text
    assert [len(text) for text in stored] == [1000, 2000, 50_000]


def test_a_preview_has_no_row_for_a_rating_that_stays_the_same(moderator_client, alice, bob, carol, dave):
    match = result(alice, bob)
    for pair in (bob, carol), (carol, dave):
        result(*pair)
    page = preview(moderator_client, page_of(match, "void"))
    assert re.findall(r'<th scope="row">(\w+)', page.text) == ["alice", "bob", "carol"]
