"""Sets up the last round of the largest live tournament, and a small one beside it."""

import json
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts import tokens
from games.models import Kind, Match, Seat, Status
from games.tournaments import organising, rounds
from games.tournaments.models import Table, Tournament
from tests.support import tournaments
from tests.support.stage import people

FIELD, ROUNDS = 256, 20


def earlier_round(cup, number, players):
    """Results without logs, which no page of the tournament reads."""
    ended = {"status": Status.FINISHED, "end_reason": "rules", "ended_at": timezone.now()}
    for table, pair in enumerate(zip(players[::2], players[1::2], strict=True), 1):
        match = Match.objects.create(
            game=cup.game,
            rules_version=1,
            players=2,
            rated=True,
            kind=Kind.TOURNAMENT,
            tournament=cup,
            **ended,
        )
        Seat.objects.bulk_create(
            Seat(match=match, user=user, colour=colour, place=place, has_acted=True)
            for place, (user, colour) in enumerate(zip(pair, match.colours, strict=True), 1)
        )
        ids = [user.pk for user in pair]
        Table.objects.create(
            tournament=cup, round=number, number=table, players=ids, match=match, state="done"
        )


def set_up():
    rng = Random(1)
    with transaction.atomic():
        sessions = people(FIELD)
        field = list(sessions)
        small = tournaments.started(field[0], tournaments.people(8))
        cup = tournaments.opened(field[0], field, rounds=ROUNDS, clock="15+20")
        for number in range(1, ROUNDS):
            earlier_round(cup, number, rng.sample(field, FIELD))
        for user in field:
            tokens.create(user)  # So that they are paired with no page open.
        Tournament.objects.filter(pk=cup.pk).update(round=ROUNDS - 1, is_round_called=True)
        organising.start(cup.pk, field[0])
        rounds.advance(cup.pk)
        running = tournaments.running(cup)
        Seat.objects.update(is_awaited=False, has_acted=True)
        later = timezone.now() + timedelta(minutes=15)
        cup.matches.filter(status=Status.ACTIVE).update(awaits_players=False, time_held=None, deadline=later)
    losers = [(match.pk, sessions[match.people[0]]) for match in running]
    print(
        json.dumps({"cup": cup.pk, "small": small.pk, "sessions": list(sessions.values()), "losers": losers})
    )
