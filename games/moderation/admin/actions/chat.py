"""Hiding a chat message."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.chat.models import Message
from games.moderation import chat, matches

from .base import Action


class Hide(Action[Message]):
    slug = "hide"
    title = _("Hide the message")
    done = _("The message is hidden.")
    reason_help = _("The message's author will read this.")
    fixed_explanation = [
        _("Players no longer see the message. Moderators still do."),
        _("This cannot be undone."),
    ]

    @staticmethod
    def applies_to(subject: Message) -> bool:
        return not subject.hidden

    @staticmethod
    def authorise(moderator: User, subject: Message) -> bool:
        return matches.authorise(moderator, subject.match)

    @classmethod
    def url(cls, subject: Message) -> str:
        return reverse("admin:games_match_hide", args=[subject.pk])

    @property
    def about(self) -> str:
        return f"{self.subject.author.known_name}: {self.subject}"

    @property
    def back(self) -> str:
        return reverse("admin:games_match_change", args=[self.subject.match_id])

    def perform(self) -> None:
        chat.hide(self.moderator, self.subject.pk, self.reason)
