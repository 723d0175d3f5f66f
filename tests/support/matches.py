"""Matches for tests, played through the real services on fixed dice."""

import hashlib
import random
from unittest import mock

from games import catalog
from games.models import CasualReason, Match, Seat, Status
from games.models.bot_names import BOT_NAMES
from games.services import leaving, play
from games.services.lobby.practice import Player, open_practice
from games.services.locking import locked


def start_match(game, players, *, rated=True, seed=0, **fields):
    """A running match. `players` are users, or a bot's level, in seat order."""
    rules = catalog.GAMES[game].rules()
    rated = rated and not any(isinstance(player, str) for player in players)
    match = Match.objects.create(
        game=game,
        rules_version=rules.version,
        players=len(players),
        rated=rated,
        casual_reason="" if rated else CasualReason.CHOSEN,
        seed=hashlib.sha256(str(seed).encode()).hexdigest(),
        **fields,
    )
    for colour, player in zip(match.colours, players, strict=True):
        holder = {"bot": player} if isinstance(player, str) else {"user": player}
        Seat.objects.create(match=match, colour=colour, word=f"word-{colour.lower()}", **holder)
    with locked(match.pk) as match:
        play.start(match)
    return match


def fresh(match):
    """The match as stored now. Unlike `refresh_from_db`, this drops its cached seats and state."""
    return Match.objects.get(pk=match.pk)


def to_act(match):
    seat = match.seat(match.to_act)
    return match.host if seat.uses_host_device else seat.user


def play_one(match, action=None):
    """Play `action`, or one that is random but always the same for this position."""
    action = action or random.Random(f"{match.seed}{match.seq}").choice(sorted(match.state.legal()))
    if user := to_act(match):
        return play.act(match.pk, user, match.seq, action)
    return play.act_for_bot(match.pk, match.seq, action)


def play_until(match, done):
    while match.status == Status.ACTIVE and not done(match):
        match = play_one(match)
    return match


def play_opening(match):
    """Play until every seat has chosen an action, so that leaving no longer cancels."""
    return play_until(match, lambda match: all(seat.has_acted or seat.left for seat in match.seating))


def play_out(match):
    return play_until(match, lambda match: False)


def won_match(game, winner, *losers, **options):
    """A finished match, quickly: the losers resign after the opening."""
    match = play_opening(start_match(game, [winner, *losers], **options))
    for loser in losers:
        match = leaving.resign(match.pk, loser)
    return match


def on_one_device(user, game, *players):
    """`players` are people's names, or a bot's level. Its dice are fixed, as those of `start_match` are."""
    seats = [Player(bot=each) if each in BOT_NAMES else Player(name=each) for each in players]
    with mock.patch("secrets.token_hex", lambda size: "5e" * size):
        return open_practice(user, catalog.GAMES[game].rules(), seats)
