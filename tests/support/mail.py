"""A real SMTP server on loopback, which a test can stop, slow down or make refuse an address."""

import asyncio
import email
import email.policy
import threading

from aiosmtpd.controller import Controller

from games.notifications import deadlines, delivery, pending
from games.notifications.mail import refused_addresses, resuming
from tests.support.matches import fresh, play_opening, play_until, start_match, to_act
from tests.support.server import free_port


def run_mail_jobs():
    resuming.queue_waiting()
    deadlines.queue_warnings()
    pending.follow_changed_settings()
    delivery.send_due()
    refused_addresses.tell_refused()


class MailServer:
    def __init__(self, **options):
        """The options are aiosmtpd's, for TLS and logging in."""
        self.options = options
        self.port = free_port()
        self.controller = None
        self.received = []
        self.attempts = 0
        self.refused = set()
        self.refusal = "550 No such mailbox"
        self.stalled = set()
        self.stalling = threading.Event()

    @property
    def settings(self):
        return {
            "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
            "EMAIL_HOST": "127.0.0.1",
            "EMAIL_PORT": self.port,
        }

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=30, **self.options
        )
        self.controller.start()

    def stop(self):
        self.stalled.clear()
        if self.controller:
            self.controller.stop()
        self.controller = None

    def take(self, user):
        """The messages that this user has received since last asked."""
        theirs = [message for message in self.received if message["To"] == user.email]
        self.received = [message for message in self.received if message["To"] != user.email]
        return theirs

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.attempts += 1
        while address in self.stalled:
            self.stalling.set()
            await asyncio.sleep(0.01)
        if address in self.refused:
            return f"{self.refusal}: {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.raw = envelope.content
        self.received.append(message)
        return "250 OK"


def turn_of(user, *others, **options):
    """A running match, past its opening, in which it has just become this user's turn."""
    match = play_opening(start_match("otrixx", [user, *others], **options))
    return play_until(end_turn(match), lambda match: to_act(match) == user)


def end_turn(match):
    colour = match.to_act
    return play_until(fresh(match), lambda match: match.to_act != colour)


def link(match):
    """As it stands in a mail, on a line of its own."""
    return f"https://games.example.org/matches/{match.pk}/"
