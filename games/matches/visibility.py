"""Finding the match that a page is about. allauth's middleware sends an `ImmediateHttpResponse`."""

import functools
from collections.abc import Callable

from allauth.core.exceptions import ImmediateHttpResponse
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.http.visibility import not_found
from config.refusals import Refusal
from games import permissions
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
    match = Match.find(match_id)
    if match is None or not permissions.may_see_match(request.user, match):
        not_found(request)
    try:
        require_known_rules(match)
    except Refusal as refusal:
        context = {"match": match, "message": refusal.message}
        raise ImmediateHttpResponse(
            render(request, "matches/damaged.html", context, status=refusal.status)
        ) from None
    return match
