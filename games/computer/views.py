"""Starting a match against the computer, and asking it for a hint."""

import json
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.guests import create_guest
from config.refusals import Forbidden, Invalid, Refusal
from games import wording
from games.fragments import places, reasons
from games.matches.visibility import visible_match
from games.models import Clock, Match, Terms
from games.services import lobby
from games.setup import own_dice

from . import hints, results
from .forms import StartForm


def play_computer(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = StartForm(data, last_dice=own_dice.last_used(request.user))
    if data is None:
        return render(request, "computer/play.html", {"form": form})
    try:
        return redirect(_start(request, form))
    except Refusal as refusal:
        context = {"form": form, "refusal": refusal.message}
        return refusal.apply_to(render(request, "computer/play.html", context))


def _start(request: HttpRequest, form: StartForm) -> Match:
    if not form.is_valid():
        raise Invalid("bad_terms", _("That kind of match does not exist. Choose another."))
    game = form.cleaned_data["game"]
    level = form.cleaned_data["level"] or results.by_game(request.user)[game].suggested
    players = form.chosen_players
    terms = Terms(game, players, Clock.NONE, **form.house_rules()).checked()
    user = request.user if request.user.is_authenticated else create_guest(request)
    # Guests' matches are private: they are often abandoned, and would fill the public lists for a month.
    terms = replace(terms, private=user.is_guest)
    return lobby.open_table(user, terms, word=request.POST.get("word", ""), bots=[level] * (players - 1))


def hint(request: HttpRequest, match_id: int) -> HttpResponse:
    match = visible_match(request, match_id)
    if request.method != "POST":
        return redirect(match)
    try:
        if not request.user.is_authenticated:
            raise Forbidden("signed_out", _("You are not logged in. Log in to play."))
        action = hints.suggest(match, request.user)
    except Refusal as refusal:
        text, response = str(refusal), refusal.as_text()
    else:
        why = reasons.why(match.catalog_game, match.state.view(match.to_act), action)
        text = _("Hint: %(action)s.") % {"action": _hint_words(request, match, action)} + f" {why.sentence}"
        marks = places.marks_svg(match.catalog_game, why.spots)
        trigger = {"tessera:suggest": {"action": action, "seq": match.seq, "marks": marks}}
        response = HttpResponse(
            text, "text/plain; charset=utf-8", headers={"HX-Trigger": json.dumps(trigger)}
        )
    if request.headers.get("HX-Request"):
        return response
    messages.info(request, text)
    return redirect(match)


def _hint_words(request: HttpRequest, match: Match, action: str) -> str:
    """Without JavaScript, the words are those of the form that plays the action."""
    game, view = match.catalog_game, match.state.view(match.to_act)
    if request.headers.get("HX-Request"):
        return wording.describe(match.game, view, action)
    return places.labelled_action(game, action, places.labels(game, view))
