from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.matches.replay import replay_of, replay_page
from games.matches.visibility import match_view
from games.models import Match
from games.rules.interface import RulesError


@match_view
def replay_match(request: HttpRequest, match: Match) -> HttpResponse:
    if not match.started_at:
        return redirect(match)
    try:
        return replay_page(request, replay_of(request, match), match=match)
    except RulesError:
        return render(request, "matches/damaged.html", {"match": match})
