"""Storing blocks between players. `games.permissions` says what follows from them."""

from django.utils.translation import gettext as _

from config.refusals import Conflict, Invalid

from .models import Block, User

MAX_BLOCKS = 1000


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
