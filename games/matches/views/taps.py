"""What the match page asks while a player makes up their mind. It is all worked out from their view."""

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import wording
from games.fragments.match import is_turn_of
from games.matches.visibility import visible_match
from games.models import Match
from games.rules.interface import State


def _acting_view(request: HttpRequest, match: Match) -> State:
    colour = match.colour_of(request.user)
    if not is_turn_of(match, colour) or request.GET.get("seq") != str(match.seq):
        raise Http404
    return match.state.view(colour)


@require_safe
@never_cache
def why(request: HttpRequest, match_id: int) -> JsonResponse:
    """Why `spot` cannot be tapped, with `selected` chosen before it."""
    match = visible_match(request, match_id)
    spot, selected = request.GET.get("spot", ""), request.GET.get("selected", "")
    error = match.entry.board.objection(_acting_view(request, match), spot, selected)
    return JsonResponse({"text": wording.explain(match.game, error) if error else ""})


@require_safe
@never_cache
def preview(request: HttpRequest, match_id: int) -> JsonResponse:
    """What each legal action that begins with `start` would create, so that trying them out is instant."""
    match = visible_match(request, match_id)
    view = _acting_view(request, match)
    start = request.GET.get("start", "").split()
    found = {}
    for action in view.legal():
        if action.split()[:2] == start and (foreseen := match.entry.board.preview(view, action)):
            facts, drawing = foreseen
            found[action] = {
                "text": " ".join(wording.sentence(match.game, *fact) for fact in facts),
                "svg": drawing,
            }
    return JsonResponse(found)
