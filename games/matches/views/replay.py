from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.replay import replay_of, replay_page
from games.matches.visibility import visible_match
from games.rules.interface import RulesError


@require_safe
@never_cache
def replay_match(request: HttpRequest, match_id: int) -> HttpResponse:
    match = visible_match(request, match_id)
    if not match.started_at:
        return redirect(match)
    try:
        return replay_page(request, replay_of(request, match), match=match)
    except RulesError:
        return render(request, "matches/damaged.html", {"match": match})
