"""What anyone may read: the list, a crosstable, the organiser's acts, and a series."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.display.choices import use_language_unless_asked
from config.http import spreadsheets
from config.http.links import qr_svg
from config.http.paging import newest_rows
from config.http.parsing import row_id
from config.http.visibility import not_found
from games.tournaments import acts, listings, sheet
from games.tournaments.crosstable import Crosstable
from games.tournaments.models import Series, Tournament

from .finding import invite_in, link_for, visible
from .watching import LINES_ON_A_PAGE

PAGE_SIZE = 30
MAX_UNFINISHED_LISTED = 100
ACTS_ON_A_PAGE = 100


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
    use_language_unless_asked(request, series.latest.organiser.mail_language)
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
