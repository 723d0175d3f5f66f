from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from accounts.decorators import SignedInRequest
from games.chat import reading
from games.lobby import listings

from .lists import page_or_part


@require_safe
@vary_on_headers("HX-Request")
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        if request.headers.get("HX-Request"):  # An open home page whose user has since logged out.
            return HttpResponseClientRefresh()
        return render(request, "lobby/welcome.html")
    own = listings.own_matches(request.user, request.GET)
    matches = own.shown
    context = {
        "own": own,
        "has_any": bool(matches),
        "boards": listings.OWN_MATCHES_PER_PAGE,
        "ratings": listings.ratings_at(matches),
        "unread": reading.unread_counts(request.user, [match.pk for match in matches]),
    }
    return render(request, page_or_part(request, "lobby/home.html", "own"), context)


@require_safe
@login_required
def next_match(request: SignedInRequest) -> HttpResponse:
    """The most urgent match that waits for this player, other than `after` while there is one."""
    urgent = list(listings.waiting_for(request.user).values_list("pk", flat=True)[:2])
    if not urgent:
        messages.info(request, _("No match is waiting for you."))
        return redirect("home")
    return redirect("match", urgent[-1] if request.GET.get("after") == str(urgent[0]) else urgent[0])
