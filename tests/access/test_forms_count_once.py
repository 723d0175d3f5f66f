"""Every form on every page has `{% once %}`, unless sending it again changes nothing."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.access.route_access import ENDPOINTS
from tests.support.forms import forms_of

pytestmark = pytest.mark.standalone

REPEATABLE = {
    "match_act": "names the position that it is for",
    "match_take_back": "names the position that it is for",
    "lesson_act": "names the position that it is for",
    "puzzle_act": "counts a puzzle once",
    "retry_act": "stores nothing",
    "match_leave": "sets a wish",
    "match_hint": "stores nothing",
    "note": "sets a text",
    "record_open": "keeps a record under its hash",
    "set_display": "sets a choice",
    "unsubscribe": "sets a choice",
    "admin:accounts_sitesettings_change": "sets the switches",
    "admin:accounts_sitepage_change": "sets a text",
    "admin:accounts_sitepage_changelist": "has no action",
}


def test_every_form_counts_once_or_is_repeatable(walk_of):
    guarded, unguarded = set(), set()
    for endpoint in ENDPOINTS:
        for role in {
            endpoint.first_allowed("visitor"),
            endpoint.first_allowed("player", "superuser"),
            endpoint.first_allowed("outsider"),
        } - {None}:
            if endpoint.method == "GET":
                page = walk_of(role).replies[str(endpoint)].pages[0]
                for form in forms_of(page.text, page.path):
                    name = resolve(urlsplit(form.action).path).view_name
                    (guarded if "once" in form.fields else unguarded).add(name)

    assert unguarded <= REPEATABLE.keys()
    assert {"quick_play", "challenge", "chat", "account_signup", "account_confirm_email"} <= guarded
