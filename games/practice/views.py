"""Setting up a match on one device, or one that goes on from another's position."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import create_guest
from config import rate_limits
from config.http.parsing import row_id
from config.refusals import Refusal
from games import catalog
from games.matches import opened_records
from games.matches.visibility import visible_match
from games.models import PRACTICE_KINDS, LeaveReason, Match, Status
from games.rules.interface import Ruleset
from games.services.lobby import limits
from games.services.lobby.practice import Player, open_practice
from games.setup import own_dice

from . import sources
from .forms import DeviceForm, PlayOnForm

MAX_CONTINUED_PER_HOUR = 120


@never_cache
def one_device(request: HttpRequest) -> HttpResponse:
    own = Match.objects.filter(seats__user=request.user.pk or 0, kind__in=PRACTICE_KINDS)
    own = own.order_by("-pk").prefetch_related("seats__user")
    last = own.filter(inherited=0).first()
    initial = DeviceForm.initial_from(last.seating if last else [])
    initial["game"] = request.GET.get("game") or (last.game if last else next(iter(catalog.GAMES)))
    last_goal = str(last.goal or "") if last and last.game == initial["game"] else ""
    initial["goal"] = request.GET.get("goal", last_goal)
    data = request.POST if request.method == "POST" else None
    form = DeviceForm(data, initial=initial, last_dice=own_dice.last_used(request.user))
    context = {"form": form, "saved": own.filter(status=Status.ACTIVE), "limits": limits}
    try:
        if form.is_valid():
            return _open(request, form.rules(), form.players())
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return refusal.apply_to(render(request, "practice/device.html", context))
    return render(request, "practice/device.html", context, status=422 if form.errors else 200)


@never_cache
def play_on_match(request: HttpRequest, match_id: int) -> HttpResponse:
    match = visible_match(request, match_id)
    return _play_on(request, lambda at: sources.of_match(match, at), match.colour_of(request.user))


@never_cache
def play_on_record(request: HttpRequest, key: str) -> HttpResponse:
    record = opened_records.find(request, key)
    return _play_on(request, lambda at: sources.of_record(record, at), None)


def _play_on(
    request: HttpRequest, find: Callable[[int | None], sources.Source], own_colour: str | None
) -> HttpResponse:
    try:
        source = find(row_id(request.GET.get("at", "")))
    except Refusal as refusal:
        return refusal.apply_to(render(request, "practice/play_on.html", {"refusal": refusal.message}))
    state, game = source.state, catalog.GAMES[source.rules.name]
    colours = [colour for colour in state.seats if colour not in state.left]
    initial = {"colour": own_colour if own_colour in colours else source.next_seat}
    form = PlayOnForm(colours, request.POST if request.method == "POST" else None, initial=initial)
    context = {"form": form, "game": game, "source": source, "view": state.view(None)}
    try:
        if form.is_valid():
            message = _("You have played on from a lot of positions. Try again in an hour.")
            key = f"play-on:{rate_limits.client_address(request)}"
            rate_limits.enforce(key, MAX_CONTINUED_PER_HOUR, 3600, "too_many_continued", message)
            left = {colour: source.left.get(colour, LeaveReason.RESIGNED) for colour in state.left}
            players = [Player(form.bot_for(colour), left=left.get(colour, "")) for colour in state.seats]
            return _open(request, source.rules, players, inherited=source.events, origin=source.match)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return refusal.apply_to(render(request, "practice/play_on.html", context))
    return render(request, "practice/play_on.html", context, status=422 if form.errors else 200)


def _open(request: HttpRequest, rules: Ruleset, players: Sequence[Player], **start: Any) -> HttpResponse:
    user = request.user if request.user.is_authenticated else create_guest(request)
    return redirect(open_practice(user, rules, players, word=request.POST.get("word", ""), **start))
