"""Who may read and write in a match's chat."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.models import SiteSettings
from config.refusals import Forbidden
from games.models import Match

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser


class Room(NamedTuple):
    """A match's chat, as one of its players finds it."""

    match: Match
    user: User
    others: list[User]
    blocked: set[int]
    """Those of the others whom the user has blocked. Being blocked changes nothing that a player sees."""

    @property
    def listeners(self) -> list[User]:
        return [other for other in self.others if other.chat and other.pk not in self.blocked]

    @property
    def refusal(self) -> Forbidden | None:
        """Why the user cannot write just now."""
        if not self.user.has_access:
            return Forbidden("suspended", _("Your account is suspended."))
        if not self.user.chat:
            return Forbidden("chat_off", _("You have turned chat off."))
        if self.user.is_muted:
            return Forbidden("muted", _("A moderator has muted you, so you cannot write for now."))
        if not self.listeners:
            return Forbidden("nobody_listens", _("Nobody else in this match can receive your messages."))
        return None


def room_for(match: Match, user: "User | AnonymousUser") -> Room | None:
    """None where this viewer has no chat. It opens at the start, so a challenge cannot carry a message."""
    people = [s.user for s in match.seating if s.user and s.user.kind == User.Kind.PERSON]
    if not isinstance(user, User) or user not in people or len(people) < 2:
        return None
    if not match.started_at or not SiteSettings.load().chat_enabled:
        return None
    others = [person for person in people if person != user]
    blocked = user.blocks_made.filter(blocked__in=others).values_list("blocked", flat=True)
    return Room(match, user, others, set(blocked))


def require_room(match: Match, user: User) -> Room:
    if room := room_for(match, user):
        return room
    raise Forbidden("no_chat", _("You cannot chat in this match."))
