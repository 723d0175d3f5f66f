"""Finding the match that a page is about. allauth's middleware sends an `ImmediateHttpResponse`."""

import functools
from collections.abc import Callable
from typing import NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.http.redirects import current_page
from config.refusals import Refusal
from games.models import Match
from games.services.locking import require_known_rules


def match_view(view: Callable[[HttpRequest, Match], HttpResponse]) -> Callable[..., HttpResponse]:
    """For a read-only, uncached view of a match that the viewer may see."""

    @require_safe
    @never_cache
    @functools.wraps(view)
    def wrapper(request: HttpRequest, match_id: int) -> HttpResponse:
        return view(request, visible_match(request, match_id))

    return wrapper


def visible_match(request: HttpRequest, match_id: int) -> Match:
    """An outsider gets the same answer for a private match as for one that does not exist."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None or not match.visible_to(request.user):
        _not_found(request)
    try:
        require_known_rules(match)
    except Refusal as refusal:
        context = {"match": match, "message": refusal.message}
        raise ImmediateHttpResponse(
            render(request, "matches/damaged.html", context, status=refusal.status)
        ) from None
    return match


def _not_found(request: HttpRequest) -> NoReturn:
    is_person = request.user.is_authenticated and not request.user.is_guest
    is_browser = "text/html" in request.headers.get("Accept", "") or "HX-Request" in request.headers
    if is_person or not is_browser:  # A program that fetches a record must not get the log-in page instead.
        raise Http404
    # It may be their own match, reached by a link in a mail.
    raise ImmediateHttpResponse(redirect_to_login(current_page(request)))
