"""Creates demo accounts and plays their matches through the real services, at simulated times."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from random import Random
from typing import Any
from unittest import mock

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.models import User
from games import bots
from games.live.hub import hub
from games.models import Match, Status, Terms
from games.services import leaving, lobby, play


class Simulator:
    def __init__(self, password: str) -> None:
        self.random = Random("demo")
        self.ago = timedelta()
        """How far `clock_set_back` sets the clock back."""
        self._password = make_password(password)
        self._skill: defaultdict[User, float] = defaultdict(float)

    @contextmanager
    def clock_set_back(self) -> Iterator[None]:
        """Set this process's `timezone.now` back, so that the services themselves write past dates."""
        simulator = self

        class Past(datetime):
            @classmethod
            def now(cls, tz: tzinfo | None = None) -> Any:
                return datetime.now(tz) - simulator.ago

        # No page is open on an empty site, so there is nobody to push to.
        with mock.patch.object(timezone, "datetime", Past), mock.patch.object(hub, "announce"):
            yield

    def account(self, name: str, skill: float = 0.5) -> User:
        """`skill` is the share of its actions that it chooses as `medium` would, rather than as `easy`."""
        user = User.objects.create(username=name, password=self._password)
        self._skill[user] = skill
        return user

    def noisy_skill(self, user: User) -> float:
        """The account's skill plus random noise. The player with the lowest value resigns first."""
        return self._skill[user] + self.random.gauss(0, 0.3)

    def start(self, game: str, players: Sequence[User], bots: Sequence[str] = (), **terms: Any) -> Match:
        host, *others = players
        match = lobby.open_table(host, Terms(game, len(players) + len(bots), **terms), bots=bots)
        for player in others:
            match = lobby.join(match.pk, player)
        return match

    def play(self, match: Match, actions: int, until: User | None = None) -> Match:
        """Play up to `actions` actions, then go on until it is the turn of the user `until`."""
        while match.status == Status.ACTIVE and (actions > 0 or (until and match.waiting_for_id != until.pk)):
            seat = match.seat(match.to_act)
            plays_well = seat.user and self.random.random() < self._skill[seat.user]
            level = seat.bot or ("medium" if plays_well else "easy")
            action = bots.choose(match.catalog_game, level, match.state.view(seat.colour), self.random)
            self.ago -= min(self.ago, timedelta(seconds=self.random.uniform(2, 12)))
            if seat.user:
                match = play.act(match.pk, seat.user, match.seq, action)
            else:
                match = play.act_for_bot(match.pk, match.seq, action)
            actions -= 1
        return match

    def finish(self, match: Match, table: Sequence[User], actions: int) -> Match:
        """If it is not over after that many actions, the weaker players resign."""
        match = self.play(match, actions)
        for player in sorted(table, key=self.noisy_skill):
            if match.status == Status.ACTIVE:
                match = leaving.resign(match.pk, player)
        return match
