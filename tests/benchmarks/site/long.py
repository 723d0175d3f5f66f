"""Sets up long matches and a long career on a real site's database. The baseline's code runs it too."""

import json
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games import catalog
from games.chat.models import Message
from games.models import EndReason, Match, Seat, Status
from games.notifications.models import Notice
from games.ratings.models import Entry
from games.services import leaving
from games.services.lobby.practice import Player, open_practice

OPPONENTS = 200


def signed_in(name):
    user, client = User.objects.create_user(name), Client()
    client.force_login(user)
    return user, client.cookies[settings.SESSION_COOKIE_NAME].value


def matches(logs_file):
    """An ended match for each [game, events], all of one player."""
    user, session = signed_in("stayer")
    ids = []
    for game, events in json.loads(Path(logs_file).read_text()):
        match = open_practice(user, catalog.GAMES[game].rules(), [Player()] * 4, inherited=events)
        ids.append(leaving.resign(match.pk, user).pk)
    print(json.dumps({"session": session, "matches": ids}))


@transaction.atomic
def career(length):
    """A player with so many rated matches, each with a line of chat. The last fifth still have a notice."""
    user, session = signed_in("veteran")
    others = [User.objects.create_user(f"opponent{number}") for number in range(OPPONENTS)]
    games, now = list(catalog.GAMES), timezone.now()
    ended = {"status": Status.FINISHED, "end_reason": EndReason.RULES, "started_at": now, "ended_at": now}
    played = Match.objects.bulk_create(
        Match(game=games[number % 2], rules_version=1, players=2, rated=True, **ended)
        for number in range(length)
    )
    Seat.objects.bulk_create(
        seat
        for match in played
        for seat in (
            Seat(match=match, colour=match.colours[0], user=user, place=1),
            Seat(match=match, colour=match.colours[1], user=others[match.pk % OPPONENTS], place=2),
        )
    )
    Entry.objects.bulk_create(
        Entry(match=match, user=user, game=match.game, number=match.pk, before=1500.5, change=8.5, outcome=2)
        for match in played
    )
    Message.objects.bulk_create(Message(match=match, author=user, text="Well played!") for match in played)
    Notice.objects.bulk_create(
        Notice(user=user, kind="result", match=match, read=True) for match in played[-length // 5 :]
    )
    print(json.dumps({"session": session}))
