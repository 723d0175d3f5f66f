from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.lobby import listings
from games.lobby.forms import FilterForm
from games.models import Status

TABLES_PER_PAGE = 30
MATCHES_PER_PAGE = 12
SHORT_LIST = 6
"""A list of up to this many shows no filters."""


@require_safe
@vary_on_headers("HX-Request")
def lobby(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    page = listings.open_tables(request.user, form.conditions(), TABLES_PER_PAGE, form.page_start)
    context = _context(form, page) | {"online": listings.others_online(request.user)}
    return render(request, page_or_part(request, "lobby/lobby.html", "tables"), context)


@require_safe
@vary_on_headers("HX-Request")
def browse(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    finished = request.GET.get("status") == Status.FINISHED
    status = Status.FINISHED if finished else Status.ACTIVE
    page = listings.public_matches(status, form.conditions(), MATCHES_PER_PAGE, form.page_start)
    context = _context(form, page) | {"finished": finished}
    return render(request, page_or_part(request, "lobby/browse.html", "matches"), context)


def _context(form: FilterForm, page: listings.Page) -> dict[str, object]:
    filtered = any(form.cleaned_data.values())
    is_long = len(page.matches) > SHORT_LIST or page.older or form.page_start
    ratings = listings.ratings_at(page.matches)
    return {
        "form": form,
        "filtered": filtered,
        "needs_filters": filtered or is_long,
        "page": page,
        "ratings": ratings,
    }


def page_or_part(request: HttpRequest, template: str, part: str) -> str:
    """The template, or only its partial `part` when htmx is refreshing that element."""
    return f"{template}#{part}" if request.headers.get("HX-Target") == part else template
