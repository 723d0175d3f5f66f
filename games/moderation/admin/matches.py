from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.decorators import SignedInRequest
from accounts.models import User
from games import catalog
from games.chat.models import Message
from games.models import Match, Seat, SiteClock, Status

from . import details, lists
from .actions import announcements, chat, clocks, flow, matches
from .base import ViewingAdmin

MAX_SEATS = 4
GAMES = [(slug, game.title) for slug, game in catalog.GAMES.items()]


@admin.register(Match)
class MatchAdmin(ViewingAdmin[Match]):
    folder = "matches"
    search_label = _("Match number, or players' names")
    filters = [
        lists.Filter("status", _("Status"), Status.choices),
        lists.Filter("game", _("Game"), GAMES),
    ]
    row_actions = matches.ALL

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("messages/<int:pk>/hide/", self.hide_page, "hide"),
            self.route("pause-clocks/", self.site_page, "pause-clocks", action=clocks.PauseClocks),
            self.route("restart-clocks/", self.site_page, "restart-clocks", action=clocks.RestartClocks),
            self.route("announce/", self.site_page, "announce", action=announcements.Announce),
            self.route("unannounce/", self.site_page, "unannounce", action=announcements.TakeDown),
        ]

    def visible_rows(self, moderator: User) -> QuerySet[Match]:
        return Match.objects.defer("snapshot")

    def search(self, request: HttpRequest, rows: QuerySet[Match], text: str) -> QuerySet[Match]:
        """Several names find the matches that those players shared."""
        people = [names.find_user(name) for name in text.replace(",", " ").split()[:MAX_SEATS]]
        if not people or not all(people):
            return rows.filter(pk=lists.id_in(text))
        for person in people:
            rows = rows.filter(pk__in=Seat.objects.filter(user=person).values("match"))
        return rows

    def prepare(self, rows: list[Match]) -> list[Match]:
        prefetch_related_objects(rows, "seats__user")
        return rows

    def detail_context(self, moderator: User, row: Match) -> dict[str, Any]:
        return details.match_context(moderator, row)

    def hide_page(self, request: SignedInRequest, pk: int) -> HttpResponse:
        return flow.run(request, chat.Hide, get_object_or_404(Message, pk=pk))

    def site_page(self, request: SignedInRequest, action: type[clocks.ClocksAction]) -> HttpResponse:
        return flow.run(request, action, SiteClock.load())
