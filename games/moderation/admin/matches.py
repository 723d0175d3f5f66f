from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from accounts import names
from games import catalog
from games.chat.models import Message
from games.models import Match, Seat, SiteClock, Status

from . import details, lists
from .actions import chat, clocks, flow, matches
from .base import ViewingAdmin, viewer

MOST_SEATS = 4


def _of_game(rows: QuerySet[Match], game: str) -> QuerySet[Match]:
    # A status narrows more than a game does. Put this way, SQLite cannot prefer the game's index.
    return rows.exclude(game__in=set(catalog.GAMES) - {game}) if rows.query.where else rows.filter(game=game)


@admin.register(Match)
class MatchAdmin(ViewingAdmin):
    folder = "matches"
    search_label = _("Match number, or players' names")
    filters = [
        lists.Filter("status", _("Status"), Status.choices),
        lists.Filter(
            "game", _("Game"), [(slug, game.title) for slug, game in catalog.GAMES.items()], _of_game
        ),
    ]
    offers = matches.ALL

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("messages/<int:pk>/hide/", self.hide_page, "hide"),
            *(
                self.route(f"{switch.slug}/", self.clocks_page, switch.slug, switch=switch)
                for switch in (clocks.PauseClocks, clocks.RestartClocks)
            ),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.defer("snapshot")

    def search(self, request: HttpRequest, rows: QuerySet[Match], text: str) -> QuerySet[Match]:
        """Several names find the matches that those players shared."""
        people = [names.find_user(name) for name in text.replace(",", " ").split()[:MOST_SEATS]]
        if not people or not all(people):
            return rows.filter(pk=lists.number_in(text) or 0)
        for person in people:
            rows = rows.filter(pk__in=Seat.objects.filter(user=person).values("match"))
        return rows

    def prepare(self, rows: list[Match]) -> list[Match]:
        prefetch_related_objects(rows, "seats__user")
        return rows

    def details(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        return {"title": str(row), **details.match_file(viewer(request), row)}

    def hide_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        message = get_object_or_404(Message, pk=pk)
        return flow.run(request, chat.Hide, message, self.admin_site.each_context(request))

    def clocks_page(self, request: HttpRequest, switch: type[clocks.Switch]) -> HttpResponse:
        return flow.run(request, switch, SiteClock.load(), self.admin_site.each_context(request))
