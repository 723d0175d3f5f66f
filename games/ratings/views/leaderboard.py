from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import catalog
from games.ratings import elo, explanation, standings
from games.ratings.careers import TREND_MATCHES
from games.ratings.leaderboard import PAGE_SIZE, Leaderboard

OVERVIEW_SIZE = 10
LIMITS = {
    "provisional_matches": elo.PROVISIONAL_MATCHES,
    "idle_days": standings.IDLE_AFTER.days,
    "trend_matches": TREND_MATCHES,
}


@require_safe
def leaderboard(request: HttpRequest, game: str | None = None) -> HttpResponse:
    """One game's ladder, or the top of every ladder."""
    if game and game not in catalog.GAMES:
        raise Http404
    search, idle = request.GET.get("q", "").strip(), request.GET.get("idle") == "1"
    number = _page_number(request) if game else 1
    ladders = []
    for slug in [game] if game else catalog.GAMES:
        board = Leaderboard(slug, idle=idle)
        page = board.page(number, PAGE_SIZE if game else OVERVIEW_SIZE, search)
        own = board.row_of(request.user) if request.user.is_authenticated else None
        on_page = any(row.standing.user_id == request.user.pk for row in page.rows)
        ladders.append(
            {"game": catalog.GAMES[slug], "page": page, "own": [own] if own and not on_page else []}
        )
    context = {
        "games": catalog.GAMES.values(),
        "chosen": catalog.GAMES[game] if game else None,
        "ladders": ladders,
        "search": search,
        "idle": idle,
        "filters": urlencode({name: value for name, value in [("q", search), ("idle", int(idle))] if value}),
    }
    return render(request, "ratings/leaderboard.html", context | LIMITS)


@require_safe
def ratings_explained(request: HttpRequest) -> HttpResponse:
    return render(request, "ratings/explained.html", explanation.figures() | LIMITS)


def _page_number(request: HttpRequest) -> int:
    text = request.GET.get("page", "")
    return max(1, int(text)) if text.isdecimal() and len(text) < 10 else 1
