"""Compiled queries and cached blocks give what the plain way would."""

import re

import pytest
from django.db import transaction
from django.forms.models import model_to_dict

from accounts.models import User
from games import catalog
from games.models import Match
from tests.support.matches import play_opening, start_match
from tests.support.moderation import make_superuser


def values(row):
    return row and model_to_dict(row)


@pytest.mark.parametrize("lock", [False, True])
def test_a_match_is_found_as_the_orm_finds_it(alice, lock):
    for game in catalog.GAMES:
        pk = play_opening(start_match(game, [alice, "1"], clock="15+20")).pk
        with transaction.atomic():
            found, plain = Match.find(pk, lock=lock), Match.objects.get(pk=pk)

        assert values(found) == values(plain)
        seats = {seat.colour: (values(seat), values(seat.user)) for seat in plain.seats.all()}
        assert {seat.colour: (values(seat), values(seat.user)) for seat in found.seating} == seats


@pytest.mark.parametrize("pk", [0, -1, 2**31, 2**63, 10**30])
def test_no_match_has_an_absurd_number(db, pk):
    assert Match.find(pk) is None


def test_the_frame_shows_each_viewer_their_own(client_for, client, alice, bob):
    User.objects.filter(pk=bob.pk).update(theme="dark", language="fr")
    viewers = [client_for(alice), client_for(bob), client_for(make_superuser()), client]

    for path, current in [("/rules/ditic/", "/rules/"), ("/lobby/", "/lobby/")]:
        pages = [viewer.get(path).text for viewer in viewers]

        assert [re.findall(r'class="name">(\w+)', page) for page in pages] == [
            ["alice"],
            ["bob"],
            ["rhea"],
            [],
        ]
        assert ['href="/admin/"' in page for page in pages] == [False, False, True, False]
        pressed = [re.findall(r'value="(\w+)"[^>]*aria-pressed="true"', page)[-2:] for page in pages]
        assert pressed == [["en", "auto"], ["fr", "dark"], ["en", "auto"], ["en", "auto"]]
        assert all(f'href="{current}" aria-current' in page for page in pages)
        assert len({re.search(r'name="once" value="(\w+)"', page)[1] for page in pages[:3]}) == 3
