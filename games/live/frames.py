"""What each socket is sent. A frame that starts with `<` is a board; live.js describes the others."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils import translation

from games.fragments import render_board
from games.models import Match

from .sockets import Socket


def signal(name: str) -> str:
    return json.dumps({"signal": name})


def waiting(count: int) -> str:
    return json.dumps({"waiting": count})


def of_match(match: Match, sockets: Iterable[Socket]) -> Iterator[tuple[list[Socket], str | None]]:
    """One frame for each kind of viewer, the seat to act first. None is for those who may no longer look."""
    colours = {seat.user_id: seat.colour for seat in match.seating if seat.user_id}
    kinds: defaultdict[tuple[str | None, str], list[Socket]] = defaultdict(list)
    for socket in sockets:
        colour = colours.get(socket.user_id or 0)
        if match.private and not colour and not socket.sees_private:
            yield [socket], None
        else:
            kinds[colour, socket.language].append(socket)
    for colour, language in sorted(kinds, key=lambda kind: kind[0] != match.to_act):
        with translation.override(language):
            frame = render_board(match, colour) if match.started_at else signal("table")
        yield kinds[colour, language], frame
