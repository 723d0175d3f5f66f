"""Gathers the features' routes."""

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby.views.table import table_page
from games.matches.views.match import match_page
from games.matches.visibility import visible_match


@require_safe
@never_cache
def table_or_match(request: HttpRequest, match_id: int) -> HttpResponse:
    """A table keeps its address when it becomes a match."""
    match = visible_match(request, match_id)
    return match_page(request, match) if match.started_at else table_page(request, match)


urlpatterns = [
    path("matches/<int:match_id>/", table_or_match, name="match"),
    path("", include("games.matches.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.blocks.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.computer.urls")),
    path("", include("games.live.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.personal_data.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.reviews.urls")),
    path("", include("games.vacation.urls")),
]
