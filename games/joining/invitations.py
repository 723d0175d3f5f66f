"""Which addresses invite someone new to the site, and whether they still do.

An invitation is an address with a secret that only a player with an account can hand out. The sign-up
page gets it as `next`, which is also where the newcomer lands.
"""

from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Forbidden
from games import permissions
from games.groups import membership
from games.models import Group, Match, Status
from games.tournaments.models import Series, Tournament

from . import signup_links
from .models import SignupLink


class Invitation(NamedTuple):
    text: str
    """Tells its holder what they are invited to."""
    link: SignupLink | None = None


def find(address: str) -> Invitation | None:
    """None for an ordinary address. Raises `Forbidden` for an invitation that does not work now."""
    try:
        parts = urlsplit(address)
        route = resolve(parts.path)
    except (Resolver404, ValueError):
        return None
    invite = parse_qs(parts.query).get("invite", [""])[-1]
    match route.view_name:
        case "signup_link":
            found = _to_site(route.kwargs["token"])
        case "invite":
            found = _to_table(route.kwargs["token"])
        case "group_invite":
            found = _to_group(route.kwargs["token"])
        case "tournament" | "tournament_join" if invite:
            found = _to_tournament(
                Tournament.objects.filter(pk=route.kwargs["tournament_id"]).first(), invite
            )
        case "series" if invite:
            series = Series.objects.filter(pk=route.kwargs["series_id"]).first()
            found = _to_tournament(series.latest if series else None, invite)
        case _:
            return None
    if found is None:
        raise not_working()
    return found


def not_working() -> Forbidden:
    """The same for a link that never existed, so that it reveals nothing."""
    message = _("This link no longer lets anyone sign up. Ask the person who sent it for a new one.")
    return Forbidden("invitation_gone", message)


def _to_site(token: str) -> Invitation | None:
    link = signup_links.find_working(token)
    return Invitation(_("You are invited to play on this site."), link) if link else None


def _to_table(token: str) -> Invitation | None:
    waiting = Match.objects.filter(status=Status.OPEN, expires_at__gt=timezone.now())
    table = waiting.filter(invite=token, challenge=False, group=None).select_related("host").first()
    if table is None or table.host is None or not _may_invite(table.host):
        return None
    text = _("You are invited to play %(game)s with %(name)s.")
    return Invitation(text % {"game": table.catalog_game.title, "name": table.host.display_name})


def _to_group(token: str) -> Invitation | None:
    group = Group.objects.filter(invite=token, is_closed=False).first()
    if group is None or group.members.count() >= membership.MAX_MEMBERS:
        return None
    if not any(_may_invite(leader) for leader in group.leaders):
        return None
    return Invitation(_("You are invited to the group “%(name)s”.") % {"name": group.title})


def _to_tournament(tournament: Tournament | None, invite: str) -> Invitation | None:
    if tournament is None or not permissions.is_right_invite(invite, tournament.invite):
        return None
    if tournament.group_id or not tournament.takes_entries or not _may_invite(tournament.organiser):
        return None
    return Invitation(_("You are invited to the tournament “%(name)s”.") % {"name": tournament.title})


def _may_invite(user: User) -> bool:
    return user.kind == User.Kind.PERSON and user.has_access
