"""The pages that teach the games."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import catalog


@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"games": catalog.GAMES.values()})


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in catalog.GAMES:
        raise Http404
    return render(request, f"rules/{game}.html", {"game": catalog.GAMES[game]})
