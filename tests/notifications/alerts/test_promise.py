"""A player who has not touched the match since their turn began is told once on every channel that works.

Seeded stories of one player are checked against a model that shares no code with the outbox.
"""

import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts.models import User
from games.live import presence
from games.notifications import delivery
from tests.support.mail import end_turn, turn_of
from tests.support.matches import fresh, play_until, to_act

pytestmark = pytest.mark.standalone

TURNS = 8
WAITS = [1, 15, 15, 130, 610, 1810, 1810, 15, 1810]
SOON = timedelta(seconds=15)
LONGEST_WAIT = {"/push": SOON, "/hook": SOON, "mail": timedelta(minutes=10)}
AFTER_A_FAILURE = timedelta(minutes=30)


class Story:
    def __init__(self, seed, marie, bob, client, outside, smtp, clock, deliver):
        self.random = random.Random(seed)
        self.marie, self.bob, self.client = marie, bob, client
        self.outside, self.smtp, self.clock, self.deliver = outside, smtp, clock, deliver
        self.match = turn_of(bob, marie, clock="none")
        self.shown_revision, self.is_on_screen = self.match.revision, False
        self.zone, self.quiet = "UTC", None
        self.down, self.untold, self.failed = set(), set(), set()
        self.held_at = {}
        self.told = []

    def take_a_turn(self):
        """Marie's turn begins, things happen between ever longer waits, and she plays."""
        self.match = play_until(fresh(self.match), lambda match: to_act(match) == self.marie)
        self.untold, self.failed = set(LONGEST_WAIT), set()
        self.hold(*LONGEST_WAIT)
        if self.random.random() < 0.7:  # Otherwise the network is slow.
            self.shown_revision = self.match.revision
        self.is_on_screen = self.random.random() < 0.4
        acts = [self.touch, self.hide, self.lock, self.crash, self.fail_or_recover]
        acts += [self.change_zone, self.change_zone, self.change_quiet_hours]
        for seconds in WAITS:
            if self.random.random() < 0.6:
                self.random.choice(acts)()
            self.run_worker(seconds)
        self.match, self.untold = end_turn(self.match), set()
        self.run_worker(self.random.randrange(6 * 3600))

    def touch(self):
        self.client.post("/notices/count/", {"watching": self.match.pk, "touched": self.shown_revision})
        if self.shown_revision == self.match.revision:
            self.untold = set()

    def hide(self):
        presence.report_leaving(self.match.pk, self.marie.pk, "page")
        self.is_on_screen = False

    def lock(self):
        """The page reports nothing more."""
        self.is_on_screen = False

    def crash(self):
        """Just after claiming all that is due. Without Redis, the cache goes too."""
        self.clock.advance(seconds=3)
        list(delivery._claim_due([]))
        if self.random.random() < 0.5:
            cache.clear()
        self.hold(*LONGEST_WAIT)

    def fail_or_recover(self):
        self.down = set() if self.down else set(self.random.sample(sorted(LONGEST_WAIT), 2))
        self.outside.answers = dict.fromkeys(self.down, 503)
        self.smtp.refused = {self.marie.email} if "mail" in self.down else set()

    def change_zone(self):
        self.zone = self.random.choice(["UTC", "Asia/Tokyo", "America/Los_Angeles"])
        User.objects.filter(pk=self.marie.pk).update(browser_time_zone=self.zone)

    def change_quiet_hours(self):
        self.quiet = self.random.choice([None, (22, 8), (9, 17)])
        start, end = self.quiet or (None, None)
        User.objects.filter(pk=self.marie.pk).update(quiet_from=start, quiet_until=end)

    def is_quiet(self):
        hour = timezone.now().astimezone(ZoneInfo(self.zone)).hour
        return {None: False, (22, 8): not 8 <= hour < 22, (9, 17): 9 <= hour < 17}[self.quiet]

    def hold(self, *channels):
        self.held_at |= dict.fromkeys(channels, timezone.now())

    def run_worker(self, seconds):
        self.clock.advance(seconds=seconds)
        if self.is_on_screen:
            presence.report_looking(self.match.pk, self.marie.pk, "page")
        attempts = self.smtp.attempts
        tried = [request.path for request in self.deliver(seconds=0)] + ["mail"] * (
            self.smtp.attempts - attempts
        )
        is_spared = self.is_on_screen or self.is_quiet()
        for channel in tried:
            assert channel in self.untold and not is_spared
            if channel in self.down:
                self.failed.add(channel)
                self.hold(channel)
            else:
                self.untold.remove(channel)
                self.told.append(channel)
        if is_spared:
            self.hold(*LONGEST_WAIT)
        for channel in self.untold:
            longest = AFTER_A_FAILURE if channel in self.failed else LONGEST_WAIT[channel]
            assert timezone.now() - self.held_at[channel] < longest, channel


@pytest.mark.parametrize("seed", range(6))
def test_an_untouched_turn_is_told_once_on_every_channel(
    seed, marie, bob, phone, hook, outside, smtp, deliver, clock
):
    clock.traveller.move_to(datetime(2031, 1, 6, seed * 5 % 24, tzinfo=UTC))
    hook(marie)
    story = Story(seed, marie, bob, phone(marie).client, outside, smtp, clock, deliver)
    for _ in range(TURNS):
        story.take_a_turn()
    assert story.told
