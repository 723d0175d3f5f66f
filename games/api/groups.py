"""The calls about groups."""

from typing import Any

from django.conf import settings
from ninja import Router

from accounts import mentions
from accounts.models import User
from config.http.links import link_to_share
from games import permissions
from games.children import care
from games.groups import leading, membership, seasons
from games.groups.ladder import Ladder

from . import schemas
from .auth import TokenRequest
from .errors import or_error

router = Router(tags=["groups"])

_RESPONSE = or_error(schemas.Group)


@router.post("groups", response=_RESPONSE)
def create_group(request: TokenRequest, body: schemas.NewGroup) -> dict[str, Any]:
    """Make a group, with you as its leader."""
    return _detail(leading.create(request.auth, body.name).pk, request.auth)


@router.get("groups/{int:group_id}", response=_RESPONSE)
def get_group(request: TokenRequest, group_id: int) -> dict[str, Any]:
    """Its members and the season's standings. Only members get them."""
    return _detail(group_id, request.auth)


@router.post("groups/{int:group_id}/join", response=_RESPONSE)
def join_group(
    request: TokenRequest, group_id: int, body: schemas.GroupInvite | None = None
) -> dict[str, Any]:
    """Join it with its `invite`."""
    membership.join(request.auth, group_id, body.invite if body else "")
    return _detail(group_id, request.auth)


@router.post("groups/{int:group_id}/leave", response=or_error(schemas.LeftGroup))
def leave_group(request: TokenRequest, group_id: int) -> dict[str, Any]:
    """Leave it, and resign your running matches in it."""
    membership.leave(request.auth, group_id, by_token=True)
    return {"id": group_id}


@router.post("groups/{int:group_id}/children", response=or_error(schemas.Cards))
def add_children(request: TokenRequest, group_id: int, body: schemas.NewChildren) -> dict[str, Any]:
    """For a leader. Makes an account for each name, in order, or none at all."""
    items = [
        {
            "username": card.child.username,
            "name": card.child.first_name,
            "login_url": link_to_share(request, card.path),
            "code": card.spaced_code,
        }
        for card in care.add(request.auth, group_id, body.names)
    ]
    return {"items": items}


def _detail(group_id: int, caller: User) -> dict[str, Any]:
    own = permissions.membership(caller, group_id)
    group = own.group
    season = seasons.current(list(group.seasons.all()))
    ladder = Ladder(group, [season])
    return {
        "id": group.pk,
        "url": settings.BASE_URL + group.get_absolute_url(),
        "name": group.title,
        "note": mentions.to_names(group.note),
        "invite": group.invite if own.is_leader else None,
        "members": [
            {
                "username": member.user.username,
                "name": member.user.unmarked(member.user.known_name),
                "is_bot": member.user.is_bot,
                "role": member.role,
            }
            for member in sorted(ladder.members.values(), key=lambda member: member.pk)
        ],
        "season": {"first_day": season.first_day, "last_day": season.last_day},
        "standings": {
            game: [
                row._asdict() | {"username": row.user and row.user.username, "name": row.name} for row in rows
            ]
            for game, rows in ladder.standings(season).items()
        },
    }
