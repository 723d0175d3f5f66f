"""The list of tournaments, a tournament's page, and its buttons."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.decorators import SignedInRequest, person_required
from config.http import spreadsheets
from config.http.links import link_to_share, qr_svg
from config.http.paging import newest_rows
from config.http.parsing import row_id
from config.http.visibility import not_found
from config.refusals import Invalid, Refusal
from games.models import Status
from games.setup import chosen_group, own_dice

from . import entering, lifecycle, listings, organising, rounds, sheet
from .forms import TournamentForm
from .models import Tournament

PAGE_SIZE = 30
MAX_UNFINISHED_LISTED = 100
LIVE_POLL_SECONDS, SLOW_POLL_SECONDS = 3, 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    visible, before = listings.visible(request.user), row_id(request.GET.get("before", ""))
    unfinished = visible.filter(status__in=[Tournament.Status.OPEN, Tournament.Status.ACTIVE])
    current = [] if before else list(unfinished.order_by("-entered", "-pk")[:MAX_UNFINISHED_LISTED])
    finished, older = newest_rows(visible.filter(status=Tournament.Status.FINISHED), PAGE_SIZE, before)
    context = {"current": current, "finished": finished, "before": before, "older": older}
    return render(request, "tournaments/index.html", context)


@person_required
def new(request: SignedInRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    last_dice = own_dice.last_used(request.user)
    form = TournamentForm(
        data,
        may_repeat=lifecycle.may_repeat(request.user),
        last_dice=last_dice,
        group=chosen_group.of(request),
    )
    try:
        if form.is_valid():
            return redirect(organising.create(request.user, **form.arguments()))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return refusal.apply_to(render(request, "tournaments/new.html", {"form": form}))
    return render(
        request, "tournaments/new.html", {"form": form}, status=Invalid.status if form.errors else 200
    )


@require_safe
@never_cache
def page(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """Its script asks again with the `revision` shown, or for the `boards` of the round shown."""
    tournament, query = _visible(request, tournament_id), request.GET
    if request.headers.get("HX-Request") and query.get("revision") == str(tournament.revision):
        return HttpResponse(status=204)
    shown = _round_shown(tournament, row_id(query.get("round", "")) or 0)
    context = {
        "tournament": tournament,
        "shown": shown,
        "round_numbers": range(1, tournament.round + 1),
        "tables": SimpleLazyObject(lambda: sheet.boards_of(tournament.pk, shown)),
        "opens_matches": tournament.visible_to(request.user),
        "max_boards": sheet.MAX_BOARDS,
        "poll_seconds": LIVE_POLL_SECONDS if tournament.is_live else SLOW_POLL_SECONDS,
    }
    if request.headers.get("HX-Request") and "boards" in query:
        return render(request, "tournaments/boards.html", context)
    user_id, link = request.user.pk or 0, _link(request, tournament)
    own_matches = tournament.matches.filter(status=Status.ACTIVE, seats__user=user_id, seats__left="")
    context |= {
        "sheet": sheet.Sheet(tournament),
        "entrant": tournament.entrants.filter(user=user_id).first(),
        "own_match": own_matches.order_by("deadline").values_list("pk", flat=True).first(),
        "may_enter": tournament.takes_entries and bool(link),
        "link": link,
    }
    part = "#state" if request.headers.get("HX-Request") else ""
    return render(request, f"tournaments/page.html{part}", context)


@require_safe
@never_cache
def qr_code(request: HttpRequest, tournament_id: int) -> HttpResponse:
    link = _link(request, _visible(request, tournament_id))
    if not link:
        not_found(request)
    return HttpResponse(qr_svg(link), "image/svg+xml")


@require_safe
@never_cache
def download(request: HttpRequest, tournament_id: int) -> HttpResponse:
    rows = sheet.Sheet(_visible(request, tournament_id)).csv_rows()
    return spreadsheets.download(f"tournament-{tournament_id}.csv", rows)


@person_required
def join(request: SignedInRequest, tournament_id: int) -> HttpResponse:
    invite = request.GET.get("invite", "")
    return _change(request, tournament_id, lambda: entering.join(tournament_id, request.user, invite))


@person_required
def withdraw(request: SignedInRequest, tournament_id: int) -> HttpResponse:
    return _change(request, tournament_id, lambda: entering.withdraw(tournament_id, request.user))


@person_required
def start(request: SignedInRequest, tournament_id: int) -> HttpResponse:
    def change() -> None:
        organising.start(tournament_id, request.user)
        rounds.advance_in_request(tournament_id)

    return _change(request, tournament_id, change)


@person_required
def cancel(request: SignedInRequest, tournament_id: int) -> HttpResponse:
    return _change(request, tournament_id, lambda: organising.cancel(tournament_id, request.user))


def _change(request: HttpRequest, tournament_id: int, change: Callable[[], None]) -> HttpResponse:
    """A GET, as after logging in, only leads back to the page."""
    tournament = _visible(request, tournament_id)
    # With its key, since someone who withdraws before the start would no longer be let in.
    back = tournament.link if tournament.admits(request.user, request.GET.get("invite", "")) else tournament
    try:
        if request.method == "POST":
            change()
    except Refusal as refusal:
        if refusal.code != "already_entered":
            messages.error(request, str(refusal))
    return redirect(back)


def _visible(request: HttpRequest, tournament_id: int) -> Tournament:
    tournament = Tournament.objects.select_related("organiser").filter(pk=tournament_id).first()
    if tournament is None or not tournament.visible_to(request.user, request.GET.get("invite", "")):
        not_found(request)
    return tournament


def _link(request: HttpRequest, tournament: Tournament) -> str:
    """Nothing for a moderator who is only looking."""
    is_admitted = tournament.admits(request.user, request.GET.get("invite", ""))
    return link_to_share(request, tournament.link) if is_admitted else ""


def _round_shown(tournament: Tournament, chosen: int) -> int:
    """By default the latest, or the first where all start at once."""
    if 0 < chosen <= tournament.round:
        return chosen
    is_all_at_once = tournament.system == Tournament.System.ROUND_ROBIN and not tournament.is_live
    return min(tournament.round, 1) if is_all_at_once else tournament.round
