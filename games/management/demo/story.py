"""Some weeks in the life of a small site."""

from collections.abc import Callable
from datetime import timedelta
from itertools import cycle

from django.contrib.auth.models import Group

from accounts.models import User
from games import catalog
from games.chat import writing
from games.models import Clock, Match, Status
from games.moderation import players, reports, rights
from games.notifications import inbox
from games.reviews import requests
from games.services import leaving, lobby

from .stage import Stage

PLAYER, MODERATOR = "demo_player", "demo_moderator"
OTHERS = {"otter": 1.0, "heron": 0.8, "badger": 0.6, "fox": 0.4, "wren": 0.2, "newt": 0.5, "moth": 0.1}
"""Each with the care that it plays with. The first four are regulars, as is `PLAYER`."""

HISTORY = timedelta(days=42)
SEATS = (2, 2, 3, 2, 4)
SHORT, LONG, WHOLE = 24, 120, 400
"""Playing is what takes the time, so a match is resigned if it is not over after so many actions."""


def tell(stage: Stage, matches: int, report: Callable[[int], object]) -> None:
    """`matches` are finished in each game, and `report` hears of each."""
    stage.ago = HISTORY + timedelta(days=1)
    you = stage.account(PLAYER, 0.7)
    others = [stage.account(f"demo_{name}", care) for name, care in OTHERS.items()]
    moderator = stage.account(MODERATOR)
    moderator.groups.add(Group.objects.get(name=rights.GROUP))

    regulars, newcomers = [you, *others[:4]], others[4:]
    for number in range(matches):
        for index, game in enumerate(catalog.GAMES):
            stage.ago = HISTORY * (1 - number / matches) - timedelta(hours=3 * index)
            table = stage.random.sample(regulars, SEATS[number % len(SEATS)])
            if number % 6 == 5:
                table[0] = stage.random.choice(newcomers)
            _finish(stage, stage.start(game, table), table, SHORT if number % 5 else LONG)
        report(number + 1)
    # Nobody comes back to six weeks of unread results.
    for user in (you, *others):
        inbox.mark_read(user, inbox.notices_of(user).values_list("pk", flat=True))

    stage.ago = timedelta(hours=9)
    _latest_results(stage, you, others)
    stage.ago = timedelta(hours=5)
    _matches_in_play(stage, you, others)
    stage.ago = timedelta(hours=2)
    _complaints(stage, User.objects.get(pk=moderator.pk), others)
    stage.ago = timedelta(minutes=20)
    _open_tables(you, others)


def _finish(stage: Stage, match: Match, table: list[User], actions: int) -> Match:
    match = stage.play(match, actions)
    for player in sorted(table, key=stage.form):
        if match.status == Status.ACTIVE:
            match = leaving.resign(match.pk, player)
    return match


def _latest_results(stage: Stage, you: User, others: list[User]) -> None:
    for game, opponent in zip(catalog.GAMES, others, strict=False):
        match = stage.start(game, [you, opponent])
        writing.say(match, opponent, "Good luck!")
        match = _finish(stage, match, [you, opponent], WHOLE)
        writing.say(match, you, "Good game, thank you.")
        requests.ask(match, you, address="")


def _matches_in_play(stage: Stage, you: User, others: list[User]) -> None:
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
        match = stage.play(stage.start(next(games), table, clock=Clock.WEEK), 20, until=waiting_for)
        writing.say(match, table[0], "Hello, and have fun!")
        writing.say(match, table[1], "You too. May the dice be kind.")
    stage.play(stage.start(next(games), [you], clock=Clock.NONE, bots=["medium"]), 12, until=you)


def _complaints(stage: Stage, moderator: User, others: list[User]) -> None:
    _, heron, badger, fox, wren, newt, moth = others
    game = next(iter(catalog.GAMES))
    quarrel = stage.play(stage.start(game, [moth, wren], clock=Clock.WEEK), 10)
    message = writing.say(quarrel, moth, "Hurry up, slowcoach. Nobody wants to play with you.")
    reports.file(wren, reports.about_message(wren, message.pk), "abuse", "A demo report: this was unkind.")

    gift = leaving.resign(stage.play(stage.start(game, [newt, fox]), 12).pk, newt)
    text = "A demo report: this match was given up very early."
    reports.file(badger, reports.about_match(badger, gift.pk), "cheating", text)

    text = "A demo report: they wait until the last minute of every turn."
    answered = reports.file(heron, reports.about_player(heron, moth.username), "stalling", text)
    reason = "A demo warning: please play when you can."
    players.warn(moderator, moth, reason)
    reports.close(moderator, answered.pk, reason, upheld=True)


def _open_tables(you: User, others: list[User]) -> None:
    otter, heron, badger, fox, wren, newt, _ = others
    games = cycle(catalog.GAMES)
    lobby.open_table(otter, next(games))
    lobby.open_table(badger, next(games), clock=Clock.DAY)
    lobby.join(lobby.open_table(fox, next(games), 4, clock=Clock.WEEK).pk, wren)
    lobby.open_table(newt, next(games), 3, bots=["easy"])
    lobby.challenge(heron, next(games), [you.username])
