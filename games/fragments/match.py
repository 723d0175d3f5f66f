"""A match's board for one kind of viewer. It is rendered on every move, so it keeps to one small query."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from games import wording
from games.models import CasualReason, Clock, LeaveReason, Match, Seat, Status, ending
from games.ratings import lookup

from . import log, playback, practice
from .clocks import countdown, duration
from .position import Position, render_position
from .scene import Player


class MatchBoards:
    """The boards of one revision of a match. They share one query, and each is rendered once."""

    def __init__(self, match: Match, ratings: Mapping[str, str] = {}) -> None:
        """`ratings` are by colour. Only a page's first board needs them, since the page keeps them."""
        self.match, self.revision, self._ratings = match, match.revision, ratings
        self._rendered: dict[tuple[str | None, str, bool], str] = {}
        self._common: dict[str, _Common] = {}

    def render(self, colour: str | None, *, looking: bool = False) -> str:
        """For the seat of that colour, or for a spectator. It holds nothing of a session or a time zone."""
        language = get_language()
        key = (colour, language, looking)
        if key not in self._rendered:
            position = shown_position(self.match, colour, looking=looking)
            if language not in self._common:
                self._common[language] = _Common(self.match, self._ratings)
            self._rendered[key] = _render(
                self.match, colour, position, self._last_round, self._common[language]
            )
        return self._rendered[key]

    @cached_property
    def _last_round(self) -> list[log.Entry]:
        match = self.match
        return log.between(match, match.seq - playback.RECENT_EVENTS_PER_SEAT * match.players, match.seq)


class _Common:
    """What is the same for every viewer of one revision in one language."""

    def __init__(self, match: Match, ratings: Mapping[str, str]) -> None:
        self._match, self._leavers, self._names = match, ending.leavers(match), match.names
        self._lines: dict[int, str] = {}
        self.players, self.clocks, self.end = _players(match, ratings), _clocks(match), ending.of(match)
        self.context = {
            "frame": "fragments/match.html",
            "revision": str(match.revision),
            "status": match.status,
            "rated": match.rated and match.status in (Status.ACTIVE, Status.FINISHED),
            "unrated": _why_unrated(match),
            "clock": str(Clock(match.clock).label),
            "leavers": str(len(self._leavers)),
            "deleted": str(sum(bool(s.user and s.user.kind == User.Kind.DELETED) for s in match.seating)),
            "bot_accounts": "".join(s.colour for s in match.seating if s.has_bot_account),
        }

    def lines(self, entries: Sequence[log.Entry]) -> str:
        if self.end:
            return self._worded(entries)
        for entry in entries:
            if entry.position not in self._lines:
                self._lines[entry.position] = self._worded([entry])
        return mark_safe("".join(self._lines[entry.position] for entry in entries))

    def _worded(self, entries: Sequence[log.Entry]) -> str:
        game, original = self._match.game, self._match.original_events
        return log.lines(game, entries, self._names, self._leavers, self.end, original_events=original)


def position_of(match: Match, colour: str | None) -> Position:
    """Raises `RulesError` on a damaged log."""
    stopped = match.status != Status.ACTIVE or match.paused
    return Position(match.catalog_game, match.state, colour, match.seq, stopped)


def shown_position(match: Match, colour: str | None, *, looking: bool) -> Position:
    """On one device everyone sees the screen, so a secret is left out unless its player is `looking`."""
    position = position_of(match, colour)
    if match.is_on_one_device and not looking and position.view != position.state.view(None):
        return replace(position, viewer=None, stopped=True)
    return position


def render_board(match: Match, colour: str | None) -> str:
    return MatchBoards(match).render(colour)


def current_ratings(match: Match) -> dict[str, str]:
    """By colour, for those who have a profile. A casual match shows none."""
    if not match.rated:
        return {}
    people = {s.colour: s.user.pk for s in match.seating if s.user and s.user.kind == User.Kind.PERSON}
    known = lookup.ratings_of(people.values())
    return {colour: str(known[pk, match.game]) for colour, pk in people.items()}


def _render(
    match: Match, colour: str | None, position: Position, entries: list[log.Entry], common: _Common
) -> str:
    seat = match.seat(colour) if colour else None
    yours = colour == match.to_act and not match.paused
    shared = seat is not None and match.is_on_one_device
    own = [each.colour for each in match.seating if each is seat or (shared and not each.bot)]
    recent = _recent(match, seat, entries, yours=yours)
    players = [p._replace(you=True) if p.colour == colour and not shared else p for p in common.players]
    steps = playback.steps(match.catalog_game, recent, own, match.to_act)
    context: dict[str, Any] = {
        **common.context,
        "since": str(recent[0].position if recent else match.seq),
        "steps": mark_safe(json.dumps(steps, separators=(",", ":"))),
        "timed": yours and match.timing.is_live,
        "recent": common.lines(recent),
    }
    if seat and _offers_next_match(match, seat):
        context["next_url"] = f"{_url('next_match')}?after={match.pk}"
    if match.is_over or (seat and seat.left):
        context |= {"link_template": match.traits.link_template, "match": match}
    context |= (
        _result(match, common.end, None if shared else colour) if common.end else _turn(match, seat, yours)
    )
    context |= practice.context(match, position, entries, yours=yours)
    return render_position(position, players, recent, clocks=common.clocks, extra=context)


def _recent(match: Match, seat: Seat | None, entries: list[log.Entry], *, yours: bool) -> Sequence[log.Entry]:
    """What has happened since the viewer's last turn. Spectators get the acting seat's, or the last turn."""
    if not match.is_over:
        colour = seat.colour if seat and not seat.left else match.to_act
        return log.since_last_turn(entries, colour, to_act=yours or not seat)
    last = next((entry.actor for entry in reversed(entries) if entry.actor), "")
    # Leaving is no turn: a player whose time ran out has not seen what came before.
    turns = [entry for entry in entries if not any(code == "left" for code, _params in entry.facts)]
    colour = seat.colour if seat and (not seat.left or seat.colour == last) else last
    since = log.since_last_turn(turns, colour, to_act=False)
    start = turns[-len(since) - 1].position + 1 if len(since) < len(turns) else 0
    return [entry for entry in entries if entry.position >= start]


def _offers_next_match(match: Match, seat: Seat) -> bool:
    """Show "Next match" only while this seat's turn is not about to come."""
    if match.is_over or seat.left or match.paused:
        return True
    return match.to_act != seat.colour and not match.timing.is_live and not match.waiting_for_bot


def _turn(match: Match, seat: Seat | None, yours: bool) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if match.paused:
        found["headline"] = _("This match is paused.")
    elif (
        not yours
        and seat
        and seat.is_awaited
        and not seat.left
        and match.timing.is_live
        and match.traits.is_paired
    ):
        found["headline"] = _("Tap anywhere, or press a key, to show that you are here.")
    elif not yours:
        found["headline"] = _("Waiting for %(name)s to play.") % {"name": match.seat(match.to_act).name}
    if seat and not seat.left:
        found["playing"], found["offering"] = True, seat.wants_cancel
        found["cancels"] = ending.would_cancel(match, seat)
        has_opponents = any(other.user and not other.left and other != seat for other in match.seating)
        found["with_people"] = has_opponents and match.traits.may_agree_to_cancel
        found["hints"] = match.traits.has_hints
        if cancellers := [other.name for other in match.seating if other.wants_cancel]:
            found["cancellers"] = wording.all_of(cancellers)
    return found


def _result(match: Match, end: ending.Ending, colour: str | None) -> dict[str, Any]:
    return {
        "over": True,
        "headline": end.headline(colour),
        "why": end.why(colour),
        "winners": tuple(end.winners),
        "reviewable": not match.replaced_by_id
        and match.catalog_game.can_review(match.players, match.house.faces)
        and (match.status == Status.FINISHED or all(each.has_acted for each in match.seating)),
        "replaced_url": _url("match", match.replaced_by_id) if match.replaced_by_id else "",
        "joyful": bool(end.winners) and (colour is None or colour in end.winners),
    }


def _why_unrated(match: Match) -> str:
    if not match.rated:
        return str(CasualReason(match.casual_reason).label)
    if match.status == Status.CANCELLED:
        return _("Not rated: the match was cancelled.")
    return _("Not rated: a moderator voided the match.") if match.status == Status.VOIDED else ""


def _players(match: Match, ratings: Mapping[str, str]) -> list[Player]:
    changes = {colour: (row.shown_after, row.shown_change) for colour, row in lookup.changes(match).items()}
    return [
        Player(
            seat.colour,
            seat.name,
            _url("profile", seat.unmarked_name) if _has_profile(seat) else "",
            active=seat.colour == match.to_act,
            won=seat.colour in ending.winners(match),
            note=_note(match, seat),
            rating=changes.get(seat.colour),
            rating_now=ratings.get(seat.colour, ""),
            place=ending.places(match).get(seat.colour, 0) if match.players > 2 else 0,
        )
        for seat in match.seating
    ]


def _has_profile(seat: Seat) -> bool:
    """Nothing in a group's match leads outside the group, as a child may be looking."""
    is_named = seat.user is not None and seat.user.kind == User.Kind.PERSON and not seat.nickname
    return is_named and not seat.match.group_id


def _note(match: Match, seat: Seat) -> str:
    """Why a seat has left, or why its clock is not the usual one."""
    if seat.left:
        return str(LeaveReason(seat.left).label)
    if match.is_on_vacation(seat) and not match.is_over:
        return _("On vacation")
    if seat.is_awaited and match.timing.is_live and not match.is_over:
        return _("Not here yet")
    if seat.colour != match.to_act or match.paused:
        return ""
    if match.time_held is not None and not match.awaits_players:
        return _("A moderator has paused all clocks.")
    return _("First move") if match.is_on_first_move else ""


def _clocks(match: Match) -> dict[str, str]:
    if match.is_over:
        return {}
    clocks = {s.colour: duration(s.bank) for s in match.seating if s.bank is not None and not s.left}
    if match.deadline:
        clocks[match.to_act] = countdown(match.deadline)
    elif match.time_held is not None:
        clocks[match.to_act] = duration(match.time_held)
    return clocks


@lru_cache(maxsize=4096)
def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
