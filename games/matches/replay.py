"""Stepping through a match, or through any list of events."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from config.http.parsing import row_id
from games import catalog, wording
from games.fragments import log
from games.fragments.scene import Player, scene
from games.matches import timeline
from games.matches.timeline import Timeline
from games.models import LeaveReason, Match, ending
from games.rules.interface import State

NEARBY_EVENTS = log.EVENTS_PER_PAGE + 10
"""How many events on each side of the position need their facts: a page of the log, and a few."""


@dataclass(frozen=True)
class Replay:
    timeline: Timeline
    names: wording.Names = field(default_factory=dict)
    running: bool = False
    """The match is not over, so hidden information stays hidden."""
    viewer: str | None = None
    highlights: Mapping[int, str] = field(default_factory=dict)
    """For some positions, a legal action to draw on the board."""
    left: Mapping[str, str] = field(default_factory=dict)
    """Why seats left, by colour."""
    end: ending.Ending | None = None
    play_on_url: str = ""
    marked: Sequence[str] = ()
    """Spots to ring on the board that is shown."""
    dashed: str = ""
    """A second action to draw on that board."""
    remarks: Mapping[int, str] = field(default_factory=dict)
    """For some events, HTML to add to the log."""
    original_events: int = 0
    """So many of the first events are another match's."""


def replay_of(request: HttpRequest, match: Match, highlights: Mapping[int, str] = {}) -> Replay:
    return Replay(
        timeline.of_match(match),
        match.names,
        running=not match.shows_secrets,
        viewer=None if match.is_on_one_device else match.colour_of(request.user),
        highlights=highlights,
        left=ending.leavers(match),
        end=ending.of(match),
        play_on_url=reverse("play_on_match", args=[match.pk]),
        original_events=match.original_events,
    )


def replay_page(
    request: HttpRequest, replay: Replay, template: str = "matches/replay.html", **extra: Any
) -> HttpResponse:
    """The position after `?at=` events, or the last. `template` may extend match/replay.html.

    Raises `RulesError` on an illegal event.
    """
    total = replay.timeline.length
    at = row_id(request.GET.get("at", str(total)))
    if at is None or at > total:
        raise Http404
    state = replay.timeline.position(at)
    entries = replay.timeline.entries(at - NEARBY_EVENTS, at + NEARBY_EVENTS)
    # An event without facts, such as the tile that a draw gives, is one step with the event before it.
    described = [entry for entry in entries if entry.facts]
    stops = dict(pairwise([*(entry.position for entry in described), total]))
    past = [entry for entry in described if entry.position < at]
    first = past[-1].position // log.EVENTS_PER_PAGE * log.EVENTS_PER_PAGE if past else 0
    game = replay.timeline.rules.name
    replay = replace(replay, names={s: replay.names.get(s) or wording.colour_name(s) for s in state.seats})
    lines = partial(
        log.lines, game, names=replay.names, left=replay.left, original_events=replay.original_events
    )
    context = _scene(replay, state, at, past) | {
        "frame": "matches/replay_board.html",
        "at": str(at),
        "total": str(total),
        "stops": json.dumps([*stops, total], separators=(",", ":")),
        "back": str(past[-1].position) if past else "",
        "forward": str(next((stop for stop in stops.values() if stop > at), "")),
        "told": lines(past[-1:], ending=replay.end if at == total else None),
    }

    def link(position: int) -> str:
        current = past and position == past[-1].position
        return f'href="?at={stops.get(position, total)}"' + (' aria-current="step"' if current else "")

    shown = [entry for entry in described if first <= entry.position < first + log.EVENTS_PER_PAGE]
    later = next((stop for start, stop in stops.items() if start >= first + log.EVENTS_PER_PAGE), None)
    page = {
        "game": catalog.GAMES[game],
        "at": at,
        "house": replay.timeline.rules.house,
        "seat_count": replay.timeline.players,
        "play_on_url": "" if replay.running or state.ending else replay.play_on_url,
        "board": render_to_string(f"boards/{game}.html", context),
        "lines": lines(shown, ending=None if later else replay.end, link=link, remarks=replay.remarks),
        "earlier": str(shown[0].position) if first else "",
        "later": str(later or ""),
    }
    return render(request, template, page | extra)


def _scene(replay: Replay, state: State, at: int, past: Sequence[log.Entry]) -> dict[str, Any]:
    # A tile's two faces are shown only while it is in hand, so a running match hides them in the past.
    current_viewer = replay.viewer if at == replay.timeline.length else None
    view = state.view(current_viewer if replay.running else state.to_act)
    end = replay.end if at == replay.timeline.length else None
    gone = end.left if end else view.left
    is_original = at < replay.original_events
    names = log.original_names(view.seats) if is_original else replay.names
    players = [
        Player(
            colour,
            names[colour],
            you=colour == replay.viewer and not is_original,
            active=colour == view.to_act,
            won=bool(end and colour in end.winners),
            note=_leave_label(replay.left.get(colour)) if colour in gone else "",
            place=end.places.get(colour, 0) if end and replay.timeline.players > 2 else 0,
        )
        for colour in view.seats
    ]
    last_action = [entry for entry in past if entry.actor][-1:]
    game, highlight, marked = replay.timeline.rules.name, replay.highlights.get(at, ""), replay.marked
    return scene(game, view, players, last_action, highlight=highlight, marked=marked, dashed=replay.dashed)


def _leave_label(reason: str | None) -> str:
    return str(LeaveReason(reason).label) if reason else _("Left the match")
