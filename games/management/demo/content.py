"""The demo's content: accounts, six weeks of results, groups, tournaments, matches, reports and tables."""

from collections.abc import Callable
from datetime import timedelta
from itertools import cycle

from django.contrib.auth.models import Group

from accounts.models import User
from games import catalog
from games.chat import writing
from games.following import follows
from games.models import Clock, Status, Terms
from games.moderation import players, reports, rights
from games.notifications import inbox
from games.reviews import requests
from games.services import leaving, lobby
from games.tournaments import entering, organising, rounds
from games.tournaments.plans import Plan

from . import groups
from .simulator import Simulator

PLAYER, MODERATOR = "demo_player", "demo_moderator"
OTHER_PLAYERS = {"otter": 1.0, "heron": 0.8, "badger": 0.6, "fox": 0.4, "wren": 0.2, "newt": 0.5, "moth": 0.1}
"""Names and skills. The first four, like `PLAYER`, play most of the matches."""

HISTORY_LENGTH = timedelta(days=42)
TABLE_SIZES = (2, 2, 3, 2, 4)
SHORT_MATCH_ACTIONS, LONG_MATCH_ACTIONS, FULL_MATCH_ACTIONS = 24, 120, 400
"""Playing is the slow part, so a match is resigned if it is not over after this many actions."""


def create(sim: Simulator, matches: int, progress: Callable[[int], object]) -> None:
    """`matches` is the number of past matches per game. `progress` is called with the number done."""
    sim.ago = HISTORY_LENGTH + timedelta(days=1)
    you = sim.account(PLAYER, 0.7)
    others = [sim.account(f"demo_{name}", skill) for name, skill in OTHER_PLAYERS.items()]
    moderator = sim.account(MODERATOR)
    moderator.groups.add(Group.objects.get(name=rights.GROUP))

    regulars, newcomers = [you, *others[:4]], others[4:]
    for number in range(matches):
        for index, game in enumerate(catalog.GAMES):
            sim.ago = HISTORY_LENGTH * (1 - number / matches) - timedelta(hours=3 * index)
            table = sim.random.sample(regulars, TABLE_SIZES[number % len(TABLE_SIZES)])
            if number % 6 == 5:
                table[0] = sim.random.choice(newcomers)
            sim.finish(
                sim.start(game, table), table, SHORT_MATCH_ACTIONS if number % 5 else LONG_MATCH_ACTIONS
            )
        progress(number + 1)
    # Real players would have read the notices of these old results.
    for user in (you, *others):
        inbox.mark_read(user, inbox.notices_of(user).values_list("pk", flat=True))

    sim.ago = timedelta(days=1)
    groups.create(sim, you, others[0])
    sim.ago = timedelta(hours=12)
    _tournaments(sim, moderator, you, others)
    sim.ago = timedelta(hours=9)
    _latest_results(sim, you, others)
    sim.ago = timedelta(hours=5)
    _matches_in_play(sim, you, others)
    sim.ago = timedelta(hours=2)
    _reports(sim, User.objects.get(pk=moderator.pk), others)
    sim.ago = timedelta(minutes=20)
    _open_tables(you, others)


def _tournaments(sim: Simulator, organiser: User, you: User, others: list[User]) -> None:
    """One that is over, and one in its second round."""
    first, second = list(catalog.GAMES)[:2]
    for name, game, seats, system, field in (
        ("Demo autumn league", second, 3, "round_robin", [you, *others[:4]]),
        ("Demo winter cup", first, 2, "swiss", [you, *others[:6]]),
    ):
        tournament = organising.create(
            organiser, Plan(name, Terms(game, seats, clock=Clock.WEEK), system, rounds=4)
        )
        for player in field:
            entering.join(tournament.pk, player)
        organising.start(tournament.pk, organiser)
        rounds.advance(tournament.pk)
        for match in list(tournament.matches.all()):
            sim.finish(match, match.people, SHORT_MATCH_ACTIONS)
        rounds.advance(tournament.pk)
        for match in tournament.matches.filter(status=Status.ACTIVE):
            sim.play(match, SHORT_MATCH_ACTIONS)
    for player in others[:3]:
        follows.follow(you, player.username)


def _latest_results(sim: Simulator, you: User, others: list[User]) -> None:
    for game, opponent in zip(catalog.GAMES, others, strict=False):
        match = sim.start(game, [you, opponent])
        writing.say(match, opponent, "Good luck!")
        match = sim.finish(match, [you, opponent], FULL_MATCH_ACTIONS)
        writing.say(match, you, "Good game, thank you.")
        requests.ask(match, you, address="")


def _matches_in_play(sim: Simulator, you: User, others: list[User]) -> None:
    otter, heron, badger, fox, wren, newt, _ = others
    games = cycle(catalog.GAMES)
    for table, waiting_for in (
        ([you, otter], you),
        ([heron, you], you),
        ([badger, you, fox, wren], fox),
        ([you, newt, badger], newt),
        ([otter, heron], otter),
        ([fox, wren], wren),
    ):
        match = sim.play(sim.start(next(games), table, clock=Clock.WEEK), 20, until=waiting_for)
        writing.say(match, table[0], "Hello, and have fun!")
        writing.say(match, table[1], "You too. May the dice be kind.")
    sim.play(sim.start(next(games), [you], clock=Clock.NONE, bots=["5"]), 12, until=you)


def _reports(sim: Simulator, moderator: User, others: list[User]) -> None:
    _, heron, badger, fox, wren, newt, moth = others
    game = next(iter(catalog.GAMES))
    rude_match = sim.play(sim.start(game, [moth, wren], clock=Clock.WEEK), 10)
    message = writing.say(rude_match, moth, "Hurry up, slowcoach. Nobody wants to play with you.")
    reports.file(wren, reports.about_message(wren, message.pk), "abuse", "A demo report: this was unkind.")

    thrown_match = leaving.resign(sim.play(sim.start(game, [newt, fox]), 12).pk, newt)
    text = "A demo report: this match was given up very early."
    reports.file(badger, reports.about_match(badger, thrown_match.pk), "cheating", text)

    text = "A demo report: they wait until the last minute of every turn."
    answered = reports.file(heron, reports.about_player(heron, moth.username), "stalling", text)
    reason = "A demo warning: please play when you can."
    players.warn(moderator, moth, reason)
    reports.close(moderator, answered.pk, reason, upheld=True)


def _open_tables(you: User, others: list[User]) -> None:
    otter, heron, badger, fox, wren, newt, _ = others
    games = cycle(catalog.GAMES)
    lobby.open_table(otter, Terms(next(games)))
    lobby.open_table(badger, Terms(next(games), clock=Clock.DAY))
    lobby.join(lobby.open_table(fox, Terms(next(games), 4, clock=Clock.WEEK)).pk, wren)
    lobby.open_table(newt, Terms(next(games), 3), bots=["1"])
    lobby.challenge(heron, Terms(next(games)), [you.username])
