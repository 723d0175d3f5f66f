from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games import catalog, listings
from games.models import Clock, Status

from .forms import FilterForm

TABLES_A_PAGE = 30
MATCHES_A_PAGE = 12


@require_safe
@vary_on_headers("HX-Request")
def lobby(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    wanted = form.wanted()
    context = {
        "form": form,
        "wanted": wanted,
        "filtered": wanted != listings.Filter(),
        "page": listings.open_tables(request.user, wanted, TABLES_A_PAGE),
        "games": catalog.GAMES.values(),
        "clocks": Clock,
    }
    return render(request, page_or_part(request, "lobby/lobby.html", "tables"), context)


@require_safe
@vary_on_headers("HX-Request")
def browse(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    wanted = form.wanted()
    finished = request.GET.get("status") == Status.FINISHED
    page = listings.public_matches(Status.FINISHED if finished else Status.ACTIVE, wanted, MATCHES_A_PAGE)
    context = {
        "form": form,
        "wanted": wanted,
        "filtered": wanted != listings.Filter(),
        "page": page,
        "finished": finished,
    }
    return render(request, page_or_part(request, "lobby/browse.html", "matches"), context)


def page_or_part(request: HttpRequest, template: str, part: str) -> str:
    """A live region fetches its own page's address, and gets only itself."""
    return f"{template}#{part}" if request.headers.get("HX-Target") == part else template
