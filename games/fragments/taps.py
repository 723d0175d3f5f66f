"""Answers to what the page asks while a player chooses an action. They use only the viewer's view."""

from django.http import Http404, HttpRequest, JsonResponse

from games import wording
from games.rules.interface import State

from .position import Position


def why(request: HttpRequest, position: Position) -> JsonResponse:
    """Why `spot` cannot be tapped, with `selected` chosen before it."""
    spot, selected = request.GET.get("spot", ""), request.GET.get("selected", "")
    error = position.game.board.why_not_tappable(_acting_view(request, position), spot, selected)
    return JsonResponse({"text": wording.explain(position.game.slug, error) if error else ""})


def preview(request: HttpRequest, position: Position) -> JsonResponse:
    """What each legal action that begins with `start` would create, so that trying them out is instant."""
    game, view = position.game, _acting_view(request, position)
    start = request.GET.get("start", "").split()
    found = {}
    for action in view.legal():
        if action.split()[:2] == start and (result := game.board.preview(view, action)):
            facts, drawing = result
            text = " ".join(wording.sentence(game.slug, *fact) for fact in facts)
            found[action] = {"text": text, "svg": drawing}
    return JsonResponse(found)


def _acting_view(request: HttpRequest, position: Position) -> State:
    if not position.is_viewers_turn or request.GET.get("seq") != str(position.seq):
        raise Http404
    return position.view
