from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts import blocks, names
from accounts.models import User
from games.ratings import profile


@require_safe
def profile_page(request: HttpRequest, username: str) -> HttpResponse:
    player, viewer = names.find_user(username), request.user
    if player is None:
        raise Http404
    other = viewer if isinstance(viewer, User) and viewer != player else None
    together = bool(other) and request.GET.get("together") == "1"
    cursor = request.GET.get("before", "")
    before = int(cursor) if cursor.isdecimal() and len(cursor) < 19 else None
    cards, casual_cut_short = profile.game_cards(player, viewer)
    played, older = profile.matches(player, viewer, before=before, together=together)
    record, record_cut_short = profile.record_against(other, player) if other else ({}, False)
    context = {
        "player": player,
        "own": viewer == player,
        "away": player.vacation_until and player.vacation_until > timezone.now(),
        "blocked": other and blocks.has_blocked(other, player),
        "cards": cards,
        "casual_cut_short": casual_cut_short,
        "record": record,
        "record_cut_short": record_cut_short,
        "tallied": profile.TALLIED,
        "played": played,
        "together": together,
        "before": before,
        "older": older,
    }
    return render(request, "ratings/profile.html", context)
