"""What a socket or a poll is sent. A frame that starts with `<` is a board; live.js describes the others."""

import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils import translation

from games.fragments.match import MatchBoards
from games.rules.interface import RulesError

from .sockets import Socket

OUTDATED = json.dumps({"outdated": True})
RESTORED = json.dumps({"restored": True})


def signal(name: str) -> str:
    return json.dumps({"signal": name})


def waiting(count: int) -> str:
    return json.dumps({"waiting": count})


def present(colours: list[str]) -> str:
    return json.dumps({"present": colours})


def outcome(seq: int, *, played: bool, reason: str = "") -> str:
    """The answer to a move that came by socket."""
    return json.dumps({"move": seq, "played": played, "reason": reason})


def heartbeat(revision: int = -1) -> str:
    """The time, for count-downs, and the last revision sent, so that a page notices a lost frame."""
    return json.dumps({"now": round(time.time() * 1000)} | ({"revision": revision} if revision >= 0 else {}))


def for_seat(boards: MatchBoards, colour: str | None) -> str | None:
    """None if the match cannot be shown. Its page says why."""
    try:
        return boards.render(colour) if boards.match.started_at else signal("table")
    except RulesError:
        return None


def of_match(boards: MatchBoards, sockets: Iterable[Socket]) -> Iterator[tuple[list[Socket], str | None]]:
    """One frame for each kind of viewer, the seat to act first. Sockets that lost access get None."""
    match = boards.match
    seats = {seat.user_id: match.seat_played_by(seat.user_id) for seat in match.seating}
    colours = {user_id: seat.colour for user_id, seat in seats.items() if seat}
    kinds: defaultdict[tuple[str | None, str], list[Socket]] = defaultdict(list)
    for socket in sockets:
        colour = colours.get(socket.user_id or 0)
        if match.private and not colour and not socket.sees_private:
            yield [socket], None
        else:
            kinds[colour, socket.language].append(socket)
    for colour, language in sorted(kinds, key=lambda kind: kind[0] != match.to_act):
        with translation.override(language):
            frame = for_seat(boards, colour)
        yield kinds[colour, language], frame
