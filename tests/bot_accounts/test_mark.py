"""A bot's name never appears without its mark, except where programs read it."""

import re
from html import unescape

from django.core import mail
from django.urls import resolve

from games.bot_accounts import labels
from games.chat import writing
from games.following import follows
from games.groups import membership
from games.models import Terms
from games.moderation import players, reports
from games.notifications.mail import unsubscribing
from games.services import lobby
from games.tournaments import field
from tests.support import tournaments
from tests.support.groups import children_of, group_of, won_in
from tests.support.mail import run_mail_jobs
from tests.support.matches import play_opening, start_match, won_match
from tests.support.moderation import REASON, make_superuser
from tests.support.people import make_user

# Addresses and the values of hidden fields, which nobody reads.
UNSEEN = re.compile(r'\b(?:href|action|hx-\w+)="[^"]*"|<input type="hidden"[^>]*>')
# Records keep plain names. The others show no other player, and are many or slow.
SKIPPED = re.compile(r"^/(static|api|learn|puzzles|rules|dice|accounts|computer|practice)/|record|download/")


def unmarked(text):
    return re.findall(r".{0,40}(?<!BOT )\brobo\b(?!@).{0,20}", UNSEEN.sub("", text))


def crawl(client, seen, *starts):
    """The text of one page for each route and match that links lead to, unless it has been `seen`."""
    pages, waiting = {}, list(starts)
    while waiting:
        url = waiting.pop(0)
        path = url.partition("?")[0]
        route = resolve(path).view_name
        key = url if url in starts else path if route in ("match", "profile") else route
        if key not in seen and not SKIPPED.search(path):
            seen.add(key)
            response = client.get(url, follow=True)
            if not response.streaming:
                pages[url] = response.text
                waiting += [unescape(each) for each in re.findall(r'<a [^>]*href="(/[^"#]*)', response.text)]
    return pages


def test_no_page_or_mail_has_the_bare_name(client, client_for, robo, clock):
    rhea, alice = make_superuser(), make_user("alice", verified=True)
    ended, running = won_match("otrixx", robo, alice), play_opening(start_match("otrixx", [robo, alice]))
    table = lobby.open_table(robo, Terms("ditic", rated=False))
    lobby.challenge(robo, Terms("ditic"), ["alice"])
    message = writing.say(running, robo, "Hello")
    reports.file(alice, reports.about_message(alice, message.pk), "abuse")
    players.warn(rhea, robo, REASON)
    follows.follow(alice, "robo")
    cup = tournaments.play_round(tournaments.started(robo, [robo, alice], rounds=1))
    group = group_of(robo, alice)
    membership.set_leader(robo, group.pk, alice.pk, is_leader=True)
    children_of(group, "Zoé")
    won_in(group, robo, alice)
    clock.advance(hours=1)
    run_mail_jobs()

    ended_url, cup_url = ended.get_absolute_url(), cup.get_absolute_url()
    seen = set()
    pages = crawl(
        client_for(alice), seen, "/", "/leaderboard/?bots=1", "/names/?q=ro", "/challenge/?to=robo", cup_url
    )
    pages = crawl(client_for(rhea), seen, "/admin/", f"/admin/accounts/user/{robo.pk}/change/") | pages
    for url in f"/invite/{table.invite}/", ended_url, unsubscribing.path_for(robo):
        pages[f"{url} for a visitor"] = client.get(url).text
    pages["chat"] = client_for(alice).get(f"{running.get_absolute_url()}chat/").text
    pages["own settings"] = client_for(robo).get("/settings/tokens/").text
    pages["mail"] = "".join(each.subject + each.body for each in mail.outbox)

    assert {url: found for url, text in pages.items() if (found := unmarked(text))} == {}
    marked = {url for url, text in pages.items() if "BOT robo" in text}
    assert marked >= {"/", "/lobby/", "/notices/", "/following/", "/players/robo/", "chat", "mail", cup_url}
    assert any(url.endswith(".csv") for url in marked)
    assert len(marked) > 30
    assert not any("/players/BOT" in text for text in pages.values())


def test_the_api_and_records_change_only_in_their_new_fields(api, alice, bob, carol):
    match, group = won_match("otrixx", alice, bob), group_of(alice, bob)
    cup = tournaments.started(alice, [alice, bob, carol])
    field.remove(cup.pk, alice, cup.entrants.get(user=carol).pk)
    caller = api(bob)
    paths = [
        f"matches/{match.pk}",
        f"matches/{match.pk}/record",
        f"tournaments/{cup.pk}",
        f"groups/{group.pk}",
    ]

    def answers():
        return [re.sub(r'"revision": \d+', "", caller.get(path).text) for path in paths]

    before = answers()
    labels.declare(alice), labels.declare(carol)
    after = answers()
    assert [text.count('is_bot": true') for text in after] == [1, 0, 3, 1]
    assert [text.replace('is_bot": true', 'is_bot": false') for text in after] == before
