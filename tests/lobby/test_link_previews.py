"""What a chat app shows for a link. It sends no cookie and no language."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games import catalog
from games.models import Terms
from games.services import lobby
from tests.support.groups import children_of, group_of, won_in
from tests.support.matches import won_match
from tests.support.people import make_user
from tests.support.tournaments import opened

pytestmark = pytest.mark.standalone


def preview(path, **headers):
    head = BeautifulSoup(Client().get(path, headers=headers, follow=True).text, "html.parser")
    return {tag["property"].removeprefix("og:"): tag["content"] for tag in head.select("meta[property]")}


def test_each_kind_of_link_has_a_title_a_sentence_and_a_picture(alice, bob):
    name = 'Les "As" & <co>'
    table, cup = lobby.open_table(alice, Terms("ditic", private=True)), opened(alice, name=name, private=True)
    match = won_match("otrixx", alice, bob)
    for path, title, words, picture in [
        ("/", "Dice games with friends", "Otrixx and DiTiC", "site"),
        (f"/invite/{table.invite}/", "Play DiTiC with alice", "3 days a turn", "ditic"),
        (cup.get_absolute_url() + cup.invite_query, name, "A tournament of Otrixx", "otrixx"),
        (reverse("group_invite", args=[group_of(alice, name=name).invite]), name, "private group", "site"),
        ("/puzzles/ditic/3/", "DiTiC puzzle 3", "Can you", "ditic"),
        (match.get_absolute_url(), "Otrixx: alice, bob", "alice", "otrixx"),
        (f"/matches/{match.pk}/replay/", "Otrixx: alice, bob", "alice", "otrixx"),
    ]:
        found = preview(path)
        assert found["title"] == title and words in found["description"]
        assert found["image"].startswith("http://") and f"/previews/{picture}." in found["image"]


@pytest.mark.parametrize("name", ["site", *catalog.GAMES])
def test_every_game_has_its_picture(name):
    assert finders.find(f"previews/{name}.jpg")


def test_an_invitation_is_in_its_senders_language_unless_the_reader_has_one(db):
    table = lobby.open_table(make_user("Zoé", browser_language="fr"), Terms("ditic"))
    link = f"/invite/{table.invite}/"
    assert preview(link)["title"] == preview(link, accept_language="*")["title"] == "Jouez à DiTiC avec Zoé"
    assert preview(link, accept_language="en")["title"] == "Play DiTiC with Zoé"
    assert preview("/")["title"] == "Dice games with friends"
    assert "groupe" in preview(reverse("group_invite", args=[group_of(table.host).invite]))["description"]
    assert "tournoi" in preview(opened(table.host).get_absolute_url())["description"]


def test_a_preview_names_no_child_no_guest_and_nothing_private(alice, bob):
    group = group_of(alice)
    (child,) = children_of(group, "Léa")
    guest = make_user("guest:1", kind=User.Kind.GUEST, first_name="Léa")
    for path in (
        won_in(group, child, alice).get_absolute_url(),
        won_match("otrixx", guest, bob, rated=False).get_absolute_url(),
        won_match("otrixx", alice, bob, private=True).get_absolute_url(),
        lobby.open_table(bob, Terms("ditic", private=True)).get_absolute_url(),
        opened(alice, name="Léa", private=True).get_absolute_url(),
        reverse("group_invite", args=[group.invite]),
    ):
        found = str(preview(path, accept="text/html"))
        assert "Léa" not in found and "bob" not in found
