"""A form from an older page changes only what was changed in it."""

import pytest
from bs4 import BeautifulSoup

from accounts.models import User
from config.models import SitePage, SiteSettings

pytestmark = pytest.mark.standalone

ALERTS = "/settings/alerts/"


def fields_of(page):
    """What a browser sends for the page's editing form, untouched."""
    form = BeautifulSoup(page.text, "html.parser").select_one("form:has([name^=initial-])")
    sent = form.select("input[type=hidden], input[checked]")
    fields = {each["name"]: each.get("value", "" if each["type"] == "hidden" else "on") for each in sent}
    fields |= {each["name"]: each.select_one("[selected]")["value"] for each in form.select("select")}
    return fields | {each["name"]: each.text.replace("\n", "\r\n") for each in form.select("textarea")}


@pytest.fixture
def open_tab(alice, client_for):
    """Opens a page, and returns a function that saves it with some changes. None unticks a box."""
    User.objects.update(is_staff=True, is_superuser=True)
    client = client_for(alice)

    def opened(path, page=None):
        page = page or client.get(path)
        assert "no-store" in page["Cache-Control"]
        fields = fields_of(page)
        return lambda **changes: client.post(
            path, {name: value for name, value in (fields | changes).items() if value is not None}
        )

    return opened


def stored(*names):
    return User.objects.values_list(*names).get()


def test_saving_quiet_hours_does_not_undo_unsubscribing(open_tab):
    save = open_tab(ALERTS)
    User.objects.update(mail="off")
    save(quiet_from="22", quiet_until="0")
    assert stored("mail", "mail_resumed", "quiet_from", "quiet_until") == ("off", False, 22, 0)


def test_nor_does_a_form_that_was_refused_first(open_tab):
    save = open_tab(ALERTS)
    User.objects.update(mail="off")
    refused = save(quiet_from="22")
    assert refused.status_code == 422
    open_tab(ALERTS, refused)(quiet_until="7")
    assert stored("mail", "quiet_from", "quiet_until") == ("off", 22, 7)


def test_quiet_hours_change_as_a_pair(open_tab):
    User.objects.update(quiet_from=22, quiet_until=7)
    save = open_tab(ALERTS)
    User.objects.update(quiet_from=0, quiet_until=18)
    save(mail="off")
    assert stored("mail", "quiet_from", "quiet_until") == ("off", 0, 18)
    save(quiet_until="6")
    assert stored("quiet_from", "quiet_until") == (22, 6)


def test_preferences_from_two_tabs_add_up(open_tab):
    first, second = open_tab("/settings/"), open_tab("/settings/")
    first(chat=None, hide_presence="on", language="fr")
    reply = second(sound="on")
    assert stored("chat", "hide_presence", "language", "sound") == (False, True, "fr", True)
    assert reply.cookies["language"].value == "fr"


def test_two_admins_change_different_switches(open_tab):
    first, second = (open_tab("/admin/accounts/sitesettings/1/change/") for _ in range(2))
    first(signups="closed")
    second(chat_enabled=None)
    assert SiteSettings.objects.values_list("signups", "chat_enabled", "guests_enabled").get() == (
        "closed",
        False,
        True,
    )


@pytest.mark.parametrize("meanwhile", ["", "Our own\nterms"])
def test_an_untouched_page_text_is_not_stored(open_tab, meanwhile):
    page = SitePage.objects.create(slug="terms", language="en")
    save = open_tab(f"/admin/accounts/sitepage/{page.pk}/change/")
    SitePage.objects.update(text=meanwhile)
    assert save().status_code == 302
    assert SitePage.objects.get().text == meanwhile
