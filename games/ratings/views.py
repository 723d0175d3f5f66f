from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import names
from accounts.models import User
from config.http.parsing import row_id
from games import catalog, permissions
from games.ratings import elo, explanation, listing, profile
from games.ratings.leaderboard import PAGE_SIZE, Leaderboard
from games.ratings.stats import TREND_MATCHES

OVERVIEW_ROWS = 10
LIMITS = {
    "provisional_matches": elo.PROVISIONAL_MATCHES,
    "idle_days": listing.IDLE_AFTER.days,
    "trend_matches": TREND_MATCHES,
}


@require_safe
def leaderboard(request: HttpRequest, game: str | None = None) -> HttpResponse:
    """One game's ladder, or the top of every ladder."""
    if game and game not in catalog.GAMES:
        raise Http404
    search, idle = request.GET.get("q", "").strip(), request.GET.get("idle") == "1"
    number = (row_id(request.GET.get("page", "")) or 1) if game else 1
    bots = request.GET.get("bots") == "1"
    ladders, has_bots = [], False
    for slug in [game] if game else catalog.GAMES:
        board = Leaderboard(slug, listing.BOTS if bots else listing.PEOPLE, idle=idle)
        has_bots |= board.has_bots
        page = board.page(number, PAGE_SIZE if game else OVERVIEW_ROWS, search)
        own = board.row_of(request.user) if request.user.is_authenticated else None
        on_page = any(row.standing.user_id == request.user.pk for row in page.rows)
        ladders.append(
            {"game": catalog.GAMES[slug], "page": page, "own": [own] if own and not on_page else []}
        )
    filters = {"q": search, "idle": int(idle), "bots": int(bots)}
    context = {
        "games": catalog.GAMES.values(),
        "chosen": catalog.GAMES[game] if game else None,
        "ladders": ladders,
        "search": search,
        "idle": idle,
        "bots": bots,
        "has_bots": has_bots,
        "filters": urlencode({name: value for name, value in filters.items() if value}),
    }
    return render(request, "ratings/leaderboard.html", context)


@require_safe
def ratings_explained(request: HttpRequest) -> HttpResponse:
    return render(request, "ratings/explained.html", explanation.page_context() | LIMITS)


@require_safe
def profile_page(request: HttpRequest, username: str) -> HttpResponse:
    player, viewer = names.find_user(username), request.user
    if player is None:
        raise Http404
    other = viewer if isinstance(viewer, User) and viewer != player else None
    together = bool(other) and request.GET.get("together") == "1"
    before = row_id(request.GET.get("before", ""))
    cards, casual_cut_short = profile.game_cards(player, viewer)
    played, older = profile.matches(player, viewer, before=before, together=together)
    record, record_cut_short = profile.record_against(other, player) if other else ({}, False)
    context = {
        "player": player,
        "own": viewer == player,
        "away": player.is_on_vacation,
        "blocked": other and permissions.has_blocked(other, player),
        "cards": cards,
        "casual_cut_short": casual_cut_short,
        "record": record,
        "record_cut_short": record_cut_short,
        "tallied": profile.MAX_MATCHES_COUNTED,
        "played": played,
        "together": together,
        "before": before,
        "older": older,
    }
    return render(request, "ratings/profile.html", context)
