"""A tournament's page, and the two parts of it that renew themselves.

Each part has its own route, so that a crowd's polls do not queue in front of other tournaments' pages.
"""

import time
import zlib
from functools import cached_property

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from config.display.choices import use_language_unless_asked
from config.http.parsing import row_id
from games.live import online
from games.models import Seat, Status
from games.tournaments import attendance, real_boards, round_tables, sheet, watchers
from games.tournaments.models import Tournament

from .finding import link_for, visible

LINES_ON_A_PAGE, TABLES_ON_A_PAGE = 32, 16


@require_safe
@never_cache
def page(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = visible(request, tournament_id)
    use_language_unless_asked(request, tournament.organiser.mail_language)
    view = View(request, tournament)
    view.count_watcher(None)
    if request.user.pk:
        online.report([request.user.pk])
    return view.render("tournaments/page.html", has_tables=True)


@require_safe
@never_cache
def state(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """The page without its tables. Its script asks with the `version` shown, after `every` seconds."""
    view = View(request, visible(request, tournament_id))
    view.count_watcher(view.every)
    return view.render("tournaments/state.html", unless=view.version)


@require_safe
@never_cache
def tables(request: HttpRequest, tournament_id: int) -> HttpResponse:
    view = View(request, visible(request, tournament_id))
    return view.render("tournaments/tables.html", unless=view.tables_version)


class View:
    """One request's view of a tournament. Only what its template asks for is read."""

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        self.request, self.tournament, self.user = request, tournament, request.user
        self.runs_it = tournament.is_run_by(request.user)
        self.round = round_tables.round_to_show(tournament, row_id(request.GET.get("round", "")) or 0)
        self.every = row_id(request.GET.get("every", "")) or watchers.POLL_SECONDS

    def count_watcher(self, seconds_watched: int | None) -> None:
        every = watchers.count_in(self.tournament, seconds_watched)
        self.every = watchers.POLL_SECONDS if self.runs_it and not self.tournament.is_slow else every

    def render(self, template: str, *, unless: str | None = None, has_tables: bool = False) -> HttpResponse:
        """`unless` is the version for which there is nothing new."""
        if unless and unless == self.request.GET.get("version"):
            return HttpResponse(status=204)
        context = {
            "view": self,
            "tournament": self.tournament,
            "summary": self.summary,
            "has_tables": has_tables,
        }
        return render(self.request, template, context)

    @cached_property
    def summary(self) -> sheet.Summary:
        return sheet.summary(self.tournament)

    @property
    def version(self) -> str:
        return f"{self.tournament.revision}-{self.every}-{zlib.crc32(ascii(self.missing).encode())}"

    @cached_property
    def missing(self) -> list[str]:
        """For the organiser: those who would miss the round, if it started now."""
        tournament = self.tournament
        if not (self.runs_it and isinstance(self.user, User) and tournament.is_live) or tournament.is_over:
            return []
        pairs_those_here = tournament.system == Tournament.System.SWISS or not tournament.round
        is_due = pairs_those_here and self.summary.is_between_rounds
        return attendance.missing_names(tournament, self.user) if is_due else []

    @cached_property
    def link(self) -> str:
        return link_for(self.request, self.tournament)

    @cached_property
    def lines(self) -> Page[sheet.Line]:
        return Paginator(self.summary.lines, LINES_ON_A_PAGE).get_page(self.request.GET.get("page"))

    @cached_property
    def own_line(self) -> sheet.Line | None:
        user_id = self.user.pk
        return next((line for line in self.summary.lines if line.player == user_id), None)

    def own_page(self) -> int:
        return self.summary.lines.index(self.own_line) // LINES_ON_A_PAGE + 1 if self.own_line else 1

    def own_board(self) -> int | None:
        return self.summary.board_of.get(self.user.pk or 0)

    @cached_property
    def own_match(self) -> int | None:
        """The one with the least time left."""
        if not self.own_line or self.tournament.status != Tournament.Status.ACTIVE:
            return None
        seats = Seat.objects.filter(
            user=self.user.pk, left="", match__tournament=self.tournament, match__status=Status.ACTIVE
        )
        return seats.order_by("match__deadline").values_list("match", flat=True).first()

    @cached_property
    def tables_version(self) -> str:
        """Moves do not raise the tournament's revision, so boards are drawn again as time passes."""
        tournament = self.tournament
        has_moves = self.summary.has_running_matches and not tournament.paused
        seconds = watchers.SLOW_POLL_SECONDS if tournament.is_slow else watchers.POLL_SECONDS
        return f"{tournament.revision}-{int(time.time() // seconds) if has_moves else 0}"

    @cached_property
    def tables(self) -> Page[int]:
        """Their numbers."""
        numbers = range(1, self.summary.tables_in.get(self.round, 0) + 1)
        return Paginator(numbers, TABLES_ON_A_PAGE).get_page(self.request.GET.get("tables"))

    def cards(self) -> list[round_tables.Shown]:
        names = {line.player: line.name for line in self.summary.lines}
        rows = round_tables.of_round(self.tournament, self.round).filter(number__in=list(self.tables))
        return [round_tables.shown(table, names) for table in rows]

    def round_numbers(self) -> range:
        return range(1, self.tournament.round + 1)

    @cached_property
    def opens_matches(self) -> bool:
        return "invite" not in self.request.GET or self.tournament.visible_to(self.user)

    @cached_property
    def enters_results(self) -> bool:
        return self.runs_it and real_boards.takes_results(self.tournament)
