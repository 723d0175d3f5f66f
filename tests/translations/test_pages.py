"""The site as a French reader meets it: pages, refusals, mail and times."""

import re
from datetime import UTC, datetime
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve

from config.display import zones
from games.chat import writing
from games.models import Terms
from games.moderation import reports
from games.reviews import analysis, requests
from games.services import leaving, lobby
from tests.support.boards import can, match_at
from tests.support.mail import run_mail_jobs
from tests.support.matches import play_until, start_match, won_match
from tests.support.moderation import make_superuser
from tests.support.people import PASSWORD, make_user
from tests.support.visible import SPOKEN, visible_texts
from tests.translations import po_files

pytestmark = pytest.mark.standalone

FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9,en;q=0.5"}
ENGLISH = {"Accept-Language": "en-GB"}
# Names, and what the players in these tests write.
SAME = ["Tessera", "Otrixx", "DiTiC", "English", "alice", "carol", "dave", "rhea", "Bravo"]


def crawl(client, *starts):
    """One page of each kind that links lead to, as its path and its HTML in English and in French."""
    waiting, seen = list(starts), set()
    while waiting:
        path = waiting.pop(0)
        route = resolve(urlsplit(path).path)
        kind = (route.route, route.kwargs.get("game"), route.kwargs.get("slug"))
        if kind in seen and path not in starts:
            continue
        seen.add(kind)
        english = client.get(path, headers=ENGLISH)
        if english.status_code == 200 and english["Content-Type"].startswith("text/html"):
            yield path, english.text, client.get(path, headers=FRENCH).text
            links = {unescape(link) for link in re.findall(r'<a [^>]*href="(/[^"#]*)', english.text)}
            waiting += sorted(urljoin(path, link) for link in links - set(starts))


def left_in_english(pages):
    """Words in texts that read the same in both languages, though the catalogue does not say so."""
    stored = po_files.read(po_files.path_of("fr"))
    french_words = " ".join(form for entry in stored for form in po_files.forms(entry.string))
    known = {word.lower() for word in [*SAME, *re.findall(r"\w+", re.sub(r"%\(\w+\).", "", french_words))]}
    cities = {zone.replace("_", " ") for zone in zones.known()}
    return {
        text: path
        for path, english, french in pages
        for text in set(visible_texts(english)) & set(visible_texts(french))
        if " " in text or text.isalpha()  # Not an address, a key or a fingerprint.
        if text not in cities and set(re.findall(r"\b[a-z]{4,}\b", text.lower())) - known
    }


def decimal_commas(pages):
    """Django writes 0.5 as 0,5 in French, which is right for a reader but breaks a drawing."""
    return {
        value: path
        for path, english, french in pages
        for name, value in re.findall(r' ([\w-]+)="([^"]*\d,\d[^"]*)"', french)
        if name not in SPOKEN and f'"{value}"' not in english
    }


@pytest.fixture
def matches(cast):
    alice, bob, carol, _ = cast
    played = [
        match_at("otrixx-4p-line-1", cast, can("flip")),
        match_at("ditic-2p-six-1", cast, can("step")),
        won_match("otrixx", alice, bob),
        lobby.open_table(alice, Terms("ditic")),
        lobby.challenge(carol, Terms("otrixx"), ["alice"]),
    ]
    writing.say(played[0], bob, "Bravo")
    reports.file(carol, reports.about_match(carol, played[0].pk), "cheating", "Bravo")
    return [match.get_absolute_url() for match in played]


@pytest.mark.parametrize(("who", "least"), [("visitor", 20), ("player", 35), ("superuser", 50)])
def test_no_page_keeps_any_english(who, least, matches, alice, client):
    if who != "visitor":
        client.force_login(alice if who == "player" else make_superuser())
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    pages = list(crawl(client, "/", *matches))
    assert len(pages) >= least
    assert [path for path, _, french in pages if '<html lang="fr"' not in french] == []
    assert left_in_english(pages) == {}
    assert decimal_commas(pages) == {}


def test_a_review_keeps_no_english(cast, client, monkeypatch):
    monkeypatch.setattr(analysis.pool, "niceness", 0)
    match = play_until(start_match("otrixx", cast[:3]), lambda match: match.seq > 60)
    for user in cast[1:3]:
        match = leaving.resign(match.pk, user)
    requests.ask(match, cast[0], "")
    analysis.analyse_due()

    pages = [next(crawl(client, f"/matches/{match.pk}/review/"))]
    assert "Chances de gagner" in pages[0][2]
    assert left_in_english(pages) == decimal_commas(pages) == {}


def test_a_text_left_in_english_would_be_noticed():
    pages = [("/", "<h1>Play</h1><p>Your turn</p><p>Contact</p>", "<h1>Jouer</h1><p>Your turn</p>Contact")]
    assert left_in_english(pages) == {"Your turn": "/"}


def test_a_decimal_comma_in_a_drawing_would_be_noticed():
    assert decimal_commas([("/", '<a x="0.5" id="1,2">', '<a x="0,5" id="1,2">')]) == {"0,5": "/"}


@pytest.mark.parametrize(
    ("browser", "chosen", "expected"),
    [
        ("fr-CA", "", "Vos parties"),
        ("de,fr;q=0.8,en;q=0.5", "", "Vos parties"),
        ("de", "", "Your matches"),
        ("en", "fr", "Vos parties"),
        ("fr", "en", "Your matches"),
    ],
)
def test_language_follows_the_browser_until_it_is_set(browser, chosen, expected, db, client_for):
    page = client_for(make_user("zoe", language=chosen)).get("/", headers={"Accept-Language": browser})
    assert expected in visible_texts(page.text)


def test_a_visitor_can_choose_french(db, client):
    page = client.post("/settings/display/", {"language": "fr", "next": "/"}, headers=ENGLISH, follow=True)
    assert "Se connecter" in visible_texts(page.text)


def test_password_rules_are_in_french(db, client):
    form = {"username": "zoe", "password1": "123", "password2": "123"}
    assert "Ce mot de passe est trop court." in client.post("/accounts/signup/", form, headers=FRENCH).text


def test_our_words_replace_those_of_allauth(alice, client_for):
    page = client_for(alice).get("/accounts/2fa/", headers=FRENCH).text
    assert "Codes de secours" in page
    assert "deux facteurs" not in page


@pytest.mark.parametrize(
    ("zone", "expected"),
    [("Europe/Paris", "15 juillet 2099 à 01:30"), ("America/Montreal", "14 juillet 2099 à 19:30")],
)
def test_times_are_french_and_in_the_viewers_zone(zone, expected, db, client):
    make_user("zoe", suspended_until=datetime(2099, 7, 14, 23, 30, tzinfo=UTC))
    client.cookies["time_zone"] = zone
    form = {"login": "zoe", "password": PASSWORD}
    assert expected in client.post("/accounts/login/", form, headers=FRENCH, follow=True).text


def test_a_challenge_is_mailed_in_its_readers_language(bob, clock, mailoutbox):
    make_user("zoe", verified=True, browser_language="fr")
    lobby.challenge(bob, Terms("otrixx"), ["zoe"])
    clock.advance(hours=1)
    run_mail_jobs()

    [mail] = mailoutbox
    assert mail.body.startswith("Bonjour zoe,\n\nbob vous défie à Otrixx.")
    assert "Ne plus recevoir ces e-mails\xa0:" in mail.body
    assert not re.search(r"\b(you|your|the|from)\b", mail.subject + mail.body, re.I)


def test_a_reset_link_is_mailed_in_french(db, client, mailoutbox, django_capture_on_commit_callbacks):
    zoe = make_user("zoe", verified=True, browser_language="fr")
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/accounts/password/reset/", {"email": zoe.email}, headers=FRENCH)

    [mail] = mailoutbox
    assert mail.subject == "Choisissez un nouveau mot de passe pour Tessera"
    assert "Il ne sert qu’une fois" in mail.body
