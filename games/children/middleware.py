"""The pages that a child may open. Every other address is closed to them.

Within those pages, `games.permissions` decides which people and matches they see.
"""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from config.http.middleware import is_for_page
from games import permissions

from . import sessions

OPEN_PATHS = re.compile(
    r"""/(
        | (learn | puzzles | rules | dice | computer | practice | records) /.*
        | groups/ | groups/\d+/.* | card/.* | hand-over/.* | first-run/.*
        | (matches | tournaments | tournaments/series) /\d+/.* | tables/.*
        | (tournaments | challenge | next | poll | report) /
        | notices/.* | settings/ | settings/(display | vacation | blocked)/.* | settings/data/(download/)?
        | accounts/logout/ | (privacy | terms | contact)/
        | manifest\.webmanifest | service-worker\.js | healthz
    )""",
    re.VERBOSE,
)
LEADING_TO_GROUPS = {"lobby", "browse", "leaderboard"}
"""A child's own group has what these pages offer to others."""


class ChildrensPages(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *arguments: object) -> HttpResponse | None:
        # The API reads no session, so a call with a token is not the child's.
        is_api_call = request.path.startswith("/api/") and "Authorization" in request.headers
        if is_api_call or not request.user.is_authenticated or not permissions.is_child(request.user):
            return None
        if OPEN_PATHS.fullmatch(request.path):
            if is_for_page(request):
                sessions.note_use(request.user)
            return None
        name = request.resolver_match.view_name if request.resolver_match else ""
        if name in LEADING_TO_GROUPS and request.method == "GET":
            return redirect("groups")
        return render(request, "children/closed_page.html", status=403)
