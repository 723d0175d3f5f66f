from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.models import Match


def visible_match(request: HttpRequest, match_id: int) -> Match:
    """To an outsider, a private match is as missing as one that does not exist."""
    match = get_object_or_404(Match, pk=match_id)
    if not match.visible_to(request.user):
        raise Http404
    return match
