from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.lobby import listings
from games.lobby.forms import FilterForm
from games.models import Status

TABLES_A_PAGE = 30
MATCHES_A_PAGE = 12


@require_safe
@vary_on_headers("HX-Request")
def lobby(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    wanted = form.wanted()
    page = listings.open_tables(request.user, wanted, TABLES_A_PAGE)
    context = _listed(form, wanted, page)
    return render(request, page_or_part(request, "lobby/lobby.html", "tables"), context)


@require_safe
@vary_on_headers("HX-Request")
def browse(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    wanted = form.wanted()
    finished = request.GET.get("status") == Status.FINISHED
    page = listings.public_matches(Status.FINISHED if finished else Status.ACTIVE, wanted, MATCHES_A_PAGE)
    context = _listed(form, wanted, page) | {"finished": finished}
    return render(request, page_or_part(request, "lobby/browse.html", "matches"), context)


def _listed(form: FilterForm, wanted: listings.Filter, page: listings.Page) -> dict[str, Any]:
    return {
        "form": form,
        "wanted": wanted,
        "filtered": wanted != listings.Filter(),
        "page": page,
        "ratings": listings.ratings_at(page.matches),
    }


def page_or_part(request: HttpRequest, template: str, part: str) -> str:
    """A live region fetches its own page's address, and gets only itself."""
    return f"{template}#{part}" if request.headers.get("HX-Target") == part else template
