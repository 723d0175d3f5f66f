"""Who may read and write in a match's chat."""

from collections.abc import Mapping
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.models import SiteSettings
from config.refusals import Forbidden
from games import permissions
from games.models import Match

from .models import Message

PHRASES: dict[str, Promise] = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Nice move!"),
    "oops": _("Oops!"),
    "thanks": _("Thank you!"),
    "later": _("I have to go. See you later!"),
    "well_played": _("Well played!"),
}


class Chat(NamedTuple):
    """A match's chat, from the point of view of one of its players."""

    match: Match
    user: User
    others: list[User]
    blocked: set[int]
    """Ids of those whom the user has blocked. A player sees no sign of being blocked themselves."""
    reachable: list[User]

    @property
    def recipients(self) -> list[User]:
        return [other for other in self.reachable if other.chat and other.pk not in self.blocked]

    @property
    def has_child(self) -> bool:
        return any(player.is_child for player in self.match.people)

    @property
    def phrases(self) -> Mapping[str, Promise]:
        """All that may be said, by key. Empty where messages can be typed."""
        return PHRASES if self.has_child and not (self.match.group and self.match.group.free_chat) else {}

    @property
    def refusal(self) -> Forbidden | None:
        """Why the user cannot write just now."""
        if not self.user.has_access:
            return Forbidden("suspended", _("Your account is suspended."))
        if not self.user.chat:
            return Forbidden("chat_off", _("You have turned chat off."))
        if self.user.is_muted:
            return Forbidden("muted", _("A moderator has muted you, so you cannot write for now."))
        if not self.recipients:
            return Forbidden("nobody_listens", _("Nobody else in this match can receive your messages."))
        return None


def chat_for(match: Match, user: User | AnonymousUser) -> Chat | None:
    """None if this viewer has no chat. Chat opens when play starts, so a challenge cannot carry a message."""
    # A deleted account still counts, so that whoever is left can read what they wrote.
    accounts = [account for account in match.people if not account.is_guest]
    people = [account for account in accounts if account.has_account]
    if not isinstance(user, User) or user not in people or len(accounts) < 2:
        return None
    if match.is_on_one_device or (user.is_child and not match.group_id):
        return None
    if not match.started_at or not SiteSettings.load().chat_enabled:
        return None
    others = [person for person in people if person != user]
    if not others and not Message.objects.filter(match=match).exists():
        return None
    return Chat(match, user, others, set(permissions.ignored_by(user)), permissions.may_write_to(user, match))


def require_chat(match: Match, user: User) -> Chat:
    if chat := chat_for(match, user):
        return chat
    raise Forbidden("no_chat", _("You cannot chat in this match."))
