"""Opening a practice match: on one device, or from a position of another match."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusals import Invalid
from games import permissions, wording
from games.models import CasualReason, Clock, Kind, LeaveReason, Match, Seat, Terms
from games.rules.house import write_faces
from games.rules.interface import Ruleset
from games.services import inheriting, play

from . import admission, limits, opening, seating


class Player(NamedTuple):
    """The computer at a level, or else a person. Among several people, one without a name gets a colour's."""

    bot: str = ""
    name: str = ""
    left: str = ""
    """A `LeaveReason`, if the seat left during the inherited events."""


def open_practice(
    user: User,
    rules: Ruleset,
    players: Sequence[Player],
    *,
    word: str = "",
    inherited: Sequence[str] = (),
    origin: Match | None = None,
    rematch_of: Match | None = None,
) -> Match:
    """Start a private match with no clock. `players` are in seat order, and the first person is the host."""
    inheritance = inheriting.prepare(rules, len(players), inherited)
    goal, faces = rules.house
    terms = Terms(rules.name, len(players), Clock.NONE, private=True, goal=goal, faces=write_faces(faces))
    with transaction.atomic():
        host = admission.lock_player(user, guests=True)
        match = opening.draft(host, terms)
        match.rules_version, match.casual_reason = rules.version, CasualReason.PRACTICE
        match.origin, match.rematch_of = origin, rematch_of
        seats = _seats(match, host, players, word)
        match.kind = Kind.ONE_DEVICE if sum(not seat.bot for seat in seats) > 1 else Kind.PRACTICE
        limits.check_practice_matches(host)
        limits.count_opening(host, challenge=False)
        match.save()
        Seat.objects.bulk_create(seats)
        inheriting.store(match, inheritance)
        play.start(match)
    return match


@transaction.atomic
def open_for_members(terms: Terms, players: Sequence[User], *, word: str = "") -> Match:
    """Start a group's match on the first player's device. The caller has identified the others."""
    host = admission.lock_player(players[0])
    match = opening.draft(host, replace(terms, players=len(players), clock=Clock.NONE))
    match.kind = Kind.ONE_DEVICE
    permissions.check_group(match.group_id, players)
    permissions.check_may_play(host, players)
    limits.check_practice_matches(host)
    match.save()
    for player in players:
        seating.seat_player(match, player, "", word if player == host else "")
    return opening.finish_opening(match, host)


def _seats(match: Match, host: User, players: Sequence[Player], word: str) -> list[Seat]:
    several = sum(not player.bot for player in players) > 1
    seats = [
        Seat(
            match=match,
            colour=colour,
            bot=player.bot,
            nickname="" if player.bot else player.name or (wording.colour_name(colour) if several else ""),
            left=LeaveReason(player.left) if player.left else "",
            has_acted=bool(player.left),
        )
        for colour, player in zip(match.colours, players, strict=True)
    ]
    own = next((seat for seat in seats if not seat.bot and not seat.left), None)
    if own is None:
        raise Invalid("no_person", _("At least one seat must be a person’s."))
    names = [seat.nickname.casefold() for seat in seats if seat.nickname]
    if len(set(names)) < len(names):
        raise Invalid("named_twice", _("Two players have the same name. Change one of them."))
    own.user = host
    for seat in seats:
        seating.set_dice_word(seat, word if seat is own else "")
    return seats
