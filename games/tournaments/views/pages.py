"""What anyone may read: the list, a tournament's page and its parts, the crosstable, and a series."""

import time
import zlib
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.http import spreadsheets
from config.http.links import qr_svg
from config.http.paging import newest_rows
from config.http.parsing import row_id
from config.http.visibility import not_found
from games.live import online
from games.models import Seat, Status
from games.tournaments import acts, attendance, listings, real_boards, round_tables, sheet
from games.tournaments.crosstable import Crosstable
from games.tournaments.models import Series, Tournament

from .finding import invite_in, link_for, visible

PAGE_SIZE = 30
MAX_UNFINISHED_LISTED = 100
LINES_ON_A_PAGE, TABLES_ON_A_PAGE, ACTS_ON_A_PAGE = 32, 16, 100
POLL_SECONDS, SLOW_POLL_SECONDS = 3, 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    visible, before = listings.visible(request.user), row_id(request.GET.get("before", ""))
    unfinished = visible.filter(status__in=[Tournament.Status.OPEN, Tournament.Status.ACTIVE])
    current = [] if before else list(unfinished.order_by("-entered", "-pk")[:MAX_UNFINISHED_LISTED])
    finished, older = newest_rows(visible.filter(status=Tournament.Status.FINISHED), PAGE_SIZE, before)
    context = {"current": current, "finished": finished, "before": before, "older": older}
    return render(request, "tournaments/index.html", context)


@require_safe
@never_cache
def page(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = visible(request, tournament_id)
    if request.user.pk:
        online.report([request.user.pk])
    context = _shared(request, tournament)
    context |= _state(request, tournament, context) | _tables(request, tournament, context)
    return render(request, "tournaments/page.html", context)


@require_safe
@never_cache
def state(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """The page without its tables. Its script asks with the `version` shown.

    It has a route of its own, so that a crowd's polls do not queue in front of other tournaments' pages.
    """
    tournament = visible(request, tournament_id)
    context = _shared(request, tournament)
    if request.GET.get("version") == _state_version(tournament, context["missing"]):
        return HttpResponse(status=204)
    return render(request, "tournaments/state.html", context | _state(request, tournament, context))


@require_safe
@never_cache
def tables(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = visible(request, tournament_id)
    context = _shared(request, tournament)
    context |= _tables(request, tournament, context)
    if request.GET.get("version") == context["tables_version"]:
        return HttpResponse(status=204)
    return render(request, "tournaments/tables.html", context)


def _shared(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    runs_it = tournament.is_run_by(request.user)
    summary = SimpleLazyObject(lambda: sheet.summary(tournament))
    return {
        "tournament": tournament,
        "summary": summary,
        "runs_it": runs_it,
        "missing": SimpleLazyObject(lambda: _missing(request, tournament) if runs_it else []),
        "shown": round_tables.round_to_show(tournament, row_id(request.GET.get("round", "")) or 0),
        "poll_seconds": SLOW_POLL_SECONDS if tournament.is_slow else POLL_SECONDS,
    }


def _missing(request: Any, tournament: Tournament) -> list[str]:
    """The names of those who would miss the round, if it started now."""
    if not tournament.is_live or tournament.is_over or not sheet.summary(tournament).is_between_rounds:
        return []
    return attendance.missing_names(tournament, request.user)


def _state_version(tournament: Tournament, missing: list[str]) -> str:
    return f"{tournament.revision}-{zlib.crc32(ascii(list(missing)).encode())}"


def _state(request: HttpRequest, tournament: Tournament, shared: dict[str, Any]) -> dict[str, Any]:
    summary, user_id, link = shared["summary"], request.user.pk, link_for(request, tournament)
    position, line = next(
        ((n, each) for n, each in enumerate(summary.lines) if each.player == user_id), (0, None)
    )
    seats = Seat.objects.filter(
        user=user_id, left="", match__tournament=tournament, match__status=Status.ACTIVE
    )
    is_playing = line and tournament.status == Tournament.Status.ACTIVE
    return {
        "version": _state_version(tournament, shared["missing"]),
        "lines": Paginator(summary.lines, LINES_ON_A_PAGE).get_page(request.GET.get("page")),
        "line": line,
        "own_page": position // LINES_ON_A_PAGE + 1,
        "own_match": is_playing and seats.order_by("match__deadline").values_list("match", flat=True).first(),
        "own_board": summary.board_of.get(user_id),
        "may_enter": tournament.takes_entries and bool(link),
        "link": link,
    }


def _tables(request: HttpRequest, tournament: Tournament, shared: dict[str, Any]) -> dict[str, Any]:
    summary, shown = shared["summary"], shared["shown"]
    rows = Paginator(round_tables.of_round(tournament, shown), TABLES_ON_A_PAGE).get_page(
        request.GET.get("tables")
    )

    def cards() -> list[round_tables.Shown]:
        names = {line.player: line.name for line in summary.lines}
        return [round_tables.shown(table, names) for table in rows]

    # Moves do not raise the tournament's revision, so boards are drawn again once in each interval.
    has_moves = not (
        tournament.is_over or tournament.is_on_boards or tournament.paused or summary.is_between_rounds
    )
    interval = int(time.time() // shared["poll_seconds"]) if has_moves else 0
    return {
        "tables": rows,
        "cards": SimpleLazyObject(cards),
        "tables_version": f"{tournament.revision}-{interval}",
        "round_numbers": range(1, tournament.round + 1),
        "opens_matches": tournament.visible_to(request.user),
        "enters_results": shared["runs_it"] and real_boards.takes_results(tournament),
    }


@require_safe
@never_cache
def crosstable(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = visible(request, tournament_id)
    lines = Paginator(sheet.summary(tournament).lines, LINES_ON_A_PAGE).get_page(request.GET.get("page"))
    table = Crosstable(tournament)
    context = {
        "tournament": tournament,
        "lines": lines,
        "table": table,
        "rows": SimpleLazyObject(
            lambda: table.rows(table.lines[lines.start_index() - 1 : lines.end_index()])
        ),
        "opens_matches": tournament.visible_to(request.user),
    }
    return render(request, "tournaments/crosstable.html", context)


@require_safe
@never_cache
def history(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = visible(request, tournament_id)
    rows = Paginator(acts.of(tournament), ACTS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/history.html", {"tournament": tournament, "acts": rows})


@require_safe
@never_cache
def qr_code(request: HttpRequest, tournament_id: int) -> HttpResponse:
    link = link_for(request, visible(request, tournament_id))
    if not link:
        not_found(request)
    return HttpResponse(qr_svg(link), "image/svg+xml")


@require_safe
@never_cache
def download(request: HttpRequest, tournament_id: int) -> HttpResponse:
    rows = Crosstable(visible(request, tournament_id)).csv_rows()
    return spreadsheets.download(f"tournament-{tournament_id}.csv", rows)


@require_safe
@never_cache
def series_page(request: HttpRequest, series_id: int) -> HttpResponse:
    series, invite = Series.objects.filter(pk=series_id).first(), invite_in(request)
    if series is None or not series.latest.visible_to(request.user, invite):
        not_found(request)
    current, past = listings.of_series(series, request.user, invite)
    context = {
        "series": series,
        "tournament": series.latest,
        "current": current,
        "past": past,
        "link": link_for(request, series.latest),
        "runs_it": series.latest.is_run_by(request.user),
    }
    return render(request, "tournaments/series.html", context)
