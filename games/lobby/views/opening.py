"""Opening a table: a new one, a challenge, quick play or a rematch."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, person_required
from accounts.names import find_user
from config.refusals import Invalid, Refusal
from games import catalog
from games.lobby.forms import ChallengeForm, OwnTermsForm, QuickPlayForm, TableForm
from games.matches.visibility import visible_match
from games.models import SEATS, CasualReason, Match
from games.models.bot_names import BOT_NAMES
from games.services import lobby
from games.setup import chosen_group, own_dice

MAX_OPPONENTS = SEATS[-1] - 1


@person_required
def new_table(request: SignedInRequest) -> HttpResponse:
    bots = _padded(request.POST.getlist("bots"))
    context = {"bots": bots, "levels": BOT_NAMES}
    return _form_page(request, TableForm, lobby.open_table, "lobby/new_table.html", context)


@person_required
def challenge(request: SignedInRequest) -> HttpResponse:
    linked = [_as_shown(name) for name in request.GET.getlist("to")[:MAX_OPPONENTS]]
    names = request.POST.getlist("opponents") or linked
    return _form_page(
        request, ChallengeForm, lobby.challenge, "lobby/challenge.html", {"names": _padded(names)}
    )


@person_required
def quick_play(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":  # Back from logging in.
        return redirect("lobby")
    form = QuickPlayForm(request.POST)
    try:
        if not form.is_valid():
            raise Invalid("bad_terms", _("That kind of match does not exist. Choose another."))
        return redirect(lobby.quick_play(request.user, **form.arguments()))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")


def _form_page(
    request: SignedInRequest,
    form_class: type[OwnTermsForm],
    service: Callable[..., Match],
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    context |= {"colours": _colours(), "reasons": CasualReason}
    last_dice, group = own_dice.last_used(request.user), chosen_group.of(request)
    if request.method != "POST":
        form = form_class(initial=_initial(request), last_dice=last_dice, group=group)
        return render(request, template, context | {"form": form})
    context["form"] = form = form_class(request.POST, last_dice=last_dice, group=group)
    if not form.is_valid():
        return render(request, template, context, status=Invalid.status)
    try:
        return redirect(service(request.user, **form.arguments()))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return refusal.apply_to(render(request, template, context | {"refused": refusal.code}))


def _initial(request: SignedInRequest) -> dict[str, Any]:
    """The choices that a link makes. A private table is for a friend, so it starts short and casual."""
    chosen: dict[str, Any] = request.GET.dict()
    if chosen.get("private"):
        game = catalog.GAMES.get(chosen.get("game", "")) or next(iter(catalog.GAMES.values()))
        chosen.setdefault("goal", game.shortest_goal)
        chosen.setdefault("mode", "casual")
    return chosen


def _as_shown(name: str) -> str:
    """With its mark if it is a bot's, so that a link does not hide what the opponent is."""
    player = find_user(name)
    return player.display_name if player and player.is_bot else name


def _colours() -> list[dict[str, Any]]:
    """Every game's colours, each with the smallest number of players that uses it."""
    return [
        {
            "game": game.slug,
            "letter": letter,
            "players": min(n for n in SEATS if letter in game.rules().seats(n)),
        }
        for game in catalog.GAMES.values()
        for letter in game.rules().seats(SEATS[-1])
    ]


def _padded(values: list[str]) -> list[str]:
    return (values + [""] * MAX_OPPONENTS)[:MAX_OPPONENTS]


@login_required
def rematch(request: SignedInRequest, match_id: int) -> HttpResponse:
    """POST asks for a rematch or accepts one. GET shows the button, as a page or for the match page."""
    played = visible_match(request, match_id)
    if request.method != "POST":
        if not request.headers.get("HX-Request"):
            return redirect(played)
        return render(request, "lobby/rematch.html", {"match": played})
    try:
        return redirect(lobby.rematch(match_id, request.user, word=request.POST.get("word", "")))
    except Refusal as refusal:
        if refusal.code == "turns_casual":
            return redirect(lobby.offered_rematch(played) or played)
        messages.error(request, str(refusal))
        return redirect(played)
