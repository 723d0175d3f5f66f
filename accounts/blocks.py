"""Storing and reading blocks between players."""

from django.db.models import Q
from django.utils.translation import gettext as _

from config.refusals import Conflict, Invalid

from .models import Block, User

MAX_BLOCKS = 1000


def blocked_ids(user: User) -> set[int]:
    """Everyone this user has blocked or is blocked by."""
    pairs = Block.objects.filter(Q(blocker=user) | Q(blocked=user)).values_list("blocker", "blocked")
    return {blocked if blocker == user.pk else blocker for blocker, blocked in pairs}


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
