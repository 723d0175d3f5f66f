from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.decorators import SignedInRequest
from config.refusals import Refusal
from games.matches.visibility import visible_match
from games.services import lobby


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
