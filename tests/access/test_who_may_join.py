"""Every route, for those who have no account, under each choice of who may join."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.http import HttpResponse
from django.urls import path, resolve

from accounts.models import User
from config import urls
from config.models import SiteSettings
from tests.access import route_access
from tests.access.route_access import ENDPOINTS
from tests.support.visible import visible_texts

pytestmark = pytest.mark.standalone

BROWSER = {"Accept": "text/html"}
ENTRANCES = ("/accounts/login/", "/accounts/signup/")
OPEN_TO_OUTSIDERS = re.compile(
    r"""/( accounts/(login | signup)/(prepare/)? | accounts/(logout | inactive | 2fa/authenticate)/
        | accounts/(key | confirm-email | password/reset)/.* | (card | hand-over | unsubscribe)/.*
        | settings/display/ | privacy/ | healthz | manifest\.webmanifest | service-worker\.js | poll/.*
        | first-run/(forged/)? | api/v1/(nothing)? )""",
    re.VERBOSE,
)
# Names of players, tournaments and groups, and the announcement.
INSIDE = re.compile("rival-name|player-name|cup_name|group_name|reason&quot;")
SHOWS_ITS_HOLDER = ("/accounts/key/", "/accounts/confirm-email/", "/unsubscribe/")


def one_for_each_route(world, method):
    """The first address of the table, which is a public one where the route has any."""
    found = {}
    for endpoint in ENDPOINTS:
        if endpoint.method == method:
            found.setdefault(resolve(world.request_parts(endpoint)[0]).route, endpoint)
    return list(found.values())


def links_of(page):
    return {unescape(link) for link in re.findall(r'<a [^>]*href="(/[^"]*)"', page.text)}


def is_sent_to_an_entrance(reply):
    return reply.status_code == 302 and urlsplit(reply.url).path in ENTRANCES


def test_a_private_site_gives_outsiders_nothing_but_the_way_in(world, monkeypatch):
    SiteSettings.objects.update(signups="invitation", private=True)
    wrong, links = [], set()
    for role, method in ("visitor", "GET"), ("guest", "POST"):
        for endpoint in one_for_each_route(world, method):
            with world.visit(role):
                reply = world.send(endpoint.method, *world.request_parts(endpoint), headers=BROWSER)
            if OPEN_TO_OUTSIDERS.fullmatch(endpoint.address):
                links |= links_of(reply)
                if INSIDE.search(reply.text) and not endpoint.address.startswith(SHOWS_ITS_HOLDER):
                    wrong.append(f"{role}: {endpoint} shows what is inside")
                if method == "GET" and role in endpoint.roles and reply.status_code in (401, 403, 404):
                    wrong.append(f"{role}: {endpoint} is closed")
            elif endpoint.address.startswith("/api/"):
                if reply.status_code not in (401, 405):
                    wrong.append(f"{role}: {endpoint} needs no token")
            elif not is_sent_to_an_entrance(reply):
                wrong.append(f"{role}: {endpoint} is open")
    assert not wrong, "\n".join(wrong)

    with world.visit("visitor"):
        needing_log_in = {link for link in links if world.client.get(link).status_code == 403}
    # The pages that a mail opens lead on to the player's settings.
    assert needing_log_in == {"/", "/accounts/email/", "/settings/alerts/"}
    for address in "/matches/{public}/", "/api/v1/matches/{public}", "/api/v1/openapi.json":
        with world.visit("player"):
            assert world.send("GET", address.format_map(world.names)).status_code == 200
    with world.visit("guest"):
        assert is_sent_to_an_entrance(world.send("GET", f"/matches/{world.names['solo']}/", headers=BROWSER))
    with world.visit("child"):
        assert world.send("GET", "/rules/").status_code == 200

    new = path("new/", lambda request: HttpResponse("inside"))
    monkeypatch.setattr(route_access.get_resolver(), "url_patterns", [*urls.urlpatterns, new])
    with world.visit("visitor"):
        assert is_sent_to_an_entrance(world.send("GET", "/new/", headers=BROWSER))


def offers_of(world, page):
    """The addresses to which a page's links, and its button to sign up for a seat, lead."""
    offers = {link for link in links_of(page) if link.startswith("/accounts/signup/")}
    if "Sign up and take a seat" in page.text:
        action = re.search(r'id="join" method="post" action="(.*?)"', page.text)[1]
        offers.add(world.client.post(action).url)
    return offers


def test_no_page_offers_a_sign_up_that_leads_nowhere(world):
    User.objects.filter(pk=world.names["guest"]).update(first_name="Zoé")
    pages = [each for each in one_for_each_route(world, "GET") if not each.address.startswith("/api/")]
    pages += [each for each in ENDPOINTS if str(each) in ("GET /matches/{solo}/", "GET /matches/{public}/")]
    leading_on = set()
    for mode, role in [
        ({"signups": "closed", "guests_enabled": False}, "visitor"),
        ({"signups": "invitation"}, "visitor"),
        ({"signups": "invitation", "guests_enabled": False}, "guest"),
    ]:
        SiteSettings.objects.all().delete()
        SiteSettings(**mode).save()
        for endpoint in (each for each in pages if role in each.roles):
            with world.visit(role):
                page = world.send_to(endpoint)
                offers = offers_of(world, page)
                for offer in offers:
                    assert 'id="signup"' in world.client.get(offer).text, (mode, role, endpoint)
            if offers:
                leading_on.add((mode["signups"], endpoint.address))
            elif "html" in page.get("Content-Type", "") and endpoint.address != "/privacy/":
                said = " ".join(visible_texts(page.text))
                assert not re.search("Sign up|sign up for|Create an account", said), (mode, role, endpoint)
    assert leading_on == {
        ("invitation", "/invite/{invite}/"),
        ("invitation", "/groups/invite/{group_invite}/"),
    }
