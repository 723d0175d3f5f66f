"""Demo accounts that play through the real services, at a time of our choosing."""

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
from games.models import Match, Status
from games.services import lobby, play


class Stage:
    def __init__(self, password: str) -> None:
        self.random = Random("demo")
        self.ago = timedelta()
        """How long ago it is, while `rewound`."""
        self._password = make_password(password)
        self._care: dict[User, float] = {}

    @contextmanager
    def rewound(self) -> Iterator[None]:
        """Set this process's `timezone.now` back, so that the services themselves write the past's dates."""
        stage = self

        class Past(datetime):
            @classmethod
            def now(cls, tz: tzinfo | None = None) -> Any:
                return datetime.now(tz) - stage.ago

        # No page is open on an empty site, so there is nobody to push to.
        with mock.patch.object(timezone, "datetime", Past), mock.patch.object(hub, "announce"):
            yield

    def account(self, name: str, care: float = 0.5) -> User:
        """`care` is the share of its actions that it chooses as `medium` would, rather than as `easy`."""
        user = User.objects.create(username=name, password=self._password)
        self._care[user] = care
        return user

    def form(self, user: User) -> float:
        """How well this account plays today. Whoever is in the worst form resigns first."""
        return self._care[user] + self.random.gauss(0, 0.3)

    def start(self, game: str, players: Sequence[User], **terms: Any) -> Match:
        host, *others = players
        match = lobby.open_table(host, game, len(players) + len(terms.get("bots", ())), **terms)
        for player in others:
            match = lobby.join(match.pk, player)
        return match

    def play(self, match: Match, actions: int, until: User | None = None) -> Match:
        """Play at most so many actions, and then go on until it is the turn of `until`."""
        while match.status == Status.ACTIVE and (actions > 0 or (until and match.waiting_for_id != until.pk)):
            seat = match.seat(match.to_act)
            careful = seat.user and self.random.random() < self._care[seat.user]
            level = seat.bot or ("medium" if careful else "easy")
            action = bots.choose(match.catalog_game, level, match.state.view(seat.colour), self.random)
            self.ago -= min(self.ago, timedelta(seconds=self.random.uniform(2, 12)))
            if seat.user:
                match = play.act(match.pk, seat.user, match.seq, action)
            else:
                match = play.act_for_bot(match.pk, match.seq, action)
            actions -= 1
        return match
