"""Groups and children for tests, made through the real services."""

from dataclasses import replace

from django.test import Client

from games.children import care
from games.groups import leading, membership
from games.models import Group
from games.services import leaving, lobby
from tests.support.matches import play_opening


def group_of(leader, *members, name="Class 4"):
    group = leading.create(leader, name)
    for user in members:
        membership.join(user, group.pk, group.invite)
    return Group.objects.get(pk=group.pk)


def cards_for(group, *names):
    return care.add(group.leaders[0], group.pk, names)


def children_of(group, *names):
    return [card.child for card in cards_for(group, *names)]


def logged_in_with(card, **fields):
    client = Client()
    client.post(card.path, fields)
    return client


def match_in(group, host, *others, game="otrixx", **terms):
    match = lobby.open_table(host, replace(group.usual_terms(game, len(others) + 1), **terms))
    for user in others:
        match = lobby.join(match.pk, user)
    return match


def won_in(group, winner, loser, **terms):
    return leaving.resign(play_opening(match_in(group, winner, loser, **terms)).pk, loser)
