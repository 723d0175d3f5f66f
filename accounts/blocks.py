"""Storing and reading blocks between players."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from config.queries import CompiledQuery
from config.refusals import Conflict, Invalid

from .models import Block, User

MAX_BLOCKS = 1000


def blocked_ids(user: User) -> set[int]:
    """Everyone this user has blocked or is blocked by."""
    return {blocked if blocker == user.pk else blocker for blocker, blocked in _pairs_with(user.pk)}


@CompiledQuery
def _pairs_with(user_id: int) -> QuerySet[Block, Any]:
    return Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id)).values_list("blocker", "blocked")


def has_blocked(user: User, other: User) -> bool:
    return Block.objects.filter(blocker=user, blocked=other).exists()


def block(user: User, other: User) -> None:
    """Only stores the block. Views call `games.blocks.blocking`, which also deals with shared tables."""
    if user == other:
        raise Invalid("block_oneself", _("You cannot block yourself."))
    if user.blocks_made.count() >= MAX_BLOCKS:
        message = _("You can block at most %(limit)d players.")
        raise Conflict("too_many_blocks", message % {"limit": MAX_BLOCKS})
    Block.objects.get_or_create(blocker=user, blocked=other)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(blocker=user, blocked=other).delete()
