"""Gathers the features' routes."""

from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from games.lobby.views.table import table_page
from games.matches.views.match import match_page
from games.matches.visibility import match_view
from games.models import Match


@match_view
def table_or_match(request: HttpRequest, match: Match) -> HttpResponse:
    """A table keeps its address when it becomes a match."""
    return match_page(request, match) if match.started_at else table_page(request, match)


urlpatterns = [
    path("matches/<int:match_id>/", table_or_match, name="match"),
    path("", include("games.matches.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.blocks.urls")),
    path("", include("games.bot_accounts.urls")),
    path("", include("games.chat.urls")),
    path("", include("games.children.urls")),
    path("", include("games.computer.urls")),
    path("", include("games.first_run.urls")),
    path("", include("games.following.urls")),
    path("", include("games.groups.urls")),
    path("", include("games.hosting.urls")),
    path("", include("games.joining.urls")),
    path("", include("games.lessons.urls")),
    path("", include("games.live.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.notes.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.personal_data.urls")),
    path("", include("games.practice.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.reviews.urls")),
    path("", include("games.setup.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.vacation.urls")),
]
